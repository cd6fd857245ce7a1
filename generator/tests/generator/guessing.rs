//! Guessing a description from samples and a statement.

use gavel_generator::{AnswerRuleKind, Doubt, Guess, GuessError, Statement, StatementError};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{FORMS, VARIED, growing, spec};

/// Statements in the manners of many judges, each with its sample and the description that it was written from.
const STATEMENTS: &str = include_str!("specs/statements.txt");
const ARRAY: &str =
    "## Input\nThe first line has $n$ ($1 \\le n \\le 50$). The next has $n$ integers $a_i$ ($1 \\le a_i \\le 99$).\n";

/// Title, statement, sample and description.
fn statements() -> impl Iterator<Item = [&'static str; 4]> {
    STATEMENTS.split("\n== ").map(|entry| {
        let (title, rest) = entry.split_once('\n').unwrap();
        let (statement, rest) = rest.split_once("-- sample\n").unwrap();
        let (sample, description) = rest.split_once("-- description\n").unwrap();
        [title, statement, sample, description]
    })
}

fn guess(samples: &[&str], statement: &str) -> Guess {
    Guess::new(samples, Some(&Statement::parse(statement).unwrap())).unwrap()
}

fn from_samples(samples: &[&str]) -> Guess {
    Guess::new(samples, None).unwrap()
}

