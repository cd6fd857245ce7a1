//! What can be measured in an input, as expressions of the description's language.

use crate::model::{Description, Field, Form, Kind};
use crate::value::{Column, Data};

const MOST_SINGLE: usize = 8;
const MOST_LISTS: usize = 6;
/// Of a large alphabet or range, so many of the example's values are counted.
const MOST_VALUES: usize = 4;
/// An example with more values gets only the plainest terms, since each is a pass over them.
const MANY_VALUES: usize = 3000;
const PLAINEST: u8 = 2;

pub(super) struct Term {
    pub text: String,
    /// How hard it is to take in, from 1.
    pub cost: u8,
    pub sort: Sort,
}

pub(super) enum Sort {
    Number {
        /// What to call it where it is below something, equals it, and is above it.
        nouns: [String; 3],
        /// Whether more tests can only lower it, and whether they can only raise it.
        moves: [bool; 2],
        /// Whether it makes sense beside another number.
        is_comparable: bool,
    },
    Fact {
        /// What zero says, and what any other value does: each as a condition and in words.
        says: [(String, String); 2],
        /// Whether it counts something, which more tests can only raise.
        is_count: bool,
    },
}

#[derive(Default)]
struct Terms(Vec<Term>);

/// `example` has the values that are worth counting.
pub(super) fn of(description: &Description, example: &Data, is_one_test: bool) -> Vec<Term> {
    let (fields, depth, mut terms) = (&description.fields, usize::from(is_one_test), Terms::default());
    let is_first = |&(id, field): &(usize, &Field)| fields[..id].iter().all(|other| other.name != field.name);
    let named =
        fields.iter().enumerate().filter(is_first).filter(|(_, own)| own.is_printed() && own.within.len() >= depth);
    let (single, lists): (Vec<_>, Vec<_>) = named
        .map(|(id, field)| (field, &example[id]))
        .partition(|(field, _)| field.within.len() == depth && !field.is_array());
    let (single, lists) = (&single[..single.len().min(MOST_SINGLE)], &lists[..lists.len().min(MOST_LISTS)]);

    let numbers: Vec<&str> =
        single.iter().filter(|(field, _)| field.is_integer()).map(|(field, _)| &*field.name).collect();
    for (at, name) in numbers.iter().enumerate() {
        terms.number(name, name, 1, true);
        terms.parity(name, name, 2);
        numbers[..at].iter().for_each(|other| terms.of_two_numbers(other, name));
    }
    for (field, column) in single.iter().filter(|(field, _)| !field.is_integer()) {
        for value in values(field, column) {
            let name = &field.name;
            let says = |sign: &str, verb: &str| (format!("{name} {sign} {value}"), format!("{name} {verb} {value}"));
            terms.fact(format!("{name} == {value}"), 1, [says("!=", "is not"), says("==", "is")]);
        }
    }
    for (at, &(field, column)) in lists.iter().enumerate() {
        terms.of_list(field, column, depth);
        if field.is_integer() {
            numbers.iter().for_each(|number| terms.membership(number, &field.name));
            let earlier = lists[..at].iter().filter(|(other, _)| other.is_integer());
            earlier.for_each(|(other, _)| terms.of_two_lists(other, field));
        }
    }
    let is_large = example.iter().map(|column| column.values.len()).sum::<usize>() > MANY_VALUES;
    terms.0.retain(|term| !is_large || term.cost <= PLAINEST);
    terms.0
}

/// As they are written in a condition: all that a field can hold if those are few, and else some that it does.
fn values(field: &Field, column: &Column) -> Vec<String> {
    let mut held: Vec<i64> = match field.alphabet.len().max(field.words.len()) {
        few @ 1..=6 => (0..few as i64).collect(),
        0 => column.values.iter().copied().take(MANY_VALUES).chain([0]).collect(),
        _ => column.values.iter().copied().take(MANY_VALUES).collect(),
    };
    let most = if field.is_integer() { MOST_VALUES } else { 2 * MOST_VALUES };
    held.sort_unstable_by_key(|value| (value.unsigned_abs(), *value));
    held.dedup();
    let is_quoted = field.is_text() || !field.words.is_empty();
    let written = |&held: &i64| match field.spell(&[held]) {
        text if is_quoted => format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"")),
        text => text,
    };
    held.iter().take(most).map(written).collect()
}

