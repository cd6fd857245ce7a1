//! Which test of a file is the first that fails. Only the program knows how much it prints for each, so it is run on
//! beginnings of the file.

use std::time::Duration;

use gavel_generator::Tests;

use super::CaseRunner;
use super::compare::compare;
use crate::base::blob::Blob;
use crate::base::error::Result;
use crate::base::text::head;
use crate::model::{CaseData, Comparison, Judgement, Mode, Problem, Reason, Verdict, WrongTest};

const LARGEST_INPUT: u64 = 32 << 20;
/// A slower program is not run again.
const SLOWEST_RUN: Duration = Duration::from_millis(300);
/// Of a test's input, answer and output, the report keeps so many lines, or all if that is no more than so many bytes.
const KEPT_LINES: usize = 20;
const KEPT_BYTES: usize = 64 << 10;

/// The first test that fails, and what comes of it in a file of its own, if its answer is known.
pub(crate) struct FirstWrong {
    pub test: WrongTest,
    pub alone: Option<(CaseData, Judgement)>,
}

/// A text, and where each of its words ends.
struct Words {
    text: String,
    ends: Vec<usize>,
}

impl Words {
    fn of(blob: &Blob) -> Self {
        let text = String::from_utf8_lossy(&blob.to_vec().unwrap_or_default()).into_owned();
        let ends =
            text.split_whitespace().map(|word| word.as_ptr().addr() - text.as_ptr().addr() + word.len()).collect();
        Self { text, ends }
    }

    /// From the word at `start` to the one before `end`, as far as there are such.
    fn between(&self, start: usize, end: usize) -> &str {
        let offset = |words: usize| words.min(self.ends.len()).checked_sub(1).map_or(0, |last| self.ends[last]);
        self.text[offset(start)..offset(end.max(start))].trim()
    }

    /// How many words lie before each line that has any, and then how many there are.
    fn line_starts(&self) -> Vec<usize> {
        let counts = self.text.lines().map(|line| line.split_whitespace().count()).filter(|&count| count > 0);
        [0].into_iter().chain(counts.scan(0, |sum, count| Some(*sum + count).inspect(|all| *sum = *all))).collect()
    }
}

/// An answer and an output, both as far as they can be compared where the input is cut off after so many `tests`.
pub(super) fn common_part(answer: &Blob, output: &Blob, tests: usize) -> [Blob; 2] {
    let [answer, output] = [answer, output].map(Words::of);
    let lines = answer.line_starts();
    let words = output.ends.len().max(lines[tests.min(lines.len() - 1)]).min(answer.ends.len());
    [answer, output].map(|side| format!("{}\n", side.between(0, words)).as_str().into())
}

struct Search<'r, 'a, 't> {
    runner: &'r mut CaseRunner<'a>,
    tests: Tests<'t>,
    answer: Words,
    answer_lines: Vec<usize>,
    /// Whether each test has one line of the answer.
    has_a_line_each: bool,
    comparison: Comparison,
}

impl<'a> CaseRunner<'a> {
    /// There is none where the input has no tests, or it cannot be told which one is at fault.
    pub(crate) fn first_wrong(
        &mut self,
        problem: &Problem,
        data: &CaseData,
        judgement: &Judgement,
    ) -> Result<Option<FirstWrong>> {
        let is_compared = problem.several_answers.is_none() && problem.comparison.mode != Mode::Unordered;
        let is_telling = match &judgement.reason {
            Some(Reason::Mismatch(_)) => is_compared,
            Some(Reason::Message(_)) => judgement.verdict == Verdict::WrongAnswer && problem.interactor.is_none(),
            Some(Reason::Crash(_)) => problem.interactor.is_none(),
            _ => false,
        };
        let start = String::from_utf8_lossy(&data.input.slice(0, 32).unwrap_or_default()).into_owned();
        let has_count =
            start.lines().next().is_some_and(|line| line.trim().parse().is_ok_and(|count: usize| count > 1));
        let is_small = data.input.len().max(judgement.output.len()) <= LARGEST_INPUT;
        let Some(rows) =
            (is_telling && has_count && is_small && problem.passes.is_none()).then(|| problem.tests()).flatten()
        else {
            return Ok(None);
        };
        let (input, output) = (Words::of(&data.input).text, Words::of(&judgement.output));
        let (tests, answer) = (rows.split(&input), Words::of(&data.answer.clone().unwrap_or_default()));
        if !tests.is_whole {
            return Ok(None);
        }
        let (answer_lines, output_lines, count) = (answer.line_starts(), output.line_starts(), tests.count);
        let cut = data.options.as_ref().and_then(|own| own.cut);
        let prints_a_line_each = output_lines.len() == count + 1;
        let has_a_line_each = if cut.is_some() { prints_a_line_each } else { answer_lines.len() == count + 1 };
        let comparison = Comparison { mode: Mode::Tokens, ..problem.comparison };
        let mut search = Search { runner: self, tests, answer, answer_lines, has_a_line_each, comparison };

        let line = |index: usize| output.between(output_lines[index], output_lines[index + 1]);
        let found = match &judgement.reason {
            Some(Reason::Mismatch(_)) if has_a_line_each && prints_a_line_each => {
                let is_wrong = |&index: &usize| search.line(index).is_some_and(|own| !search.matches(own, line(index)));
                (0..count).find(is_wrong).map(|index| (index, 0, line(index).to_owned()))
            }
            _ if judgement.usage.cpu > SLOWEST_RUN => None,
            Some(Reason::Message(words)) => match number_in(words).filter(|number| (1..=count).contains(number)) {
                Some(number) => Some(search.printed_for(number - 1)?),
                None => None,
            },
            reason => {
                let index = search.bisect(matches!(reason, Some(Reason::Mismatch(_))))?;
                Some(search.printed_for(index)?)
                    .filter(|found| judgement.crash().is_some() || search.is_plain(found, &output))
            }
        };
        let Some((index, start, actual)) = found else { return Ok(None) };
        let is_mismatch = matches!(judgement.reason, Some(Reason::Mismatch(_)));
        let (expected, is_known) = search.expected(index, is_mismatch.then_some((start, &actual)), cut.is_none())?;
        let input = search.tests.input([index]);
        let single = CaseData::fresh(input.as_str().into(), is_known.then(|| format!("{expected}\n").as_str().into()));
        let alone = (is_known || judgement.crash().is_some()).then(|| self.judge_once(&single)).transpose()?;
        // Rows that only look like tests may depend on each other.
        let is_same =
            |alone: &Judgement| Words::of(&alone.output).text.split_whitespace().eq(actual.split_whitespace());
        let is_telling =
            |alone: &Judgement| problem.tests_for_certain().is_some() || (alone.verdict.is_failure() && is_same(alone));
        let alone = alone.filter(is_telling);
        let kept = |text: String| if text.len() > KEPT_BYTES { head(&text, KEPT_LINES) } else { text };
        let test = WrongTest {
            number: index + 1,
            count: cut.map_or(count, |cut| cut.count),
            input: kept(input),
            expected: kept(expected),
            actual: kept(actual),
        };
        Ok(Some(FirstWrong { test, alone: alone.map(|judgement| (single, judgement)) }))
    }
}

