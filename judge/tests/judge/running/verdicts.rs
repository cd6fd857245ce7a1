//! Each way in which a program can misbehave, and its one right verdict, for root and for others.

use rustix::process::{Resource, getrlimit};

use super::user::{Judged, User, as_each_user, c, c_with};
use crate::support::{Ran, SUM};

/// Each level keeps a hundred bytes or so, which no optimiser can take away.
const DESCEND: &str = "int descend(int depth) { volatile char frame[64]; frame[0] = 1; \
                       return depth ? descend(depth - 1) + frame[0] : 0; }";

/// Works until the whole process has used this much CPU time, however busy the machine is.
const WORK: &str = "void *work(void *ms) { while (clock() < (long)ms * (CLOCKS_PER_SEC / 1000)); return 0; }";

const MIB: f64 = 1024.0;

#[test]
fn the_stack_may_grow_to_the_memory_limit() {
    as_each_user(|user| {
        let ran = user.c_gets("AC", &c_with(DESCEND, "if (descend(1000000) != 1000000) return 1;"), "");
        assert!(ran.number("memory_kib") > 61.0 * MIB);
    });
}

#[test]
fn a_program_may_ask_for_the_largest_stack_itself() {
    let most = getrlimit(Resource::Stack).maximum.unwrap_or(u64::MAX);
    let ask = format!("if (setrlimit(RLIMIT_STACK, &(struct rlimit){{{most}u, {most}u}})) return 1;");
    as_each_user(|user| drop(user.c_gets("AC", &c(&ask), "")));
}

#[test]
fn a_stack_that_the_system_caps_is_a_warning() {
    let cap = "__attribute__((constructor)) void cap(void) { \
               setrlimit(RLIMIT_STACK, &(struct rlimit){8 << 20, 8 << 20}); }";
    as_each_user(|user| {
        user.write("main.c", SUM);
        Ran::of(&mut user.command_with_preloaded(cap, "test main.c")).exits(0).says("caps the stack at 8 MiB");
    });
}

#[test]
fn too_much_heap_static_array_or_stack_is_mle() {
    let touch = "for (long at = 0; at < 100 << 20; at += 4096) bytes[at] = 1;";
    as_each_user(|user| {
        for source in [
            c(&format!("volatile char *bytes = malloc(100 << 20); {touch}")),
            c_with("volatile char bytes[100 << 20];", touch),
            c_with(DESCEND, "descend(5000000);"),
        ] {
            let ran = user.c_gets("MLE", &source, "--memory-limit 32MiB").says("needed more than 32 MiB");
            assert!(ran.number("memory_kib") > 32.0 * MIB);
        }
    });
}

#[test]
fn memory_that_is_given_back_at_once_still_counts() {
    let peak = "munmap(mmap(0, 9 << 20, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0), 9 << 20);";
    as_each_user(|user| drop(user.c_gets("MLE", &c(peak), "--memory-limit 8MiB")));
}

#[test]
fn memory_that_is_only_reserved_does_not_count() {
    let reserve = "volatile char *more = malloc(1 << 30); more[0] = bytes[0] = 1;";
    as_each_user(|user| {
        drop(user.c_gets("AC", &c_with("volatile char bytes[1 << 30];", reserve), "--memory-limit 16"))
    });
}

#[test]
fn a_tiny_program_is_tiny_under_a_large_judge() {
    let hoard = "void *kept; __attribute__((constructor)) void hoard(void) { \
                 kept = memset(malloc(300 << 20), 1, 300 << 20); }";
    as_each_user(|user| {
        user.write("main.c", SUM);
        let ran = Ran::of(&mut user.command_with_preloaded(hoard, "test main.c --json -")).has_verdict("AC");
        // The floor is the spawner's own code, of which an unoptimised build has far more.
        let floor = if cfg!(debug_assertions) { 8.0 } else { 5.0 };
        assert!(ran.number("memory_kib") < floor * MIB, "{}", ran.text());
    });
}