impl Terms {
    fn number(&mut self, text: &str, noun: &str, cost: u8, is_comparable: bool) {
        self.moving(text, [noun; 3], cost, [false; 2], is_comparable);
    }

    fn moving(&mut self, text: &str, nouns: [&str; 3], cost: u8, moves: [bool; 2], is_comparable: bool) {
        let sort = Sort::Number { nouns: nouns.map(str::to_owned), moves, is_comparable };
        self.0.push(Term { text: text.to_owned(), cost, sort });
    }

    fn fact(&mut self, text: String, cost: u8, says: [(String, String); 2]) {
        self.0.push(Term { text, cost, sort: Sort::Fact { says, is_count: false } });
    }

    /// That `text` is zero, and that it is more.
    fn zero(&mut self, text: String, is_count: bool, cost: u8, [zero, more]: [String; 2]) {
        let says = [(format!("{text} == 0"), zero), (format!("{text} > 0"), more)];
        self.0.push(Term { text, cost, sort: Sort::Fact { says, is_count } });
    }

    fn truth(&mut self, text: String, cost: u8, [no, yes]: [String; 2]) {
        self.fact(text.clone(), cost, [(format!("not ({text})"), no), (text, yes)]);
    }

    fn parity(&mut self, text: &str, noun: &str, cost: u8) {
        let says = |rest: u8, word: &str| (format!("{text} % 2 == {rest}"), format!("{noun} is {word}"));
        self.fact(format!("{text} % 2"), cost, [says(0, "even"), says(1, "odd")]);
    }

    /// That no `what` meets `condition`, and that some does.
    fn some(&mut self, condition: &str, what: &str, cost: u8) {
        self.zero(format!("count({condition})"), true, cost, [format!("no {what}"), format!("some {what}")]);
    }

    fn extremes(&mut self, text: &str, noun: &str, cost: u8, is_comparable: bool) {
        let (some, every) = (format!("some {noun}"), format!("every {noun}"));
        self.moving(
            &format!("max({text})"),
            [&every, &format!("the greatest {noun}"), &some],
            cost,
            [false, true],
            is_comparable,
        );
        self.moving(
            &format!("min({text})"),
            [&some, &format!("the least {noun}"), &every],
            cost,
            [true, false],
            is_comparable,
        );
    }

    fn of_two_numbers(&mut self, one: &str, other: &str) {
        for text in [format!("{one} + {other}"), format!("{one} * {other}"), format!("abs({one} - {other})")] {
            self.number(&text, &text, 3, !text.starts_with("abs"));
        }
        self.parity(&format!("({one} + {other})"), &format!("{one} + {other}"), 4);
        for (whole, part) in [(one, other), (other, one)] {
            // The remainder of nothing would be an error.
            let words = ["is a multiple of", "is no multiple of"].map(|verb| format!("{whole} {verb} {part}"));
            self.zero(format!("{whole} % max(abs({part}), 1)"), false, 3, words);
        }
    }

    fn membership(&mut self, number: &str, list: &str) {
        let says =
            |sign: &str, word: &str| (format!("{number} {sign} {list}"), format!("{word} {list} equals {number}"));
        self.fact(format!("{number} in {list}"), 3, [says("not in", "no"), says("in", "some")]);
    }

