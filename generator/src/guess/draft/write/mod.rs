//! Writes a draft in the description language.

mod conditions;
mod field;

use conditions::Condition;

use super::bounds::Side;
use super::rule::{Domain, Edges, Rule, Shape, Source};
use super::{Draft, Kind, USUAL_TESTS};
use crate::guess::layout::{BlockId, Count, Expr, Field, FieldId, Node, Ref};
use crate::guess::term::{Term, quote};

/// A line of a description.
#[derive(Clone, Default)]
struct Line {
    text: String,
    parts: Vec<(String, Source)>,
    uses_row: bool,
}

impl Line {
    fn plain(text: String) -> Line {
        Line { text, ..Line::default() }
    }

    fn join(lines: Vec<Line>, separator: &str) -> Line {
        let text = lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join(separator);
        let uses_row = lines.iter().any(|line| line.uses_row);
        Line { text, parts: lines.into_iter().flat_map(|line| line.parts).collect(), uses_row }
    }

    fn comment(&self) -> String {
        let sources = [
            (Source::Samples, "from the samples"),
            (Source::Limits, "assumed"),
            (Source::Statement, "from the statement"),
        ];
        let parts = |source| self.parts.iter().filter(move |part| part.1 == source).map(|part| part.0.as_str());
        let used: Vec<_> = sources.into_iter().filter(|(source, _)| parts(*source).next().is_some()).collect();
        let Some(((_, rest), listed)) = used.split_last() else { return String::new() };
        let list =
            |(source, words): &(Source, &str)| format!("{words}: {}; ", parts(*source).collect::<Vec<_>>().join(", "));
        let listed: String = listed.iter().map(list).collect();
        format!("# {listed}{}{rest}", if listed.is_empty() { "" } else { "the rest " })
    }
}

struct Writer<'d, 'a> {
    draft: &'d Draft<'a>,
    conditions: Vec<Condition>,
}

impl Draft<'_> {
    /// The description, with a comment on each line that says where its bounds come from.
    pub(in crate::guess) fn write(&self) -> String {
        let lines = self.lines();
        let width = lines.iter().map(|line| line.text.chars().count()).filter(|&width| width <= 56).max().unwrap_or(0);
        lines
            .iter()
            .map(|line| format!("{:width$}  {}", line.text, line.comment()).trim_end().to_owned() + "\n")
            .collect()
    }

    /// The parts of the description that have this source, as in "upper bound of N".
    pub(in crate::guess) fn parts(&self, source: Source) -> Vec<String> {
        let parts = self.lines().into_iter().flat_map(|line| line.parts);
        parts.filter(|part| part.1 == source).map(|part| part.0).collect()
    }

    fn lines(&self) -> Vec<Line> {
        Writer { draft: self, conditions: self.conditions() }.nodes(&self.layout.nodes, 0)
    }

    pub(in crate::guess) fn show(&self, expr: &Expr) -> String {
        expr.show(&|leaf| match leaf {
            Ref::Value(id) => self.names[id].clone(),
            Ref::Length(id) => format!("len({})", self.names[id]),
            Ref::Index => self.index_name(0).to_owned(),
            Ref::Element(id, indices) => {
                indices.iter().fold(self.names[id].clone(), |text, index| format!("{text}[{}]", self.show(index)))
            }
        })
    }

    /// The first or the second name that is free for an index.
    pub(super) fn index_name(&self, which: usize) -> &'static str {
        let is_free = |index: &&str| self.names.values().all(|name| name != index);
        ["i", "j", "k", "at", "row", "column"].into_iter().filter(is_free).nth(which).unwrap_or("index")
    }
}

impl Writer<'_, '_> {
    fn nodes(&self, nodes: &[Node], depth: usize) -> Vec<Line> {
        let mut lines = Vec::new();
        for node in nodes {
            match node {
                Node::Line { line, .. } => {
                    let fields = self.fields(*line, 0);
                    let is_spaced = fields[0].always_follows_blank() && fields[0].seen().count() > 1 && *line > 0;
                    lines.extend(is_spaced.then(|| Line::plain(quote(""))));
                    lines.push(self.line(&fields));
                }
                Node::Tagged { line } => lines.extend(self.forms(*line, depth)),
                Node::Repeat { count, body } => {
                    let tallies =
                        if let [Node::Tagged { line }] = body.as_slice() { self.tallies(*line) } else { Vec::new() };
                    lines.extend(tallies.iter().map(|(_, name)| Line::plain(format!("let {name} = 0"))));
                    lines.extend(self.repeat(BlockId { line: node.first_line(), depth }, count, body));
                    lines.extend(tallies.iter().map(|(_, name)| Line {
                        parts: vec![(name.clone(), Source::Statement)],
                        ..Line::plain(format!("require {name} >= 1"))
                    }));
                }
            }
            let is_here = |condition: &&Condition| {
                let is_in_form = matches!(node, Node::Tagged { .. });
                condition.depth == depth
                    && (node.first_line()..=node.last_line()).contains(&condition.after.line)
                    && !is_in_form
            };
            lines.extend(self.conditions.iter().filter(is_here).map(|condition| condition.line.clone()));
        }
        lines
    }

