//! Interactive runs: each rule of precedence in docs/checkers.md, the racy ones many times over.

use super::{check, each, script};
use crate::support::{Folder, needs};

const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/guess");
const REPEATS: usize = if cfg!(windows) { 20 } else { 200 };

/// Either side of an interaction. Its first argument is a list of steps: `t` thinks for a while, and `z`
/// waits until stdin is closed.
const ACTOR: &str = r#"#include <stdio.h>
#include <time.h>
#include <unistd.h>
#ifdef _WIN32
#include <windows.h>
#define AWAIT_CLOSING while (PeekNamedPipe(GetStdHandle(STD_INPUT_HANDLE), 0, 0, 0, 0, 0)) Sleep(1)
#define CRASH TerminateProcess(GetCurrentProcess(), STATUS_ACCESS_VIOLATION)
#else
#include <poll.h>
#include <signal.h>
#define AWAIT_CLOSING poll(&(struct pollfd){0}, 1, -1)
#define CRASH raise(SIGKILL)
#endif
int main(int argc, char **argv) {
    char line[99];
    for (char *step = argv[1]; *step; step++) {
        fflush(stdout);
        switch (*step) {
        case 'w': puts("word"); break;
        case 'r': if (!fgets(line, sizeof line, stdin)) return 1; break;
        case 'R': while (fgets(line, sizeof line, stdin)) {} break;
        case 'W': for (;;) puts("word");
        case 'm': for (int i = 0; i < 100000; i++) puts("word"); break;
        case 'e': while (fgets(line, sizeof line, stdin)) puts(line); break;
        case 'c': close(1); break;
        case 'z': AWAIT_CLOSING; break;
        case 't': while (clock() < CLOCKS_PER_SEC / 2) {} break;
        case 's': for (volatile int spin = 1; spin;) {} break;
        case 'k': CRASH; break;
        default: return *step - '0';
        }
    }
}
"#;

/// Judges a submission against an interactor on `cases` cases, all of which must get `verdict`.
#[track_caller]
fn duel(submission: &str, interactor: &str, cases: usize, flags: &str, verdict: &str) {
    let config = format!(
        r#"[problems.duel]
        folder = "cases"
        reference = {{ file = "actor.c", args = ["{submission}"] }}
        interactor = {{ file = "actor.c", args = ["{interactor}"] }}"#
    );
    let folder = Folder::with(&[("judge.toml", &config), ("actor.c", ACTOR)]);
    (0..cases).for_each(|case| folder.write(&format!("cases/{case}.in"), "\n"));
    let report = folder.judge(&format!("test {flags} --json -")).json();
    assert_eq!(each(&report, "verdict"), vec![verdict; cases], "{submission} against {interactor}");
}

#[test]
fn an_interactor_that_rejects_wins_over_the_crash_that_follows() {
    duel("wrk", "rw1", REPEATS, "", "WA");
    duel("wr", "r1", REPEATS, "", "WA");
}

#[test]
fn an_interactor_that_rejects_wins_even_if_the_crash_comes_first() {
    duel("wk", "r1", REPEATS, "", "WA");
    duel("wk", "tr1", 1, "", "WA");
}

#[test]
fn an_interactor_that_rejects_ends_a_spin_or_a_flood_at_once() {
    duel("ws", "r1", REPEATS, "--time-limit 10s", "WA");
    duel("W", "r1", REPEATS, "--output-limit 1k", "WA");
}

#[test]
fn a_crash_wins_over_the_rejection_that_it_causes() {
    duel("k", "r0", 40, "-j 20", "RE");
    duel("wk", "rrk", 1, "", "RE");
}

#[test]
fn a_submission_that_ends_well_too_early_is_wrong() {
    duel("0", "r0", REPEATS, "", "WA");
}

#[test]
fn an_accepted_submission_still_has_to_end_well() {
    duel("wrk", "rw0", REPEATS, "", "RE");
    duel("wrs", "rw0", 1, "--time-limit 100ms", "TLE");
}

#[test]
fn neither_side_is_hurt_by_writing_to_one_that_has_gone() {
    duel("w0", "rm0", 20, "", "AC");
    duel("wm0", "r0", 20, "", "AC");
    duel("w0", "rw0", REPEATS, "", "AC");
}

#[test]
fn closing_stdout_does_not_hide_how_a_submission_ends() {
    duel("czk", "r0", 1, "", "RE");
    duel("cs", "r0", 1, "--time-limit 500ms", "TLE");
    duel("cz0", "r0", 1, "", "WA");
}

#[test]
fn a_submission_that_writes_for_ever_or_never_reads_gets_its_own_verdict() {
    duel("W", "R1", 2, "--output-limit 1MiB", "OLE");
    duel("W", "e1", 1, "--time-limit 200ms", "TLE");
}

#[test]
fn an_interactor_whose_replies_are_never_read_still_gets_to_reject() {
    duel("W", "mmmmr1", 2, "", "WA");
    duel("W", "e0", 1, "--output-limit 1GiB --time-limit 60s", "OLE");
}

