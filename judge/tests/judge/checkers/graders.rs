//! A setter's own generators, and graders that are built with each submission.

use super::{each, echo_problem, script};
use crate::support::{Folder, needs};

#[test]
fn a_batch_is_lines_of_arguments_for_any_generator() {
    needs!("sh");
    let batch = |lines: &str| {
        let table =
            format!("reference = \"cmd:cat\"\ngenerate = [{{ group = \"own\", generator = \"gen\", args = {lines} }}]");
        let folder = echo_problem(&table);
        folder.write("gen", script("echo $(($1 * $2))"));
        folder
    };
    let folder = batch(r#"["7 {1..2}", "'2 + 1' 5"]"#);
    folder.judge("generate").exits(0);
    assert_eq!([1, 2].map(|number| folder.read(&format!("p/own/gen-00{number}.ans"))), ["7\n", "14\n"]);
    folder.judge("generate --check").exits(0);
    folder.write("gen", script("echo $(($1 * $2 + 1))"));
    folder.judge("generate --check").exits(1).says("gen-001.in");

    batch(r#"["7 8"]"#).judge("generate").exits(3).says("7 8");
    batch(r#"["'7 8"]"#).judge("generate").exits(2).says("judge.toml:6").says("not closed");
}

const GRADERS: [(&str, &str); 8] = [
    ("grader/twice.h", "int twice(int n);\n"),
    (
        "grader/grader.cpp",
        "#include <cstdio>\n#include \"twice.h\"\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", twice(n) / 2); }\n",
    ),
    (
        "grader/Grader.java",
        "public class Grader { public static void main(String[] args) {\n\
         System.out.println(Twice.twice(new java.util.Scanner(System.in).nextInt()) / 2); } }\n",
    ),
    ("grader/grader.py", "import solution\nprint(solution.twice(int(input())) // 2)\n"),
    ("p/submissions/accepted/a.cpp", "#include \"twice.h\"\nint twice(int n) { return n + n; }\n"),
    ("p/submissions/accepted/b.java", "public class Twice { static int twice(int n) { return n + n; } }\n"),
    ("p/submissions/accepted/c.py", "def twice(n):\n    return n + n\n"),
    ("p/submissions/wrong_answer/d.py", "def twice(n):\n    return n * n\n"),
];

fn graded() -> Folder {
    let folder = echo_problem("grader = \"grader\"\nreference = \"p/submissions/accepted/c.py\"");
    GRADERS.iter().for_each(|(name, text)| folder.write(name, text));
    folder
}

#[test]
fn a_grader_is_built_with_each_submission_also_after_an_export() {
    needs!("g++", "javac", "python3", "node");
    let folder = graded();
    folder.judge("verify").exits(0).says("all 4");
    let report = folder.report("test p/submissions/wrong_answer/d.py", 1);
    assert_eq!(each(&report, "verdict").iter().filter(|verdict| **verdict == "AC").count(), 2, "0 and 2 are right");
    let report = folder.report("stress p/submissions/wrong_answer/d.py --seed 1 --fresh", 1);
    assert_eq!(report["runs"][0]["counterexample"]["input"], "1\n");
    folder.write("mine.js", "");
    folder.judge("test mine.js -p echo").exits(1).says("CE").says("grader");

    folder.judge("export --to kattis out").exits(0);
    folder.judge("verify out").exits(0).says("all 4");
}