    fn fields(&self, line: usize, form: usize) -> Vec<&Field> {
        self.draft.layout.beside(FieldId { line, form, place: 0 }).collect()
    }

    fn field(&self, field: &Field, rows: Option<&Expr>) -> Line {
        let written = self.draft.write_field(field, rows);
        Line { text: written.text, parts: written.parts, uses_row: written.uses_row }
    }

    fn line(&self, fields: &[&Field]) -> Line {
        let written = fields.iter().map(|field| self.field(field, None)).collect();
        let has_words = |field: &&Field| {
            self.draft.kind(field.id) == Kind::Text && field.list.as_ref().is_some_and(|list| list.given().is_some())
        };
        if !fields.iter().any(has_words) {
            return Line::join(written, ", ");
        }
        let line = Line::join(written, "; ");
        Line { text: format!("line {{ {} }}", line.text), ..line }
    }

    /// The tags of the forms that have to occur, each with the name that counts it.
    fn tallies(&self, line: usize) -> Vec<(&String, String)> {
        let tags = self.draft.rules().filter_map(|rule| match rule {
            Rule::HasForm(of, tag) if *of == line => {
                let is_word = tag.chars().all(|letter| letter.is_ascii_alphanumeric());
                let form = self.draft.layout.forms.iter().position(|(_, other)| other == tag).unwrap_or(0) + 1;
                Some((tag, if is_word { format!("of_type_{tag}") } else { format!("of_form_{form}") }))
            }
            _ => None,
        });
        tags.collect()
    }

    fn forms(&self, line: usize, depth: usize) -> Vec<Line> {
        let tags = self.draft.layout.forms.iter().filter(|(of, _)| *of == line).map(|(_, tag)| tag);
        let mut lines = vec![Line::plain("oneof {".to_owned())];
        for (tag, form) in tags.zip(1..) {
            let tally = self
                .tallies(line)
                .into_iter()
                .find(|(of, _)| *of == tag)
                .map(|(_, name)| Line::plain(format!("{name} += 1")));
            let tag = Line::plain(format!("{} {}", if form == 1 { " " } else { "|" }, quote(tag)));
            let fields = self.fields(line, form).into_iter().map(|field| self.field(field, None));
            let mut statements = vec![Line::join([tag].into_iter().chain(fields).collect(), ", ")];
            let own = self.conditions.iter().filter(|c| (c.after.line, c.after.form, c.depth) == (line, form, depth));
            statements.extend(own.map(|condition| condition.line.clone()).chain(tally));
            lines.push(Line::join(statements, "; "));
        }
        lines.push(Line::plain("}".to_owned()));
        lines
    }

