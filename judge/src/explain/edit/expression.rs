//! What an expression is made of, and how tightly it binds.

use super::kind::{Kind, Role};
use super::node::Node;

/// How tightly an expression binds: the higher, the fewer parentheses it needs.
pub(super) type Precedence = u8;

const LOOSEST: Precedence = 2;
pub(super) const CHOICE: Precedence = 3;
pub(super) const SUM: Precedence = 12;
pub(super) const PRODUCT: Precedence = 13;
pub(super) const UNARY: Precedence = 14;
pub(super) const ATOM: Precedence = 16;

pub(super) const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];
pub(super) const ARITHMETIC: [&str; 7] = ["+", "-", "*", "/", "//", "%", "**"];
pub(super) const BITWISE: [&str; 5] = ["&", "|", "^", "<<", ">>"];
pub(super) const LOGICAL: [&str; 4] = ["&&", "||", "and", "or"];

/// That of a sign on which all the languages agree.
pub(super) fn shared_precedence(sign: &str) -> Option<Precedence> {
    Some(match sign {
        "||" | "or" => 4,
        "&&" | "and" => 5,
        "<<" | ">>" | ">>>" => 11,
        "+" | "-" => SUM,
        "*" | "/" | "//" | "%" | "@" => PRODUCT,
        "**" => 15,
        _ => return None,
    })
}