/// The test that a checker names, as a stub or testlib does.
fn number_in(words: &str) -> Option<usize> {
    let rest = words.strip_prefix("test ").or_else(|| Some(words.rsplit_once("(test case ")?.1))?;
    rest.split([':', ')']).next()?.parse().ok()
}

impl Search<'_, '_, '_> {
    fn line(&self, index: usize) -> Option<&str> {
        Some(
            self.answer
                .between(self.answer_lines[index.min(self.answer_lines.len() - 1)], *self.answer_lines.get(index + 1)?),
        )
    }

    fn matches(&self, answer: &str, output: &str) -> bool {
        compare(&answer.into(), &output.into(), self.comparison).is_ok_and(|result| result.is_match())
    }

    /// What it prints for these tests, and whether it ends well.
    fn run(&mut self, tests: std::ops::Range<usize>) -> Result<(Words, bool)> {
        if tests.is_empty() {
            return Ok((Words::of(&Blob::default()), true));
        }
        let judgement = self.runner.judge_once(&CaseData::fresh(self.tests.input(tests).as_str().into(), None))?;
        Ok((Words::of(&judgement.output), judgement.verdict.is_accepted()))
    }

    /// The first test with which the file crashes or, if it `compares`, gets other lines than the answer has.
    fn bisect(&mut self, compares: bool) -> Result<usize> {
        let (mut right, mut wrong) = (0, self.tests.count);
        while wrong - right > 1 {
            let middle = right.midpoint(wrong);
            let (output, ends_well) = self.run(0..middle)?;
            let (words, lines) = (output.ends.len(), &self.answer_lines);
            let is_whole =
                if self.has_a_line_each { lines.get(middle) == Some(&words) } else { lines.contains(&words) };
            let is_right =
                ends_well && (!compares || (is_whole && self.matches(self.answer.between(0, words), &output.text)));
            *(if is_right { &mut right } else { &mut wrong }) = middle;
        }
        Ok(right)
    }

    /// A test, how many words are printed before it, and what is printed for it.
    fn printed_for(&mut self, index: usize) -> Result<(usize, usize, String)> {
        let start = self.run(0..index)?.0.ends.len();
        Ok((index, start, self.run(0..index + 1)?.0.between(start, usize::MAX).to_owned()))
    }

    /// Whether the whole output is right up to this test, and the fault cannot be a line that the test before left out.
    fn is_plain(&self, (index, start, actual): &(usize, usize, String), output: &Words) -> bool {
        let starts_right =
            self.matches(self.answer.between(*start, start + 1), actual.split_whitespace().next().unwrap_or_default());
        let has_all_lines = output.line_starts().len() >= self.answer_lines.len();
        self.matches(self.answer.between(0, *start), output.between(0, *start))
            && (*index == 0 || self.has_a_line_each || starts_right || has_all_lines)
    }

    /// A test's part of the answer, and whether that is surely all of it. It starts where the `printed` part does.
    fn expected(&mut self, index: usize, printed: Option<(usize, &String)>, has_end: bool) -> Result<(String, bool)> {
        if let Some(line) = self.line(index).filter(|_| self.has_a_line_each) {
            return Ok((line.to_owned(), true));
        }
        let Some((start, actual)) = printed else { return Ok((String::new(), false)) };
        let (rest, ends_well) = self.run(index + 1..self.tests.count)?;
        let end =
            self.answer.ends.len().checked_sub(rest.ends.len()).filter(|&end| end >= start && ends_well && has_end);
        let is_end = |end: &usize| {
            self.answer_lines.contains(end) && self.matches(self.answer.between(*end, usize::MAX), &rest.text)
        };
        if let Some(end) = end.filter(is_end) {
            return Ok((self.answer.between(start, end).to_owned(), true));
        }
        let lines = self.answer.between(start, usize::MAX).lines().take(actual.lines().count().max(1));
        Ok((lines.chain(["..."]).collect::<Vec<_>>().join("\n"), false))
    }
}
