//! Multi-pass problems and `.ctd` validators in a Kattis package.

use super::{LEGACY, MODERN, check, package, script};
use crate::support::needs;

#[test]
fn a_submission_runs_again_on_what_the_validator_passes_on() {
    needs!("sh");
    let validator = script(
        r#"read said
        if [ -e "$3/first" ]; then read n <"$2"; [ "$said" = "$n" ] && exit 42 || exit 43; fi
        : >"$3/first"; echo "$said 0" >"$3/nextpass.in"; exit 42"#,
    );
    let folder = package(&format!("{MODERN}type: multi-pass\n"), &[("output_validator/v.sh", &validator)]);
    let judge = |program: &str| folder.judge(&format!("test {program} --cases sum --time-limit 1s"));
    judge("adds").exits(0);
    folder.write("second", script("read a b; [ $b = 0 ] && echo 0 || echo $((a + b))"));
    judge("second").exits(1).says("WA");
    folder.judge("stress adds --cases sum --spec 'A: 1..9'").exits(2).says("multi-pass");

    folder.write("sum/output_validator/v.sh", script(r#"echo 1 1 >"$3/nextpass.in"; exit 42"#));
    judge("adds").exits(3).says("2 passes");
}

#[test]
fn a_ctd_validator_holds_the_inputs() {
    needs!("sh");
    let rules = |most: u32| format!("INT(0, {most}, a) SPACE\nINT(a, {most}) NEWLINE\n");
    let folder = package(LEGACY, &[("input_validators/v.ctd", &rules(22))]);
    assert_eq!(check(&folder.report("verify sum --strict", 0), "inputs").0, "passed");
    folder.write("sum/input_validators/v.ctd", rules(21));
    folder.judge("verify sum").exits(1).says("secret/1.in").says("22");
    folder.write("sum/input_validators/v.ctd", "INT(0, 9)\nINT(0,, 9)\n");
    folder.judge("verify sum").says("v.ctd:2");
}