impl<'t> Node<'t> {
    /// The sign of an operation or an assignment. Of a chain of comparisons, the first.
    pub(super) fn operator(self) -> Option<Node<'t>> {
        let has_one = matches!(self.kind(), Kind::Binary | Kind::Unary | Kind::Update | Kind::Assign);
        self.parts().find(|part| has_one && part.is(Kind::Token))
    }

    /// The text of its [`operator`](Node::operator), or nothing.
    pub(super) fn sign(self) -> &'t str {
        self.operator().map_or("", Node::text)
    }

    pub(super) fn is_binary(self, signs: &[&str]) -> bool {
        self.is(Kind::Binary) && signs.contains(&self.sign())
    }

    /// The two sides of an operation or an assignment.
    pub(super) fn sides(self) -> Option<(Node<'t>, Node<'t>)> {
        let mut children = self.children().filter(|_| matches!(self.kind(), Kind::Binary | Kind::Assign));
        let sides = (children.next()?, children.next()?);
        children.next().is_none().then_some(sides)
    }

    /// What stands in its parentheses, if it has any.
    pub(super) fn bare(self) -> Node<'t> {
        self.children().last().filter(|_| self.is(Kind::Parens)).map_or(self, Node::bare)
    }

    /// The value of a whole number that is written in plain digits.
    pub(super) fn integer(self) -> Option<i128> {
        let digits = self.text().trim_end_matches(['l', 'L', 'u', 'U']).replace(['_', '\''], "");
        digits.parse::<i64>().ok().filter(|_| self.is(Kind::Number)).map(i128::from)
    }

    /// The last name of what a call calls: `max` in `Math.max(a, b)`.
    pub(super) fn callee(self) -> Option<Node<'t>> {
        let function = self.child(Role::Function).unwrap_or(self);
        let name = if function.is(Kind::Name) { Some(function) } else { function.child(Role::Name) };
        name.filter(|_| self.is(Kind::Call))
    }

    pub(super) fn calls(self, names: &[&str]) -> bool {
        self.callee().is_some_and(|name| names.contains(&name.text()))
    }

    /// What stands before the dot of a call.
    pub(super) fn receiver(self) -> Option<Node<'t>> {
        self.child(Role::Function).unwrap_or(self).child(Role::Operand).filter(|_| self.is(Kind::Call))
    }

    /// The arguments of a call or of a loop macro.
    pub(super) fn arguments(self) -> Vec<Node<'t>> {
        if self.is(Kind::MacroLoop) {
            let list = self.child(Role::Condition).and_then(|list| list.children().next());
            let rests = std::iter::successors(list, |rest| rest.child(Role::Right).filter(|_| rest.is(Kind::Comma)));
            return rests.map(|rest| rest.child(Role::Left).filter(|_| rest.is(Kind::Comma)).unwrap_or(rest)).collect();
        }
        match self.child(Role::Arguments) {
            Some(list) if list.is(Kind::Arguments) => list.children().collect(),
            other => other.into_iter().collect(),
        }
    }

    /// The call that it is an argument of.
    pub(super) fn call_around(self) -> Option<Node<'t>> {
        self.parent().filter(|list| list.is(Kind::Arguments))?.parent()
    }

    /// What a branch, a loop or a choice tests, without the parentheses that the language asks for.
    pub(super) fn condition(self) -> Option<Node<'t>> {
        match self.kind() {
            Kind::If | Kind::While | Kind::DoWhile if !self.tree.syntax.is_indented => {
                self.child(Role::Condition)?.children().last()
            }
            Kind::Choice if self.tree.syntax.is_indented => self.children().nth(1),
            Kind::If | Kind::ElseIf | Kind::While | Kind::For | Kind::Choice => self.child(Role::Condition),
            Kind::IfClause => self.children().next(),
            _ => None,
        }
    }

    /// The branch, loop or choice whose whole condition it is.
    pub(super) fn tested_by(self) -> Option<Node<'t>> {
        self.upwards().skip(1).take(2).find(|owner| owner.condition() == Some(self))
    }

    /// The variable that `a[i][j]` is a part of.
    pub(super) fn base(self) -> Node<'t> {
        self.child(Role::Operand).filter(|_| self.is(Kind::Index)).map_or(self, Node::base)
    }

    /// The `a[i][j]` that this `a` is the [base](Node::base) of, or else itself.
    pub(super) fn with_indices(self) -> Node<'t> {
        self.upwards().take_while(|outer| outer.base() == self).last().unwrap_or(self)
    }

    /// Whether it is what an assignment, an update or a loop sets.
    pub(super) fn is_target(self) -> bool {
        self.parent().is_some_and(|parent| match parent.kind() {
            Kind::Assign | Kind::ForEach | Kind::ForClause => self.role() == Role::Left,
            Kind::Update => true,
            Kind::List => parent.is_target(),
            Kind::Binary => self.role() == Role::Right && parent.is_stream() && parent.sign() == ">>",
            Kind::Other => parent.text().starts_with('&'),
            _ => false,
        })
    }

    /// Whether it is a name whose variable a statement of its own sets, sets a part of, or calls a method of.
    pub(super) fn is_changed(self) -> bool {
        let whole = self.with_indices();
        (whole.is_target() && whole.statement().is_some_and(|statement| statement.is(Kind::Simple)))
            || whole.upwards().take(3).any(|call| call.receiver() == Some(whole) && call.parent_is(Kind::Simple))
    }

    /// Whether it is an expression whose value is used.
    pub(super) fn is_value(self) -> bool {
        let is_expression = self.kind().is_literal()
            || matches!(self.kind(), Kind::Name | Kind::Binary | Kind::Unary | Kind::Call | Kind::Index)
            || matches!(self.kind(), Kind::Member | Kind::Parens | Kind::Choice | Kind::Cast);
        let is_syntax = matches!(self.role(), Role::Name | Role::Function | Role::Declarator | Role::Type)
            || self.parent_is(Kind::Parameter)
            || self.parent_is(Kind::Bindings)
            || (self.parent_is(Kind::Simple) && self.enclosing(Kind::Macro).is_none())
            || (self.is(Kind::Parens) && self.role() == Role::Condition && !self.tree.syntax.is_indented);
        is_expression && !is_syntax && !self.is_target() && !self.is_stream() && !self.is_macro_counter()
    }

    /// Whether it is the `i` of `rep(i, n)`.
    pub(super) fn is_macro_counter(self) -> bool {
        let head = self.upwards().nth(3).filter(|head| head.is(Kind::MacroLoop));
        self.is(Kind::Name) && head.is_some_and(|head| head.arguments().first() == Some(&self))
    }

    /// Whether it is one of C++'s streams, or a `<<` or a `>>` on one.
    pub(super) fn is_stream(self) -> bool {
        match self.sides() {
            Some((left, _)) => matches!(self.sign(), "<<" | ">>") && left.is_stream(),
            None => matches!(self.text().trim_start_matches("std::"), "cin" | "cout" | "cerr" | "fin" | "fout" | "ss"),
        }
    }

    /// Whether it reads input.
    pub(super) fn is_reading(self) -> bool {
        let is_reader = |name: &str| {
            matches!(name, "input" | "scanf" | "getchar" | "gets" | "fgets" | "getline" | "ni" | "nl")
                || name.starts_with("read")
                || (name.starts_with("next") && !name.starts_with("next_"))
        };
        self.callee().is_some_and(|name| is_reader(name.text())) || (self.sign() == ">>" && self.is_stream())
    }

    /// Whether it writes output.
    pub(super) fn is_printing(self) -> bool {
        self.calls(&["print", "println", "printf", "puts", "putchar", "write"])
            || (self.sign() == "<<" && self.is_stream())
    }

    /// Whether it is, as a whole, a thing that is printed.
    pub(super) fn is_printed(self) -> bool {
        self.call_around().or(self.parent().filter(|parent| parent.is_stream())).is_some_and(Node::is_printing)
    }

    pub(super) fn precedence(self) -> Precedence {
        match self.kind() {
            Kind::Binary => (self.tree.syntax.words.precedence)(self.sign()),
            Kind::Unary if self.sign() == "not" => self.tree.syntax.words.not.1,
            Kind::Unary | Kind::Cast | Kind::Update => UNARY,
            Kind::Number if self.text().starts_with('-') => UNARY,
            Kind::Choice => CHOICE,
            Kind::Assign | Kind::Lambda | Kind::Comma => LOOSEST,
            _ => ATOM,
        }
    }

    /// The least precedence of what can stand in its place with no parentheses.
    pub(super) fn room(self) -> Precedence {
        let Some(parent) = self.parent() else { return LOOSEST };
        match parent.kind() {
            Kind::Binary => {
                let is_first = parent.start() == self.start();
                let is_free = (is_first && parent.sign() != "**") || LOGICAL.contains(&parent.sign());
                parent.precedence() + Precedence::from(!is_free)
            }
            Kind::Unary | Kind::Cast => parent.precedence(),
            Kind::Choice => CHOICE + 1,
            _ if matches!(self.role(), Role::Operand | Role::Function) => ATOM,
            _ => LOOSEST,
        }
    }

    /// Its text, in parentheses if it binds less tightly than `room` asks for.
    pub(super) fn text_for(self, room: Precedence) -> String {
        if self.precedence() < room { format!("({})", self.text()) } else { self.text().to_owned() }
    }
}
