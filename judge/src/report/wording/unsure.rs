//! Why a verdict is UNSURE, and what would settle it.

use std::fmt::{self, Display, Formatter};

use crate::base::files::shown;
use crate::base::text::{clip, count, lossless, one_line, shell_word};
use crate::model::Unsure;

impl Unsure {
    /// The command that would settle it, for a program of this name. `flags` say which problem is meant.
    pub(crate) fn next_step(&self, program: &str, flags: &str) -> Option<String> {
        let command = match self {
            Self::NoReference | Self::CheckerLacksAnswer | Self::MayDiffer => "stub brute",
            Self::SeveralAnswers(_) | Self::ReferenceFails(_) => "stub checker",
            Self::Input(_) | Self::BothCrash | Self::AllCrash => "spec --write",
            _ => return None,
        };
        let program = if program.starts_with("cmd:") { "SOURCE".to_owned() } else { shell_word(program) };
        Some(format!("judge {command} {program}{flags}"))
    }
}

impl Display for Unsure {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Interrupted => f.write_str("it was stopped before the end; run it again"),
            Self::HalfCases => f.write_str("some cases lack a file, and were not judged; complete them or remove them"),
            Self::EmptyAnswers(empty) => empty.fmt(f),
            Self::NoData { needs_checkout: true, .. } => {
                f.write_str("its cases are not at hand; pass --problems with a checkout of library-checker-problems")
            }
            Self::NoData { address, .. } => {
                write!(f, "the cases of {} are not at hand; save them in a folder that is named after it", clip(address, 200))
            }
            Self::RunByAnotherTool => f.write_str("it is marked as a unit test, which another tool has to run"),

            Self::SeveralAnswers(quote) => write!(
                f,
                "the output differs, but the statement says \"{}\"; pass --checker, or start one",
                clip(quote, 100)
            ),
            Self::CloseIntegers { line } => write!(
                f,
                "an integer on line {line} differs, within the tolerance; \
                 --exact-integers rejects that, and an answer with a decimal point accepts it"
            ),
            Self::Precision(bound) => write!(
                f,
                "it is right within {bound:e}; pass --tolerance {bound:e} if that is allowed, or else --compare tokens"
            ),

            Self::Input(question) => write!(f, "{question} If so, the failure is real; {OWN_DESCRIPTION}"),
            Self::BothCrash => {
                write!(f, "the reference breaks on this input too. Is it allowed? If so, {OWN_DESCRIPTION}")
            }

            Self::Layout => f.write_str(
                "the samples break their lines in another way, and the program counts on that; \
                 pass --generator with inputs like theirs",
            ),
            Self::MayDiffer => f.write_str("does the problem allow that? If not, one of the two answers is wrong. A brute force would tell"),

            Self::Disagrees => f.write_str("another program prints something else; say which is right with --ask"),
            Self::OnlyAgrees => f.write_str("no fault showed, but programs that agree can all be wrong; pass one that you trust as --reference"),
            Self::AllCrash => write!(f, "every program crashes on this input. Is it allowed? If so, {OWN_DESCRIPTION}"),

            Self::ReferenceFails(case) => write!(
                f,
                "the reference does not print the answer of {case} either; \
                 mend it, or if several answers are right, pass --checker or start one"
            ),
            Self::ReferenceUndefined(crash) => {
                write!(f, "the reference cannot be believed ({crash}); mend it, or pass --reference-up-to")
            }
            Self::ReferenceShifts(place) => write!(
                f,
                "the answers differ from 31 on, where `1 <<` overflows in the reference ({}:{}); \
                 pass --reference-up-to, or shift a wider number",
                shown(&place.file),
                place.line
            ),

            Self::NoReference => {
                f.write_str("nothing says that its answers are right; check some by hand with --ask, pass --reference, or start a brute force")
            }
            Self::CheckerLacksAnswer => f.write_str("the checker had no right answer to read from `ans`; pass --reference, or start a brute force"),
            Self::FewCompared(inputs) => {
                let inputs = count(*inputs as usize, "input");
                write!(f, "only {inputs} could be compared; give it longer with --for, or pass --count")
            }
            Self::OneAnswer(answer) => write!(
                f,
                "every answer was `{}`; narrow the inputs with --set to those with other answers",
                clip(&one_line(lossless(&answer.slice(0, 200).unwrap_or_default()).trim()), 40)
            ),
            Self::OneInput(generator) => {
                write!(f, "{generator} printed the same input for every seed; seed it from its first argument")
            }
            Self::NearSamples => f.write_str(
                "no statement gave the bounds, so only inputs like the samples were tried; save the problem's page here, or pass --spec",
            ),
            Self::OtherEdition => write!(
                f,
                "it passes, but a seed of an earlier release gave another input; \
                 judge the input that was saved, or pass --edition {} for today's",
                gavel_generator::Edition::NEWEST.number()
            ),
            Self::NoAnswerInTime => {
                f.write_str("the reference answered no input in time; narrow the inputs with --set")
            }
            Self::NoTrustedInput => f.write_str("every input was beyond --reference-up-to; raise it, or pass --set"),
            Self::NoValidInput => {
                f.write_str("the validator refused every input; narrow the description, or pass --generator")
            }
            Self::AllDiscarded(clause) => write!(f, "`{clause}` ruled out every input; narrow the description"),
            Self::NoAnswerTo(path) => {
                let answer = shown(&path.with_extension("ans"));
                write!(f, "the reference gives no answer to {}; write it to {answer}", shown(path))
            }
        }
    }
}

const OWN_DESCRIPTION: &str = "make the guess your own, to confirm or correct it";