#[test]
fn cpu_time_counts_in_every_thread_and_despite_a_clean_exit() {
    let threads = "pthread_t one, two; pthread_create(&one, 0, work, (void *)9000); \
                   pthread_create(&two, 0, work, (void *)9000); pthread_join(one, 0);";
    as_each_user(|user| {
        for body in ["work((void *)9000);", "work((void *)210);", threads] {
            let ran = user.c_gets("TLE", &c_with(WORK, body), "--time-limit 200ms").says("more than 200 ms of CPU");
            assert!((200.0..9000.0).contains(&ran.number("cpu_ms")));
            assert_ne!(ran.field("idle"), true);
        }
    });
}

#[test]
fn the_cpu_time_of_a_commands_children_counts() {
    as_each_user(|user| {
        user.compile(&c_with(WORK, "work((void *)150);"), "work", &[]);
        user.gets("TLE", "'cmd:./work >/dev/null; ./work' --time-limit 200ms");
    });
}

#[test]
fn a_sleeper_is_stopped_at_the_wall_limit_and_marked_idle() {
    as_each_user(|user| {
        let ran = user.c_gets("TLE", &c("sleep(100);"), "--time-limit 100ms").says("after 1.2 s").never_says("SIGKILL");
        assert_eq!(ran.field("idle"), true);
        assert!(ran.number("wall_ms") >= 1200.0);
    });
}

#[test]
fn a_run_near_the_limit_is_repeated_if_others_competed() {
    let body = r#"fputs("x", fopen(LOG, "a")); work((void *)330);"#;
    as_each_user(|user| {
        let source = c_with(WORK, &body.replace("LOG", &format!("{:?}", user.path("log"))));
        for (jobs, runs) in [(2, "xx"), (1, "x")] {
            user.write("log", "");
            let ran = user.c_gets("AC", &source, &format!("--time-limit 400ms --no-sandbox -j {jobs}"));
            assert_eq!((ran.field("borderline"), user.read("log").as_str()), (true.into(), runs));
        }
    });
}

