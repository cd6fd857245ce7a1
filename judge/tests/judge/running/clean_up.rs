//! Nothing outlives a run, or the judge. Every loop here also ends by itself.

use rustix::process::Signal;

use super::user::{Judged, READY, as_each_user, c, c_with, needs_containment, stop};

/// Leaves a child, and a grandchild that tries to leave the process group.
const LEAVE_CHILDREN: &str = "int ready[2]; pipe(ready);
    if (!fork()) { if (!fork()) setsid(); close(ready[1]); sleep(100); return 0; }
    close(ready[1]); read(ready[0], ready, 1);";

#[test]
fn children_and_daemons_end_with_the_run() {
    as_each_user(|user| {
        user.c_gets("AC", &c(LEAVE_CHILDREN), "--no-sandbox");
        user.assert_nothing_is_left();
        user.compile(&c(LEAVE_CHILDREN), "parent", &[]);
        user.gets("AC", "parent");
        user.assert_nothing_is_left();
    });
}

#[test]
fn a_few_threads_are_fine_and_a_loop_of_them_is_stopped() {
    let threads = |count: u32, then: &str| {
        let start = format!("pthread_t it; for (int n = 0; n < {count}; n++) pthread_create(&it, 0, rest, 0); {then}");
        c_with("void *rest(void *unused) { sleep(100); return 0; }", &start)
    };
    as_each_user(|user| {
        user.c_gets("AC", &threads(16, ""), "");
        user.c_gets("RE", &threads(700, "sleep(100);"), "--time-limit 20s").says("more than 512 threads");
        user.assert_nothing_is_left();
    });
}

#[test]
fn a_loop_of_forks_is_stopped() {
    let forks = c("for (int n = 0; n < 700; n++) if (!fork()) break; sleep(100);");
    as_each_user(|user| {
        user.compile(&forks, "forks", &[]);
        for program in ["forks", "forks --no-sandbox"] {
            user.gets("RE", &format!("{program} --time-limit 20s --memory-limit 4GiB")).says("more than 512");
            user.assert_nothing_is_left();
        }
    });
}

#[test]
fn a_source_file_cannot_fork_at_all() {
    needs_containment!();
    as_each_user(|user| drop(user.c_gets("AC", &c("for (int n = 0; n < 100; n++) if (fork() >= 0) return 1;"), "")));
}

#[test]
fn ctrl_c_sigterm_and_sigkill_leave_nothing() {
    as_each_user(|user| {
        user.write(
            "main.c",
            c(&format!("signal(SIGINT, SIG_IGN); signal(SIGTERM, SIG_IGN); {LEAVE_CHILDREN} {READY}")),
        );
        for (signal, code) in [(Signal::INT, Some(130)), (Signal::TERM, Some(130)), (Signal::KILL, None)] {
            for flags in ["", "--no-sandbox", "--output-file output.txt"] {
                let ran =
                    stop(user.start_until_ready(&format!("test main.c --time-limit 60s --json - {flags}")), signal);
                assert_eq!(ran.code, code, "{}", ran.text());
                assert!(code.is_none() || ran.field("verdict").is_null(), "{}", ran.text());
                user.assert_nothing_is_left();
            }
        }
    });
}

#[test]
fn a_judge_that_is_ended_during_a_build_leaves_nothing() {
    as_each_user(|user| {
        let compiler = user.compile(&c(READY), "slow", &[]);
        user.write("judge.toml", format!("version = 1\n[languages.c]\nbuild = [{compiler:?}]\n"));
        user.write("main.c", "");
        for signal in [Signal::INT, Signal::KILL] {
            stop(user.start_until_ready("test main.c --cases ."), signal);
            user.assert_nothing_is_left();
        }
    });
}
