//! The simplest condition that some inputs share and others lack. It is written in the description's own language,
//! and worked out by that language's rules, so it means the same after `require`.

mod claims;
mod learn;
mod terms;

use std::sync::Arc;

use self::claims::Claim;
use self::terms::Term;
use crate::model::{self, Description, Expr};
use crate::walk::Env;
use crate::{Input, Rows, read};

/// From here on, a least value is more likely a limit of the program than a case of the problem.
const LARGE: i128 = 1000;

/// The sizes, values, sums and the like that a condition can speak of.
///
/// ```
/// let spec = gavel_generator::Spec::parse("--spec", "H: 1..9, W: 1..9")?;
/// let measures = spec.measures(&spec.read("3 3")?, false).unwrap();
/// let measured = |(h, w)| measures.of(&spec.read(&format!("{h} {w}")).unwrap()).unwrap();
/// let all = (1..=9).flat_map(|h| (1..=9).map(move |w| (h, w)));
/// let (squares, others): (Vec<_>, Vec<_>) = all.partition(|(h, w)| h == w);
/// let [squares, others] = [squares, others].map(|pairs| Vec::from_iter(pairs.into_iter().map(measured)));
/// let condition = measures.condition(&Vec::from_iter(&squares), &Vec::from_iter(&others)).unwrap();
/// assert_eq!((condition.text(), condition.words()), ("H == W".into(), "H = W".into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Measures {
    description: Arc<Description>,
    terms: Vec<Term>,
    exprs: Vec<Expr>,
    slots: usize,
    /// Where inputs are single tests: what holds for a file that has more.
    many_tests: Option<String>,
}

/// The values of the [`Measures`] in one input.
#[derive(Clone, Debug)]
pub struct Measured(Vec<Option<i128>>);

/// Clauses that all hold. In each, one of its claims does.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    clauses: Vec<Vec<Claim>>,
    text: String,
    in_a_file: String,
    words: String,
    fields: Vec<String>,
}

impl Measures {
    pub(crate) fn new(description: &Arc<Description>, example: &Input, tests: Option<Rows>) -> Option<Self> {
        let data = read::data_of(description, example)?;
        let all = terms::of(description, &data, tests.is_some());
        let (exprs, slots) = model::expressions(description, all.iter().map(|term| term.text.as_str()))?;
        let (terms, exprs) = all.into_iter().zip(exprs).filter_map(|(term, expr)| Some((term, expr?))).unzip();
        let many_tests = match tests.as_ref().map(Rows::name) {
            Some("") => return None,
            name => name.map(|name| format!("{name} > 1")),
        };
        Some(Self { description: Arc::clone(description), terms, exprs, slots, many_tests })
    }

    /// There are none for an input that the description does not allow.
    pub fn of(&self, input: &Input) -> Option<Measured> {
        let env = Env::after(&self.description, read::data_of(&self.description, input)?.into_owned(), self.slots);
        // Seen from outside, a number in the only test is a collection of one.
        let value = |expr| env.length(expr).ok()?.is_none_or(|length| length == 1).then(|| env.number(expr).ok())?;
        Some(Measured(self.exprs.iter().map(value).collect()))
    }

    /// The condition that the first of `failing` and nearly all the others meet, and that best sets them apart from `passing`.
    pub fn condition(&self, failing: &[&Measured], passing: &[&Measured]) -> Option<Condition> {
        let clauses = learn::clauses(&self.terms, failing, passing);
        let written = |claim: &dyn Fn(&Claim) -> String| {
            let clause = |clause: &Vec<Claim>| match Vec::from_iter(clause.iter().map(claim)).join(" or ") {
                either if clause.len() > 1 && clauses.len() > 1 => format!("({either})"),
                text => text,
            };
            Vec::from_iter(clauses.iter().map(clause)).join(" and ")
        };
        let (text, words) = (written(&|claim| claim.text(&self.terms)), written(&|claim| claim.words(&self.terms)));
        let is_in_each = |claim: &Claim| claim.terms().all(|term| self.exprs[term].operands().iter().all(is_plain));
        let in_a_file = match &self.many_tests {
            None => text.clone(),
            Some(_) if clauses.iter().flatten().all(is_in_each) => format!("count({text}) > 0"),
            Some(many) => written(&|claim| match claim.text(&self.terms) {
                own if is_in_each(claim) => format!("count({own}) > 0"),
                own if claim.survives_more_tests(&self.terms) => own,
                own => format!("({many} or {own})"),
            }),
        };
        let is_named = |name: &String| {
            text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').any(|own| own == name)
        };
        let fields = self.description.fields.iter().map(|field| field.name.to_string()).filter(is_named).collect();
        (!clauses.is_empty()).then_some(Condition { clauses, text, in_a_file, words, fields })
    }
}

/// Whether it has a value in each test, which no other test changes.
fn is_plain(operand: &&Expr) -> bool {
    matches!(operand, Expr::Int(_) | Expr::Values(_) | Expr::Lengths(_))
}

impl Condition {
    /// How many of its clauses an input does not meet.
    pub fn broken_by(&self, input: &Measured) -> usize {
        self.clauses.iter().filter(|clause| !clause.iter().any(|claim| claim.holds(input))).count()
    }

    /// What can follow `require`, for the inputs that were measured.
    pub fn text(&self) -> String {
        self.text.clone()
    }

    /// The same for any input. If single tests were measured, it holds for each file that has a test which meets it.
    pub fn text_for_any_input(&self) -> String {
        self.in_a_file.clone()
    }

    /// In plain English, such as `N = 1 and some A is 0`.
    pub fn words(&self) -> String {
        self.words.clone()
    }

    /// The names of the fields that it speaks of.
    pub fn fields(&self) -> &[String] {
        &self.fields
    }

    /// The large numbers that it compares with.
    pub fn thresholds(&self) -> Vec<i128> {
        self.clauses.iter().flatten().filter(|claim| claim.is_beyond(LARGE)).map(|claim| claim.number.abs()).collect()
    }

    /// Whether it has just one clause.
    pub fn is_single(&self) -> bool {
        self.clauses.len() == 1
    }

    /// Whether it takes a large number, which tells of something that is too small in a program.
    pub fn needs_large_number(&self) -> bool {
        self.clauses.iter().any(|clause| clause.iter().all(|claim| claim.is_beyond(LARGE)))
    }
}
