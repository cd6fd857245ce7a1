//! The two small problems that a setter starts from.

use gavel_generator::Stub;

/// One problem's texts.
pub(super) struct Texts {
    pub statement: &'static str,
    pub description: &'static str,
    /// Each name, input and answer.
    pub cases: [(&'static str, &'static str, &'static str); 3],
    /// Each path less its extension, and the source in C and in Python. The reference is first, and a wrong one last.
    pub programs: &'static [(&'static str, [&'static str; 2])],
}

macro_rules! in_both {
    ($name:literal) => {
        [include_str!(concat!("starter/", $name, ".c")), include_str!(concat!("starter/", $name, ".py"))]
    };
}

const BEST_RUN: Texts = Texts {
    statement: include_str!("starter/statement.md"),
    description: include_str!("starter/input.spec"),
    cases: [
        ("sample/1", "6\n2 -5 3 -1 4 -2\n", "6\n"),
        ("edge/all-negative", "3\n-7 -2 -9\n", "-2\n"),
        ("edge/lowest", "1\n-1000000000\n", "-1000000000\n"),
    ],
    programs: &[
        ("reference", in_both!("reference")),
        ("submissions/accepted/one-pass", in_both!("one-pass")),
        ("submissions/wrong_answer/empty-run", in_both!("empty-run")),
    ],
};

const SECRET_NUMBER: Texts = Texts {
    statement: include_str!("starter/game.md"),
    description: include_str!("starter/game.spec"),
    cases: [("sample/1", "8 3\n", ""), ("edge/only-one", "1 1\n", ""), ("edge/last", "19 19\n", "")],
    programs: &[("reference", in_both!("halving")), ("submissions/wrong_answer/counts-up", in_both!("counts-up"))],
};

impl Texts {
    pub(super) fn with(helper: Option<Stub>) -> Self {
        if helper == Some(Stub::Interactor) { SECRET_NUMBER } else { BEST_RUN }
    }
}

/// A helper's key in judge.toml, which also names its file, and the body of its function.
pub(super) fn filling(stub: Stub) -> Option<(&'static str, &'static str)> {
    match stub {
        Stub::Brute => None,
        Stub::Checker => Some(("checker", r#"    assert out.int() == ans.int(), "that is not the largest sum""#)),
        Stub::Interactor => Some((
            "interactor",
            r#"    out.tell(N)
    while (kind := out.word()) == "?":
        out.reply("yes" if X < out.int() else "no")
        assert out.queries <= 10, "too many questions"
    assert kind == "!" and out.int() == X, "that is not the number""#,
        )),
    }
}
