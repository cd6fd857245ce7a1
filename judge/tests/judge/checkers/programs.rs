//! The programs of a Kattis package: folders, scripts, included files and constants.

use super::{LEGACY, MODERN, check, package, script};
use crate::support::needs;

const DRIVER: &str = "#include <stdio.h>\nint add(int, int);
int main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", add(a, b)); }\n";
const ADD: &str = "int add(int a, int b) { return a + b; }\n";

#[test]
fn a_folder_of_c_files_is_one_program_and_is_rebuilt_when_any_changes() {
    needs!("sh");
    let files = [("submissions/accepted/two/driver.c", DRIVER), ("submissions/accepted/two/add.c", ADD)];
    let folder = package(LEGACY, &files);
    folder.judge("verify sum").exits(0).says("all 2 get");
    folder.write("sum/submissions/accepted/two/add.c", ADD.replace('+', "-"));
    folder.judge("test sum/submissions/accepted/two --time-limit 1s").exits(1).says("WA");
}

#[test]
fn folders_of_python_and_java_start_at_their_entry_points() {
    needs!("sh", "python3", "javac");
    let java = "class Start { public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in); System.out.println(Adder.add(in.nextInt(), in.nextInt())); } }";
    let folder = package(
        MODERN,
        &[
            ("submissions/accepted/py/__main__.py", "import adder\n"),
            ("submissions/accepted/py/adder.py", "print(sum(map(int, input().split())))\n"),
            ("submissions/accepted/named/main.py", "print(0)\n"),
            ("submissions/accepted/named/real.py", "print(sum(map(int, input().split())))\n"),
            ("submissions/submissions.yaml", "accepted/named: {language: python3, entrypoint: real.py}\n"),
            ("submissions/accepted/java/Start.java", java),
            ("submissions/accepted/java/Parts.java", "class Adder { static int add(int a, int b) { return a + b; } }"),
        ],
    );
    folder.judge("verify sum --time-limit 5s").exits(0).says("all 4 get");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn included_files_join_every_submission_of_their_language() {
    let folder = package(MODERN, &[("include/c/driver.c", DRIVER), ("include/default/table.txt", "42\n")]);
    folder.write("mine.c", ADD);
    folder.write("reads.sh", script("cat table.txt"));
    folder.judge("test mine.c reads.sh --cases sum --filter secret").exits(0);
}

#[test]
#[cfg_attr(windows, ignore = "needs containment")]
fn a_package_s_submission_cannot_read_the_answers() {
    let folder = package(LEGACY, &[]);
    let peeks = script(&format!("cat {}", folder.path("sum/data/secret/1.ans").display()));
    folder.write("sum/submissions/run_time_error/peeks.sh", peeks);
    let command = "test sum/submissions/run_time_error --filter secret";
    folder.judge(&format!("{command} --no-sandbox")).exits(0);
    let contained = folder.judge(command);
    assert!(contained.code == Some(1) || contained.stderr.contains("warning"), "{}", contained.text());
}

#[test]
fn constants_are_filled_in_programs_and_settings() {
    needs!("sh");
    let folder = package(
        &format!("{MODERN}constants: {{most: 20, sign: {{value: plus, symbol: '+'}}}}\n"),
        &[
            ("submissions/accepted/filled.sh", "#!/bin/sh\nread a b; echo $((a {{sign.symbol}} b))\n"),
            ("data/secret/test_group.yaml", "input_validator_args: ['{{sign}}']\n"),
            ("input_validators/v.sh", "#!/bin/sh\nread a b; [ $a -le {{most}} -a ${1:-plus} = plus ] && exit 42\n"),
        ],
    );
    assert_eq!(check(&folder.report("verify sum", 0), "inputs").0, "passed");
}

#[test]
#[cfg_attr(windows, ignore = "needs `run` scripts")]
fn a_build_script_may_note_where_it_ran_and_its_failure_is_the_jury_s() {
    let build = script("printf '#!/bin/sh\\nexec sh %s/inner \"$@\"\\n' \"$(pwd)\" >run; chmod +x run");
    let files = [("output_validator/build", &*build), ("output_validator/inner", "cmp -s $2 - && exit 42; exit 43")];
    let folder = package(MODERN, &files);
    folder.judge("verify sum").exits(0).says("rejects empty and garbled output");
    folder.write("sum/output_validator/build", script("echo no compiler; exit 1"));
    folder.judge("verify sum").exits(3).says("output_validator does not compile").says("no compiler");
    folder.write("sum/output_validator/build", script("true"));
    folder.judge("verify sum").exits(3).says("no executable `run`");
}
