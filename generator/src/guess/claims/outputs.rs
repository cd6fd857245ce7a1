//! What a statement tells of every right output.

use super::phrase::Phrase;
use crate::guess::statement::{Piece, Section, Sentence, Statement};

/// A smaller number after "modulo" is likelier to be a part of the story.
const LEAST_MODULUS: f64 = 1000.0;

impl Statement {
    /// The sentences that set the task, and say what to print.
    fn task(&self) -> impl Iterator<Item = &Sentence> {
        self.sentences.iter().filter(|sentence| matches!(sentence.section, Section::Legend | Section::Output))
    }

    /// The text of the task and of what to print. It is empty if the statement has no sections.
    pub fn task_text(&self) -> String {
        self.task().flat_map(|sentence| [&sentence.quote, "\n"]).collect()
    }

    /// The numbers in that text, as they are worked out: 10^9 + 7 is one number.
    pub fn task_numbers(&self) -> Vec<f64> {
        let terms = self.task().flat_map(|sentence| &sentence.pieces).flat_map(|piece| match piece {
            Piece::Term(term) => vec![term],
            Piece::Chain(chain) => chain.sides.iter().flatten().collect(),
            _ => Vec::new(),
        });
        terms.filter_map(|term| term.constant()).collect()
    }

    /// The number that answers are to be reduced by.
    pub fn modulus(&self) -> Option<u64> {
        static MODULO: Phrase = Phrase::new(
            r"\b(?:print|output|find|count|compute|calculate|answer)\b.*\b(?:modulo|mod|remainder (?:\S+ ){1,8}by) \(? ?(?<modulus><term>)",
            "(?<modulus><term>) ?으?로 나눈 나머지를? .*출력",
        );
        static DENIAL: Phrase = Phrase::new(r"\b(?:not|instead)\b", "");
        let modulus = |sentence: &Sentence| {
            let found = MODULO.matches(sentence, &sentence.text);
            sentence.term_in(&found.first().filter(|_| !DENIAL.is_in(sentence))?["modulus"])?.constant()
        };
        self.task().filter_map(modulus).find(|&modulus| modulus >= LEAST_MODULUS).map(|modulus| modulus as u64)
    }

    /// Whether it asks how many there are of something.
    pub fn asks_for_count(&self) -> bool {
        static COUNT: Phrase = Phrase::new(
            r"\bhow many\b|\b(?:print|output|find|count|determine|calculate) (?:(?:an?|one|single|only|integer|number|[-—–:,]) )*the (?:(?:minim|maxim|least|greatest|smallest|largest|possible|total)\S* )*number of\b",
            "(?:개수|횟수|경우의 수)를 .*출력",
        );
        static OTHER: Phrase = Phrase::new(r"\b(?:minus|difference|negative|sum)\b", "");
        self.task().any(|sentence| COUNT.is_in(sentence) && !OTHER.is_in(sentence))
    }

    /// Whether it says that an input holds several tests.
    pub fn has_tests(&self) -> bool {
        static TESTS: Phrase =
            Phrase::new(r"\btest ?cases\b|\beach test ?case\b|\bdata ?sets\b|\bnumber of tests\b", "테스트 ?케이스");
        self.sentences.iter().any(|sentence| TESTS.is_in(sentence))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn asking(output: &str) -> Statement {
        Statement::parse(&format!("## Input\n\nOne number $n$ ($n \\le 77$).\n\n## Output\n\n{output}\n")).unwrap()
    }

    #[test]
    fn a_modulus_counts_where_the_answer_is_reduced_by_it() {
        assert_eq!(asking("Print the total modulo $10^9 + 7$.").modulus(), Some(1_000_000_007));
        assert_eq!(asking("Output the remainder of the total divided by $9973$.").modulus(), Some(9973));
        assert_eq!(asking("Print the total of the hours modulo $24$.").modulus(), None);
        assert_eq!(asking("Print the total, not the total modulo $10007$.").modulus(), None);
    }

    #[test]
    fn the_bounds_of_the_input_are_no_part_of_the_task() {
        let statement = asking("Print the minimum number of boats, or $10^6$ if no fleet will do.");
        assert_eq!(statement.task_numbers(), [1e6]);
        assert!(statement.asks_for_count() && !asking("Print the best profit.").asks_for_count());
    }
}