#[test]
fn the_right_answer_does_not_excuse_a_bad_ending() {
    as_each_user(|user| {
        for (ending, words) in [
            ("abort();", "SIGABRT"),
            ("return 7;", "exited with code 7"),
            ("*(volatile int *)8 = 1;", "SIGSEGV"),
            ("raise(SIGKILL);", "SIGKILL"),
        ] {
            let source = c(&format!(r#"puts("3"); fflush(stdout); fprintf(stderr, "last %s", "words"); {ending}"#));
            user.c_gets("RE", &source, "").says(words).says("last words");
        }
    });
}

#[test]
fn a_flood_on_stdout_is_ole_even_if_the_program_ignores_errors() {
    let flood = r#"for (int line = 0; line < 9000000; line++) puts("again and again");"#;
    as_each_user(|user| {
        for source in [c(flood), c(&format!("signal(SIGXFSZ, SIG_IGN); {flood}"))] {
            user.c_gets("OLE", &source, "--output-limit 1MiB").says("printed more than 1 MiB").never_says("SIG");
        }
        user.c_gets("OLE", &c(flood), "--output-limit 1MiB --output-file output.txt");
        user.c_gets("AC", SUM, "--output-limit 2b");
        user.c_gets("OLE", SUM, "--output-limit 1b");
    });
}

/// The report on `source`, and the judge's own peak memory in KiB.
fn with_the_judges_peak(user: &User, source: &str) -> (Ran, f64) {
    let tell = r#"__attribute__((destructor)) void tell(void) {
        char line[200];
        for (FILE *status = fopen("/proc/self/status", "r"); fgets(line, sizeof line, status);)
            if (!strncmp(line, "VmHWM:", 6)) fprintf(stderr, "\n%ld", atol(line + 6));
    }"#;
    user.write("main.c", source);
    let ran = Ran::of(&mut user.command_with_preloaded(tell, "test main.c --time-limit 20s --json -"));
    let peak = ran.stderr.lines().last().unwrap().parse().unwrap();
    (ran, peak)
}

#[test]
fn the_judge_stays_small_under_37_mib_of_stdout_or_stderr() {
    let print = |stream: &str| {
        format!(
            r#"static char block[1 << 16]; memset(block, 'x', sizeof block); block[9] = '\n';
            for (int count = 0; count < 37 * 16; count++) fwrite(block, 1, sizeof block, {stream});"#
        )
    };
    as_each_user(|user| {
        let (_, usual) = with_the_judges_peak(user, &c(r#"puts("4");"#));

        let (wrong, peak) = with_the_judges_peak(user, &c(&print("stdout")));
        assert!(peak < usual + 8.0 * MIB && wrong.stdout.len() < 20_000, "{usual} KiB, then {peak} KiB");
        let kept = wrong.has_verdict("WA").says("line 1").field("evidence")["output_file"].clone();
        assert_eq!(user.path(kept.as_str().unwrap()).metadata().unwrap().len(), (37 << 20) + 2);

        let (noisy, peak) = with_the_judges_peak(user, &c(&(print("stderr") + r#"fputs("end", stderr); return 1;"#)));
        assert!(peak < usual + 8.0 * MIB && noisy.stdout.len() < 20_000, "{usual} KiB, then {peak} KiB");
        noisy.has_verdict("RE").says("xxxend");
        user.c_gets("AC", &c(&print("stderr")), "--time-limit 20s");
    });
}

#[test]
fn stray_bytes_and_escapes_are_compared_as_bytes_and_shown_escaped() {
    as_each_user(|user| {
        user.write("main.c", c(r#"puts("\xff\033[2J"); fputs("\033]0;title\a", stderr); return 0;"#));
        let ran = user.judge("test main.c --json report.json --junit report.xml").exits(1);
        for report in [ran.text(), user.read("report.json"), user.read("report.xml")] {
            assert!(report.contains("xff") && report.contains("x1b[2J"), "{report}");
            assert!(!report.contains(['\x1b', '\x07', '\u{fffd}']), "{report}");
        }
        user.write("1.ans", b"\xff\x1b[2J\n");
        user.gets("AC", "main.c --raw");
        user.write("1.ans", b"\xfe\x1b[2J\n");
        user.gets("WA", "main.c --raw");
    });
}

#[test]
fn white_space_alone_passes_as_tokens_and_is_named_otherwise() {
    as_each_user(|user| {
        user.write("1.ans", "1 2\n3\n");
        user.c_gets("AC", &c(r#"printf("1 2 \r\n");"#), "");
        user.gets("WA", "main.c --compare exact").says("white space");
        assert!(user.c_gets("AC", &c(r#"printf("1\n2\n");"#), "").field("notes")[0].is_string());
        user.gets("WA", "main.c --compare lines").says("white space");
    });
}

#[test]
fn nan_inf_and_hex_are_never_within_a_tolerance() {
    as_each_user(|user| {
        for (printed, verdict) in [("3.0000001", "AC"), ("nan", "WA"), ("inf", "WA"), ("0x3", "WA"), ("0x1.8p1", "WA")]
        {
            user.gets(verdict, &format!("'cmd:echo {printed}' --tolerance 1e9"));
        }
        user.write("1.ans", "nan\n");
        user.gets("AC", "'cmd:echo nan' --tolerance 1e9");
    });
}

#[test]
fn a_large_input_need_not_be_read() {
    as_each_user(|user| {
        user.write("1.in", "1 2\n".repeat(500_000));
        user.c_gets("AC", &c(""), "");
        user.c_gets("AC", &c("close(0); close(2); for (volatile int step = 0; step < 20000000; step++) {}"), "");
        user.c_gets("WA", &c("close(0); close(1);"), "");
    });
}

#[test]
fn a_program_that_does_not_compile_gets_the_compilers_words() {
    as_each_user(|user| {
        user.c_gets("CE", "int main(void) {\n  return missing;\n}\n", "").says("main.c:2:10").says("undeclared");
        user.c_gets("CE", "int absent(void); int main(void) { return absent(); }", "").says("absent");
    });
}

#[test]
fn a_judge_that_starts_with_sigchld_ignored_still_measures() {
    let ignore = "__attribute__((constructor)) void ignore(void) { signal(SIGCHLD, SIG_IGN); }";
    let user = User::new();
    Ran::of(&mut user.command_with_preloaded(ignore, "test 'cmd:exit 5' --json -")).has_verdict("RE").says("code 5");
}