#[test]
fn a_statement_gives_the_description_that_it_was_written_from() {
    let wrong = statements().filter_map(|[title, statement, sample, description]| {
        let guess = guess(&[sample], statement);
        let is_right = guess.spec().to_string() == spec(description).to_string() && guess.doubts().is_empty();
        (!is_right).then(|| format!("{title}:\n{}\n", guess.text()))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn the_text_is_the_description_whatever_its_comments_say() {
    for [title, statement, sample, _] in statements() {
        let guess = guess(&[sample], statement);
        assert_eq!(spec(guess.text()).to_string(), guess.spec().to_string(), "{title}");
    }
}

#[test]
fn samples_alone_give_the_layout_and_what_always_holds() {
    for (samples, valid, invalid) in [
        (&["3\n5 1 9\n", "5\n2 2 8 4 1\n"][..], "4\n9 9 1 3\n", "4\n9 9 1\n"),
        (&["2\n3\n1 7 7\n4\n2 9 4 4\n"], "1\n4\n7 1 1 9\n", "2\n4\n7 1 1 9\n"),
        (&["3 4\n.#..\n....\n##.#\n", "4 2\n#.\n..\n##\n.#\n"], "3 2\n##\n#.\n..\n", "3 2\n###\n#..\n...\n"),
        (&["6\n4 1 6 2 5 3\n"], "3\n2 3 1\n", "3\n2 3 3\n"),
        (&["5\n1 2\n3 1\n3 4\n5 3\n"], "4\n1 2\n2 3\n4 3\n", "4\n1 2\n2 3\n3 1\n"),
        (&["5\nadd 7\nsize\nadd 2\nadd 7\nsize\n"], "3\nsize\nadd 3\nsize\n", "3\nsize 3\nadd 3\nsize\n"),
        (&["4 9\n8 2\n5 5\n0 0\n", "6 3\n0 0\n"], "5 3\n0 0\n", "5 3\n"),
        (&["3\n2 5 8\n0\n3 6 6 1\n"], "2\n1 5\n0\n", "2\n2 5\n0\n"),
    ] {
        let guess = from_samples(samples);
        assert!(guess.spec().validate(valid).is_ok(), "{valid:?} under {}", guess.spec());
        assert!(guess.spec().validate(invalid).is_err(), "{invalid:?} under {}", guess.spec());
        assert!(!guess.uses_statement());
    }
}

#[test]
fn a_guess_reads_its_samples_and_generates() {
    let options = growing();
    let descriptions = VARIED.lines().chain(FORMS.lines()).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let (mut all, mut guessed) = (0, 0);
    for description in descriptions {
        let samples = [0, 2, 10].map(|index| spec(description).generate(&options, 1, index).unwrap().into_text());
        all += 1;
        let Ok(guess) = Guess::new(&samples, None) else { continue };
        guessed += 1;
        let read = samples.iter().filter(|sample| guess.spec().read(sample).is_ok()).count();
        assert!(read >= guess.samples(), "{description}\n{}", guess.text());
        assert!(guess.spec().generate(&options, 0, 0).is_ok(), "{description}\n{}", guess.text());
    }
    assert!(guessed * 10 >= all * 8, "only {guessed} of {all} have a layout");
}

#[test]
fn the_comments_say_where_each_bound_comes_from() {
    let guess = guess(
        &["2 70\n4 6\n"],
        "## Input\nThe first line has $n$ ($1 \\le n \\le 50$) and an integer $m$. Then come $n$ integers $a_i$ ($1 \\le a_i \\le 9$).",
    );
    let comments: Vec<_> = guess.text().lines().map(|line| line.split_once("# ").unwrap().1).collect();
    assert_eq!(comments, ["from the samples: bounds of m; the rest from the statement", "from the statement"]);
    assert_eq!(guess.from_samples(), ["bounds of m"]);
}

#[test]
fn what_was_not_understood_or_is_untrue_is_quoted() {
    let promise = "It is guaranteed that the walk ends at a red stone.";
    let unread = guess(&["2\n4 6\n"], &format!("{ARRAY}{promise}"));
    assert_eq!(unread.doubts(), [Doubt::NotUnderstood(promise.to_owned())]);
    assert!(unread.text().ends_with(&format!("# not understood: \"{promise}\"\n")));

    for (heading, promise) in
        [("", "The values are pairwise coprime."), ("## Output\n", "It is guaranteed that a walk exists.")]
    {
        let unread = guess(&["3\n4 7 9\n"], &format!("{ARRAY}{heading}{promise}"));
        assert_eq!(unread.doubts(), [Doubt::NotUnderstood(promise.to_owned())]);
    }

    let broken = guess(&["2\n4 600\n"], &format!("{ARRAY}## Sample Input 1\n```\n2\n4 600\n```"));
    assert!(matches!(broken.doubts(), [Doubt::Contradicted(quote)] if quote.contains("a_i ≤ 99")), "{}", broken.text());
    assert!(broken.spec().validate("1\n600\n").is_ok() && broken.spec().validate("1\n601\n").is_err());
}

#[test]
fn another_problems_statement_is_left_aside() {
    let samples = ["2 3\n#.#\n...\n"];
    for statement in [ARRAY.to_owned(), format!("{ARRAY}## Sample Input 1\n```\n2\n4 6\n```")] {
        let guess = guess(&samples, &statement);
        assert_eq!(guess.doubts(), [Doubt::Mismatch]);
        assert_eq!(guess.spec().to_string(), from_samples(&samples).spec().to_string());
    }
}

#[test]
fn what_only_the_samples_have_in_common_is_remembered() {
    let guess = guess(&["7\n1 4 4 9 20 31 77\n"], ARRAY);
    assert!(guess.spec().validate("2\n9 1\n").is_ok());
    assert!(guess.cautious().unwrap().validate("2\n9 1\n").is_err());
    assert_eq!(guess.departures("2\n9 1\n"), ["a is sorted"]);
    assert!(guess.departures("2\n1 9\n").is_empty());
}

#[test]
fn sizes_that_nothing_bounds_together_get_a_cap() {
    let tests = "## Input\nThe first line has the number of tests $t$ ($1 \\le t \\le 10^5$).\n";
    let each = "Each test has a line with $n$ ($1 \\le n \\le 10^5$), and a line with $n$ integers $a_i$ ($0 \\le a_i \\le 9$).";
    let guess = guess(&["2\n1\n5\n3\n0 9 2\n"], &format!("{tests}{each}"));
    assert!(guess.text().lines().any(|line| line.starts_with("require sum(n) <=") && line.ends_with("# assumed")));
    assert!(guess.spec().generate(&growing(), 0, 9).is_ok());
}

#[test]
fn a_large_input_can_be_included() {
    let input = format!("50000\n{}\n", vec!["123456"; 50_000].join(" "));
    for samples in [&["3\n5 1 9\n"][..], &[]] {
        assert!(Guess::including(&input, samples, None).unwrap().spec().validate(&input).is_ok());
    }
    let invalid = Guess::including(&input, &["2\n4 6\n"], Some(&Statement::parse(ARRAY).unwrap()));
    assert!(matches!(invalid, Err(GuessError::InvalidInput(why)) if why.contains("outside 1..50")));
    assert_eq!(Guess::new(&[&input], None).unwrap_err(), GuessError::TooLarge);
}

#[test]
fn samples_are_taken_from_any_markup() {
    for statement in [
        "## Input\nTwo words.\n```input1\na<b c\n```\n```output1\n7\n```\n",
        "<h3>Input</h3><table><tr><th>Sample Input 1</th><th>Sample Output 1</th></tr><tr><td><pre>a&lt;b c</pre></td><td><pre>7</pre></td></tr></table>",
        "<p>Input</p><p>Examples</p><div>Input<div class=\"input-output-copier\">Copy</div></div><pre><div>a&lt;b c</div></pre><div>Output</div><pre>7</pre>",
        "Input\nTwo words.\nExample\ninput\nCopy\na<b c\noutput\nCopy\n7\n",
        "## 입력\n두 단어\n## 예제 입력 1\n<pre>a&lt;b c\n</pre>\n## 예제 출력 1\n<pre>7\n</pre>",
        "\\InputFile\nTwo words.\n\n\\Example\n\n\\exmp{a<b c\n}{7\n}",
    ] {
        assert_eq!(Statement::parse(statement).unwrap().samples(), ["a<b c\n"], "{statement}");
    }
}

#[test]
fn what_a_statement_allows_in_answers_is_noticed() {
    let kinds = |output: &str| {
        let statement = Statement::parse(&format!("{ARRAY}## Output\n{output}")).unwrap();
        statement.answer_rules().into_iter().map(|rule| rule.kind).collect::<Vec<_>>()
    };
    assert_eq!(kinds("An absolute or relative error of $10^{-4}$ is fine."), [AnswerRuleKind::Tolerance(1e-4)]);
    assert_eq!(kinds("상대 오차는 0.001까지 허용한다."), [AnswerRuleKind::Tolerance(1e-3)]);
    assert_eq!(kinds("You may print each letter in any case."), [AnswerRuleKind::AnyCase]);
    assert_eq!(kinds("If there are several such walks, print any of them."), [AnswerRuleKind::AnyAnswer]);
    assert_eq!(kinds("Print the chance to within $10^{-5}$."), [AnswerRuleKind::Tolerance(1e-5)]);
    assert_eq!(kinds("Print the least cost of any walk."), []);
    assert_eq!(kinds("Print the absolute difference of the two sums."), []);
}

#[test]
fn limits_are_read_as_each_site_words_them() {
    let limits = |head: &str| {
        let limits = Statement::parse(&format!("{head}\n{ARRAY}")).unwrap().limits();
        (limits.time.map(|time| time.as_millis()), limits.megabytes)
    };
    assert_eq!(limits("time limit per test\n1.5 seconds\nmemory limit per test\n64 megabytes"), (Some(1500), Some(64)));
    assert_eq!(limits("Time Limit: 4 sec / Memory Limit: 1024 MiB"), (Some(4000), Some(1024)));
    assert_eq!(limits("**Time limit:** 500 ms"), (Some(500), None));
    assert_eq!(
        limits("| 시간 제한 | 메모리 제한 | 제출 |\n|---|---|---|\n| 3 초 | 128 MB | 71 |"),
        (Some(3000), Some(128))
    );
    assert_eq!(limits("Each of the games has a time limit, and lasts 5 seconds."), (None, None));
}

#[test]
fn an_optimum_comes_first_only_where_the_output_begins_with_it() {
    let is_first =
        |output: &str| Statement::parse(&format!("{ARRAY}## Output\n{output}")).unwrap().asks_for_optimum_first();
    assert!(is_first("First print one integer $k$ — the minimum number of swaps. Then print any such swaps."));
    assert!(!is_first("Print the number of swaps, which need not be the minimum number."));
    assert!(!is_first("Print any row with the minimum sum."));
}

#[test]
fn what_cannot_be_guessed_from_is_refused() {
    assert_eq!(Statement::parse(" \n<p></p>").unwrap_err(), StatementError::Empty);
    assert_eq!(Statement::parse(&"many words ".repeat(300_000)).unwrap_err(), StatementError::TooLong);
    assert_eq!(Statement::parse(&" ".repeat(Statement::LARGEST + 1)).unwrap_err(), StatementError::TooLarge);
    assert_eq!(Guess::new(&["\n"], None).unwrap_err(), GuessError::NoSamples);
    let interactive = Statement::parse(&format!("This is an interactive problem.\n{ARRAY}")).unwrap();
    assert_eq!(Guess::new(&["1\n5\n"], Some(&interactive)).unwrap_err(), GuessError::Interactive);
}

#[test]
fn a_page_is_read_past_megabytes_of_script() {
    let page = format!(
        "<html><script>{}</script><h2>Input</h2><p>One integer $n$ ($1 \\le n \\le 77$).</p>",
        "x<1;".repeat(500_000)
    );
    assert_eq!(guess(&["5\n"], &page).spec().to_string(), "n: 1..77");
}

#[test]
fn where_no_layout_fits_there_is_a_start_to_edit() {
    let samples =
        ["900 800\n1 2 3\n7\n4 5 6 7 8\n2 2\n9 9 9 9\n", "700 600\n1 2 3\n5 5\n6\n1 1 1 1 1 1 1\n8\n3 3\n4\n5 6 7\n"];
    let Err(GuessError::NoLayout { start }) = Guess::new(&samples, None) else { panic!("a layout was found") };
    assert!(start.contains("700..900") && start.contains("Describe the rest"), "{start}");
    spec(&start);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    /// Whatever is spliced into a statement, the guess reads the sample, and its comments hold no line of description.
    #[test]
    fn a_damaged_statement_does_no_harm(
        which in any::<prop::sample::Index>(),
        place in any::<prop::sample::Index>(),
        cut in 0..12_usize,
        splice in r#"([$\\{}()|_^<>≤`"'\n\r#;…\x00\x1b]|\\frac|\\le|<var>|</pre>|10\^|N|i|999999999999999999999|이하| guaranteed ){0,8}"#,
    ) {
        let [_, statement, sample, _] = *which.get(&statements().collect::<Vec<_>>());
        let mut letters: Vec<char> = statement.chars().collect();
        let at = place.index(letters.len());
        letters.splice(at..(at + cut).min(letters.len()), splice.chars());
        let statement = Statement::parse(&String::from_iter(letters)).ok();
        let guess = Guess::new(&[sample], statement.as_ref()).unwrap();
        prop_assert!(guess.spec().read(sample).is_ok());
        prop_assert_eq!(spec(guess.text()).to_string(), guess.spec().to_string());
        prop_assert!(!guess.text().contains(|letter: char| letter.is_control() && letter != '\n'));
    }
}

#[test]
fn an_input_that_breaks_what_the_statement_says_is_refused_or_questioned() {
    let count = r"## Input
The first line has $n$ ($1 \le n \le 100$).";
    for (rest, samples, invalid) in [
        ("Each of the next $n$ lines has the name of a seat.", &["2\nK12\nAB7\n"][..], "1\nKKK\n"),
        (
            "Each of the next $n$ lines has a word of lowercase letters. Only the letters `x`, `y` and `z` occur.",
            &["2\nxy\nzzx\n"],
            "1\nab\n",
        ),
        (
            r#"Each of the next $n$ lines has "00" for a "double-zero" coin, or else "11"."#,
            &["3\n00\n11\n00\n"],
            "1\ndouble-zero\n",
        ),
        (
            r"Each of the next $n$ lines has a pair of distinct integers $p_i$, $q_i$ ($1 \le p_i, q_i \le 50$).",
            &["2\n1 2\n4 3\n"],
            "1\n5 5\n",
        ),
        (
            r"Each of the next $n$ lines has $x_i$ and $y_i$ ($0 \le x_i, y_i \le 50$). It is guaranteed that the points are distinct corners of some square.",
            &["2\n0 0\n3 3\n"],
            "3\n0 0\n1 5\n9 2\n",
        ),
        (
            r"The second has $a_1, \ldots, a_n$, and the third $b_1, \ldots, b_n$ ($1 \le a_i, b_i \le 500$). $a_1, \ldots, a_n, b_1, \ldots, b_n$ are distinct.",
            &["2\n1 2\n4 3\n"],
            "1\n5\n5\n",
        ),
        (
            r"The second has $n$ integers $a_i$ ($0 \le a_i \le n$), the sum of all $a_i$ is equal to $n$.",
            &["3\n2 0 1\n"],
            "1\n0\n",
        ),
        (
            r"Each of the next $n-1$ lines has an edge $u$, $v$. It is guaranteed that the graph is a binary tree.",
            &["3\n1 2\n1 3\n"],
            "4\n1 2\n1 3\n1 4\n",
        ),
        (
            r"The second has $n$ integers $a_i$. Each is one of the following numbers: $3, 9, 27$.",
            &["3\n27 3 9\n"],
            "1\n5\n",
        ),
        (
            r"The second has $n$ characters `o` or `x`. It is guaranteed that the first and the last characters equal `o`.",
            &["3\noxo\n"],
            "2\nox\n",
        ),
        (
            r"Each of the next $n$ lines has $c_i$ ($1 \le c_i \le 9$) and a string $s_i$ of `P` and `Q`. It is guaranteed that each letter appears at most once in $s_i$.",
            &["2\n1 P\n2 QP\n"],
            "1\n1 PP\n",
        ),
    ] {
        let statement = Statement::parse(&format!("{count} {rest}")).unwrap();
        let guess = Guess::new(samples, Some(&statement)).unwrap();
        assert!(guess.question_about(invalid).is_some(), "{rest}\n{}", guess.text());
    }
    let several = "## Input\nA number.\n## Output\nPrint the places of the any longest run.";
    assert_eq!(Statement::parse(several).unwrap().answer_rules().len(), 1);
}