    fn repeat(&self, block: BlockId, count: &Count, body: &[Node]) -> Vec<Line> {
        let draft = self.draft;
        let distinct: Vec<_> = draft
            .facts
            .iter()
            .filter_map(|fact| match &fact.rule {
                Rule::DistinctRows(of, fields) if *of == block => Some((fields, fact.source)),
                _ => None,
            })
            .collect();
        let inside = self.nodes(body, block.depth + 1);
        if let Some(edges) = draft.graph(block) {
            return vec![self.graph(edges, count)];
        }
        if let (Some(flags), Some(corners), [point]) = (draft.polygon(block), count.given(), inside.as_slice()) {
            let head = format!("polygon {} {flags}", draft.show(corners));
            let parts = point.parts.iter().cloned().chain([("a polygon".to_owned(), Source::Statement)]).collect();
            return vec![Line { text: format!("{} {{ {} }}", head.trim_end(), point.text), parts, uses_row: false }];
        }
        let uses_row = inside.iter().any(|line| line.uses_row);
        if let ([field], [_], Some(rows), false) =
            (self.fields(block.line, 0).as_slice(), inside.as_slice(), count.given(), uses_row)
            && self.is_grid(field)
            && (distinct.is_empty() || draft.kind(field.id) != Kind::Text)
        {
            let mut grid = self.field(field, Some(rows));
            grid.text.extend(distinct.first().map(|_| " distinct"));
            grid.parts.extend(distinct.first().map(|(_, source)| ("`distinct`".to_owned(), *source)));
            return vec![grid];
        }
        let mut head = Line::plain(match count.given() {
            Some(count) => format!("repeat {}", draft.show(count)),
            None => format!("repeat 1..{}", self.most_rows(block)),
        });
        head.parts.extend(count.given().is_none().then(|| {
            ("number of rows".to_owned(), if draft.has_statement() { Source::Limits } else { Source::Samples })
        }));
        head.text.extend(uses_row.then(|| format!(" as {}", draft.index_name(0))));
        for (fields, source) in distinct {
            let names: Vec<_> = fields.iter().map(|id| draft.names[id].as_str()).collect();
            head.text.push_str(&format!(" distinct({})", names.join(", ")));
            head.parts.push(("`distinct`".to_owned(), source));
        }
        head.text.push_str(" {");
        let end = Line::plain(match count {
            Count::Until(last) => format!("}} until {}", quote(last)),
            _ => "}".to_owned(),
        });
        let inside = inside.into_iter().map(|line| Line { uses_row: false, ..line });
        if matches!(body, [Node::Line { .. }]) && inside.len() <= 2 {
            return vec![Line::join(vec![head, Line::join(inside.collect(), "; "), end], " ")];
        }
        let indented = inside.map(|line| Line { text: format!("  {}", line.text), ..line });
        [head].into_iter().chain(indented).chain([end]).collect()
    }

    /// Whether the rows of this field, which is alone on its line, are all of one width and have nothing to say of each.
    fn is_grid(&self, field: &Field) -> bool {
        let draft = self.draft;
        let [least, most] = [Side::Low, Side::High].map(|side| draft.bound(&Ref::Length(field.id), side).term);
        let has_letters = draft.domain(field).is_none_or(|(domain, _)| matches!(domain, Domain::Alphabet(_)));
        draft.marks(field).is_empty()
            && field.rows().is_some()
            && match (&field.list, draft.kind(field.id)) {
                (None, Kind::Text) => has_letters && least == most && least != Term::Int(1),
                (Some(Count::Given(_)), kind) => kind != Kind::Text,
                _ => false,
            }
    }

    fn most_rows(&self, block: BlockId) -> i128 {
        let first = self.draft.layout.fields.iter().filter(|field| field.id.line == block.line);
        first
            .flat_map(Field::seen)
            .map(|(_, scope)| scope.row)
            .fold(if self.draft.has_statement() { USUAL_TESTS } else { 1 }, i128::max)
    }

    fn graph(&self, edges: &Edges, count: &Count) -> Line {
        let draft = self.draft;
        let has = |shape| draft.has(edges.block, shape);
        let (vertices, is_tree) = (draft.show(&edges.vertices), has(Shape::Tree));
        let route = format!("reach({}, {})", edges.base, draft.show(&edges.vertices.plus(edges.base - 1)));
        let flags = [
            (has(Shape::NoRepeatedEdges), if has(Shape::NoLoops) { "simple" } else { "distinct" }),
            (has(Shape::Connected), "connected"),
            (has(Shape::Directed), "directed"),
            (has(Shape::Acyclic), "acyclic"),
            (has(Shape::Route), &route),
        ];
        let flags: String = flags
            .iter()
            .filter(|flag| flag.0 && (!is_tree || flag.1 == "directed"))
            .flat_map(|flag| [" ", flag.1])
            .collect();
        let size =
            count.given().filter(|_| !is_tree).map(|count| format!(", {}", draft.show(count))).unwrap_or_default();
        let base = if edges.base == 0 { " base0" } else { "" };
        let fields = self.fields(edges.block.line, 0).into_iter().map(|field| match edges.ends.contains(&field.id) {
            true => Line::plain(draft.names[&field.id].clone()),
            false => self.field(field, None),
        });
        let mut line = Line::join(fields.collect(), ", ");
        line.text =
            format!("{} {vertices}{size}{flags}{base} {{ {} }}", if is_tree { "tree" } else { "graph" }, line.text);
        for fact in &draft.facts {
            if let Rule::Graph(of, shape) = &fact.rule
                && of.block == edges.block
            {
                line.parts.push((shape.in_words().to_owned(), fact.source));
            }
        }
        line
    }
}