#[test]
fn a_deadlock_is_the_submission_s_time_limit() {
    duel("r", "r0", 1, "--time-limit 50ms", "TLE");
}

#[test]
fn an_interactor_that_fails_by_itself_is_a_jury_error() {
    duel("wr", "rk", REPEATS, "", "JE");
    duel("ws", "r3", 2, "--time-limit 10s", "JE");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn an_interactor_that_hangs_is_a_jury_error_although_the_submission_waits_too() {
    let yaml = "validation: custom interactive\nlimits: {validation_time: 0.1}\n";
    let folder = super::package(yaml, &[("output_validators/hangs.sh", &script("sleep 30"))]);
    folder.judge("test adds --cases sum --time-limit 10ms --filter sample").exits(3).says("the interactor");
}

#[test]
fn each_convention_has_its_interactors() {
    needs!("sh");
    let folder = Folder::with(&[("cases/1.in", "20 22\n"), ("cases/1.ans", "42\n"), ("adds", super::ADDS)]);
    folder.write("zero", script("read a b; echo 0"));
    for (protocol, body) in [
        ("testlib", "read a <$1; echo $a; read sum; read b <$3; [ $sum = $b ]"),
        ("kattis", "read a <$1; echo $a; read sum; read b <$2; [ $sum = $b ] && exit 42; exit 43"),
        #[cfg(unix)]
        ("cms", "cat >$2; read sum <$1; [ $sum = 42 ] && echo 1 || echo 0"),
    ] {
        folder.write("interactor", script(body));
        let flags = format!("--cases cases --interactor interactor --protocol {protocol}");
        folder.judge(&format!("test adds {flags}")).exits(0);
        folder.judge(&format!("test zero {flags}")).exits(1).says("< 20 22").says("> 0");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs a FIFO")]
fn a_cms_manager_ends_the_input_by_closing_its_pipe_or_by_ending() {
    let folder = Folder::with(&[("cases/1.in", "a\nb\n"), ("cases/2.in", "c\nd\n"), ("counts", &script("wc -l"))]);
    for manager in ["cat >$2; read lines <$1; echo $((lines == 2))", "echo 1"] {
        folder.write("manager", script(manager));
        folder.judge("test counts --cases cases --interactor manager --protocol cms -j1").exits(0);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn a_flood_hides_nothing_of_the_exchange_before_it() {
    let floods = script("echo hello; read reply; seq 500");
    let folder = Folder::with(&[("cases/1.in", "\n"), ("floods", &floods)]);
    folder.write("interactor", script("read word; echo welcome; cat >/dev/null; exit 1"));
    let ran = folder.judge("test floods --cases cases --interactor interactor").exits(1);
    ran.says("> hello").says("< welcome").says("> 4\n").says("... 492 more lines").says("> 497");
}

#[test]
fn a_checker_reads_what_a_testlib_interactor_wrote() {
    needs!("sh");
    let folder = Folder::with(&[("cases/1.in", "20 22\n"), ("cases/1.ans", "42\n"), ("adds", super::ADDS)]);
    folder.write("interactor", script("read a <$1; echo $a; read sum; echo $sum >$2"));
    folder.write("checker", script("read a <$2; read b <$3; [ \"$a\" = \"$b\" ]"));
    let command = "test adds --cases cases --interactor interactor --checker checker";
    folder.judge(command).exits(0);
    folder.write("cases/1.ans", "43\n");
    folder.judge(command).exits(1);
}

#[test]
fn part_of_the_score_does_not_excuse_a_crash() {
    needs!("sh");
    let folder = Folder::with(&[("cases/1.in", "\n"), ("crashes", &script("echo hi; read end; exit 5"))]);
    folder.write("interactor", script("read word; echo points 0.5 >&2; exit 7"));
    assert_eq!(each(&folder.report("test crashes --cases cases --interactor interactor", 1), "verdict"), ["RE"]);
}

#[test]
fn the_guessing_game_is_sound() {
    let report = Folder::new().report(&format!("verify {EXAMPLE}"), 0);
    for name in ["inputs", "bounds", "submissions", "time limit", "strength"] {
        assert_eq!(check(&report, name), ("passed", String::new()), "{name}");
    }
}

#[test]
fn stress_finds_and_shrinks_a_lost_game() {
    let (folder, flags) = (Folder::new(), "--fresh --seed 1 --count 200");
    let report = folder.report(&format!("stress {EXAMPLE}/submissions/wrong_answer/counts-up.c {flags}"), 1);
    let found = &report["runs"][0]["counterexample"];
    // Twenty guesses from 1 upwards find anything up to 20.
    assert_eq!(found["input"], "21 21\n");
    assert!(found["result"]["evidence"]["exchange"].as_str().unwrap().contains("> 20\n< higher"));
    folder.judge(&format!("stress {EXAMPLE}/submissions/accepted/halving.c {flags}")).exits(0);
}