    fn of_list(&mut self, field: &Field, column: &Column, depth: usize) {
        let name = &field.name;
        let is_string = field.is_text() && field.is_array();
        let is_one_line = field.within.len() == depth && field.dims.len() == 1;
        let noun = if is_string { format!("letter of {name}") } else { name.clone() };
        match field.free_length() {
            Some(_) if is_one_line => self.number(&format!("len({name})"), &format!("the length of {name}"), 1, true),
            Some(_) => self.extremes(&format!("len({name})"), &format!("length of {name}"), 2, true),
            None => {}
        }
        if matches!(field.form, Form::Big(_)) {
            return;
        }
        let is_few = !field.is_integer() && field.alphabet.len().max(field.words.len()) <= 6;
        for value in values(field, column).iter().filter(|_| field.kind == Kind::Plain) {
            let (is_it, cost) = (format!("{name} == {value}"), if is_few || value == "0" { 2 } else { 3 });
            self.some(&is_it, &format!("{noun} is {value}"), cost);
            let count = format!("the number of {value} in {name}");
            self.moving(&format!("count({is_it})"), [&count; 3], cost + 1, [false, true], is_few);
        }
        let says = |no: &str, yes: &str| [no, yes].map(|words| words.replace("{}", &noun));
        self.truth(format!("distinct({name})"), 2, says("some {} occurs twice", "no {} occurs twice"));
        self.truth(format!("min({name}) == max({name})"), 2, says("not every {} is the same", "every {} is the same"));
        if field.dims.len() < 2 {
            self.truth(
                format!("sorted({name})"),
                2,
                ["is not sorted", "is sorted"].map(|words| format!("{name} {words}")),
            );
            self.truth(
                format!("sorted(-{name})"),
                3,
                ["rises somewhere", "never rises"].map(|words| format!("{name} {words}")),
            );
        }
        let (line, last) = match depth > 0 && field.is_array() {
            true => (if is_string { format!("{name}[1]") } else { name.clone() }, format!("sum(len({name}))")),
            false => (name.clone(), format!("len({name})")),
        };
        let ends = [("first", format!("{line}[1]")), ("last", format!("{line}[{last}]"))];
        for (place, end) in ends.iter().filter(|_| is_one_line || !field.is_array()) {
            if field.is_integer() {
                self.number(end, &format!("the {place} {name}"), 3, true);
                continue;
            }
            for value in values(field, column) {
                let words = ["is not", "is"].map(|verb| format!("the {place} {noun} {verb} {value}"));
                self.truth(format!("{end} == {value}"), 3, words);
            }
        }
        if field.is_integer() {
            self.of_numbers(field);
        }
    }

    fn of_numbers(&mut self, field: &Field) {
        let name = &field.name;
        self.extremes(name, name, if field.kind == Kind::Plain { 2 } else { 3 }, true);
        if field.kind == Kind::Plain {
            let sum = (format!("sum({name})"), format!("the sum of {name}"));
            self.number(&sum.0, &sum.1, 2, true);
            self.parity(&sum.0, &sum.1, 3);
            self.moving(
                &format!("max(abs({name}))"),
                ["every", "the greatest", "some"]
                    .map(|word| format!("{word} abs({name})"))
                    .each_ref()
                    .map(String::as_str),
                3,
                [false, true],
                false,
            );
            self.number(&format!("max({name}) - min({name})"), &format!("the spread of {name}"), 4, true);
            self.some(&format!("{name} % 2 == 0"), &format!("{name} is even"), 3);
            self.some(&format!("{name} % 2 == 1"), &format!("{name} is odd"), 3);
        }
    }

    fn of_two_lists(&mut self, one: &Field, other: &Field) {
        let (a, b) = (&one.name, &other.name);
        self.zero(
            format!("count({b} in {a})"),
            true,
            3,
            ["no", "some"].map(|word| format!("{word} {b} occurs in {a}")),
        );
        if one.within != other.within || one.dims != other.dims {
            return;
        }
        for (sign, verb) in [("==", "equals"), ("<", "is less than"), (">", "is greater than")] {
            self.some(&format!("{a} {sign} {b}"), &format!("{a} {verb} its {b}"), 2);
        }
        if one.kind == Kind::Plain && other.kind == Kind::Plain {
            [format!("{a} * {b}"), format!("{a} + {b}"), format!("{b} - {a}")]
                .iter()
                .for_each(|text| self.extremes(text, text, 4, false));
        }
    }
}
