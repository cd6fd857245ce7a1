//! A helper in Python, in which only one function is left to write.

mod counts;
mod reading;

use self::reading::Reading;
use super::{quoted_source, without_own_imports};
use crate::StubError;
use crate::model::{Description, Repeat};

const TEXT: &str = include_str!("../stub_text.py");
const VERDICT: &str = include_str!("../stub_verdict.py");

/// The helpers that can be started from a description.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stub {
    /// Its function returns a test's answer.
    Brute,
    /// Its function asserts what a right output is like.
    Checker,
    /// Its function talks with the program.
    Interactor,
}

impl Stub {
    /// The body of its function, until someone writes one.
    pub const UNFILLED: &str = "    raise NotImplementedError";

    /// What a checker says when an assertion fails before it has read any output.
    pub const REJECTS_INPUT: &str = "it rejects the input: ";

    /// The name of its function.
    pub fn function(self) -> &'static str {
        match self {
            Self::Brute => "solve",
            Self::Checker => "check",
            Self::Interactor => "interact",
        }
    }

    /// The number of the line on which `source` is still this stub as it was written.
    pub fn unfilled_line(self, source: &str) -> Option<usize> {
        let mut body = self.body(source);
        body.next().filter(|(line, _)| *line == Self::UNFILLED && body.next().is_none()).map(|(_, number)| number)
    }

    /// Whether `source` is a checker's stub that looks at the answer. With none, it takes the output for that.
    pub fn reads_answer(source: &str) -> bool {
        let names_it =
            |line: &str| line.split(|own: char| !own.is_alphanumeric() && own != '_').any(|own| own == "ans");
        source.contains("fork(own if has_answer else out)")
            && Self::Checker.body(source).any(|(line, _)| names_it(line))
    }

    /// The lines of its function that have code, with their numbers.
    fn body(self, source: &str) -> impl Iterator<Item = (&str, usize)> {
        let start = format!("def {}(", self.function());
        let lines = source.lines().map(str::trim_end).zip(1..).skip_while(move |(line, _)| !line.starts_with(&start));
        let code = lines.skip(1).filter(|(line, _)| !line.is_empty() && !line.trim_start().starts_with('#'));
        code.take_while(|(line, _)| line.starts_with(char::is_whitespace))
    }

    /// What to tell its author, the parameters after the fields, and the modules that run it.
    fn parts(self) -> (&'static str, &'static [&'static str], &'static [&'static str]) {
        match self {
            Self::Brute => (
                "# Return the answer: a number, a text, a list of numbers for one line, or any other list for several.\n\
                 # True and False are Yes and No. A failed assert rules the input out.",
                &[],
                &[TEXT, include_str!("../stub_brute.py")],
            ),
            Self::Checker => (
                "# Read this test's output from `out`, with out.int(), out.ints(n), out.word() and out.real(), and assert\n\
                 # what has to hold. `ans` has a right answer, for what all share: assert out.int() == ans.int()\n\
                 # An assert before any reading rules the input out.",
                &["out", "ans"],
                &[TEXT, VERDICT, include_str!("../stub_checker.py")],
            ),
            Self::Interactor => (
                "# Play the judge's side. out.int(), out.ints(n) and out.word() read what the program says. For example:\n\
                 #\n\
                 #     out.tell(N)\n\
                 #     while out.word() == \"?\":\n\
                 #         out.reply(\"<\" if X < out.int() else \">=\")    # counts as a query\n\
                 #         assert out.queries <= 25\n\
                 #     assert out.int() == X",
                &["out"],
                &[TEXT, VERDICT, include_str!("../stub_interactor.py")],
            ),
        }
    }
}

/// With `tests`, the function is called for each of those rows. Otherwise it is called once.
pub(crate) fn program(description: &Description, stub: Stub, tests: Option<&Repeat>) -> Result<String, StubError> {
    let Reading { fields, code, .. } = Reading::of(description, tests)?;
    let (function, (advice, more, modules)) = (stub.function(), stub.parts());
    let parameters = fields.iter().map(String::as_str).chain(more.iter().copied()).collect::<Vec<_>>().join(", ");
    let scope = match (tests, stub) {
        (None, _) => "the input",
        (Some(_), Stub::Interactor) => "each test, once the program has been told their number",
        (Some(_), Stub::Brute | Stub::Checker) => "each test",
    };
    let mut text = format!(
        "# Fill in {function}(). It is called for {scope}:\n#\n{}#\n\
         # A name within rows is a list, with a value for each row, or None where a row lacks it.\n{advice}\n\n\n\
         def {function}({parameters}):\n{}\n\n\ndef read_tests(data):\n{code}\n\n\
         # The rest is the same for every problem.\n",
        quoted_source(description),
        Stub::UNFILLED,
    );
    for module in modules {
        text.extend(without_own_imports(module).skip(1).flat_map(|line| [line, "\n"]));
    }
    Ok(format!("{text}\n\nif __name__ == \"__main__\":\n    main({function}, read_tests)\n"))
}
