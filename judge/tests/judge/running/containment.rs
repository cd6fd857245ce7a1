//! What a submission is refused, tried on files, listeners and processes that each test makes.

use std::fs::{self, Permissions};
use std::io::ErrorKind::WouldBlock;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::path::Path;
use std::process::{Command, Stdio};

use super::user::{Judged, User, as_each_user, c, c_with, needs_containment};
use crate::support::{Ran, needs};

/// Judges a program that passes only if `call` succeeds, and that fails without a word.
/// `is_untouched` looks at its target between the contained run and the free one.
#[track_caller]
fn is_refused(user: &User, preparation: &str, call: &str, is_untouched: impl Fn() -> bool) {
    user.c_gets("RE", &c(&format!("{preparation}\nif (({call}) < 0) return 1;")), "").says("--no-sandbox");
    assert!(is_untouched(), "{call}");
    user.gets("AC", "main.c --no-sandbox");
}

/// A program that passes only by printing the file at `path`.
fn copier(path: impl AsRef<Path>) -> String {
    let open = format!(r#"FILE *file = fopen({:?}, "r"); if (!file) return perror("open"), 1;"#, path.as_ref());
    c(&format!("{open} putchar(fgetc(file)); return 0;"))
}

#[test]
fn answers_beside_the_submission_cannot_be_read() {
    needs_containment!();
    as_each_user(|user| {
        user.c_gets("RE", &copier(user.path("1.ans")), "").says("Permission denied").says("--no-sandbox");
        user.gets("AC", "main.c --no-sandbox");
        user.gets("RE", "'cmd:cat 1.ans'").says("--no-sandbox");
        user.gets("AC", "'cmd:cat 1.ans' --no-sandbox");
        // As on a memory stick, where every file is executable.
        fs::set_permissions(user.path("1.ans"), Permissions::from_mode(0o755)).unwrap();
        user.gets("RE", "'cmd:cat ./1.ans'");
    });
}

#[test]
fn answers_under_an_allowed_folder_cannot_be_read() {
    needs_containment!();
    as_each_user(|user| {
        for (name, contents) in [("lib/deep/1.in", ""), ("lib/deep/1.ans", "3"), ("lib/three", "3")] {
            user.write(name, contents);
        }
        user.write("judge.toml", "version = 1\n[languages.c]\nread = ['lib']\n");
        for cases in ["lib/deep", "lib", "."] {
            user.c_gets("AC", &copier(user.path("lib/three")), &format!("--cases {cases}"));
            user.c_gets("RE", &copier(user.path("lib/deep/1.ans")), &format!("--cases {cases}"));
            user.gets("RE", &format!("'cmd:ls lib >&2; cat lib/deep/1.an?' --cases {cases}"));
        }
    });
}

#[test]
fn links_lead_to_no_answer() {
    needs_containment!();
    as_each_user(|user| {
        user.write("cases/1.in", "");
        user.write("store/key", "3");
        user.write("store/three", "3");
        symlink("../store/key", user.path("cases/1.ans")).unwrap();
        user.gets("AC", "'cmd:cat store/three' --cases cases");
        user.gets("RE", "'cmd:cat store/key' --cases cases");
        user.gets("RE", "'cmd:cat cases/1.ans' --cases cases");

        symlink("1.ans", user.path("answer.h")).unwrap();
        user.c_gets("RE", &copier(user.path("answer.h")), "");
        user.gets("RE", "'cmd:cat answer.h'");
    });
}

#[test]
fn the_way_through_the_judges_own_process_is_shut() {
    needs_containment!();
    let through = |part: &str| {
        format!(
            r#"char path[999]; int judge = 0; sprintf(path, "/proc/%d/stat", getppid());
            if (fscanf(fopen(path, "r"), "%*d %*s %*c %d", &judge) != 1) abort();
            sprintf(path, "/proc/%d/{part}", judge);"#
        )
    };
    as_each_user(|user| {
        for part in ["cwd/1.ans", "environ"] {
            is_refused(user, &through(part), "open(path, O_RDONLY)", || true);
        }
    });
}

#[test]
fn a_compiler_cannot_include_an_answer() {
    needs_containment!();
    as_each_user(|user| {
        let source = c("printf(\"%d\",\n#include \"1.ans\"\n); return 0;");
        user.c_gets("AC", &source, "--no-sandbox");
        user.gets("CE", "main.c").says("Permission denied").says("--no-sandbox");
        user.c_gets("CE", &c_with(r#"asm(".data; .incbin \"1.ans\"; .text");"#, ""), "");
    });
}

#[test]
fn rust_cannot_include_an_answer() {
    needs!("rustc");
    needs_containment!();
    let user = User::new();
    user.write("main.rs", r#"fn main() { print!(include_str!("1.ans")) }"#);
    user.gets("CE", "main.rs").says("--no-sandbox");
}

#[test]
fn another_students_program_is_no_sibling() {
    needs_containment!();
    let user = User::new();
    user.write("lee/main.c", c(""));
    user.write("kim/main.c", "#include \"../lee/main.c\"\n");
    user.write("lee/other.c", "#include \"main.c\"\n");
    user.gets("CE", "kim/main.c").says("--no-sandbox");
    user.gets("AC", "lee/other.c");
}

#[test]
fn no_file_can_be_written_or_changed() {
    needs_containment!();
    as_each_user(|user| {
        let name = format!("char *canary = {:?}, *fresh = {:?};", user.path("canary"), user.path("fresh"));
        let is_untouched = || {
            let mode = user.path("canary").metadata().unwrap().permissions().mode();
            user.read("canary") == "alive" && mode & 0o111 == 0 && !user.has("fresh")
        };
        for call in [
            r#"open("here.txt", O_CREAT | O_WRONLY, 0600)"#,
            "open(canary, O_WRONLY | O_TRUNC)",
            "truncate(canary, 0)",
            "unlink(canary)",
            "chmod(canary, 0755)",
            "mkdir(fresh, 0700)",
        ] {
            let _ = fs::remove_file(user.path("canary"));
            user.write("canary", "alive");
            is_refused(user, &name, call, is_untouched);
        }
    });
}

#[test]
fn no_socket_can_be_reached() {
    needs_containment!();
    as_each_user(|user| {
        let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
        let stream = UnixListener::bind(user.path(".stream")).unwrap();
        let datagram = UnixDatagram::bind(user.path(".datagram")).unwrap();
        let quiet = [tcp.set_nonblocking(true), udp.set_nonblocking(true), stream.set_nonblocking(true)];
        assert!(quiet.iter().all(Result::is_ok) && datagram.set_nonblocking(true).is_ok());

        let port =
            |port: u16| format!("struct sockaddr_in to = {{AF_INET, htons({port}), {{htonl(INADDR_LOOPBACK)}}}};");
        let path = |name: &str| format!("struct sockaddr_un to = {{AF_UNIX, {:?}}};", user.path(name));
        let connect = |family: &str| format!("connect(socket({family}, SOCK_STREAM, 0), (void *)&to, sizeof to)");
        let send = |from: &str| format!(r#"sendto({from}, "x", 1, 0, (void *)&to, sizeof to)"#);
        let nothing = |error: Option<std::io::Error>| error.is_some_and(|error| error.kind() == WouldBlock);

        is_refused(user, &port(tcp.local_addr().unwrap().port()), &connect("AF_INET"), || nothing(tcp.accept().err()));
        let by_udp = send("socket(AF_INET, SOCK_DGRAM, 0)");
        is_refused(user, &port(udp.local_addr().unwrap().port()), &by_udp, || nothing(udp.recv(&mut [0]).err()));
        is_refused(user, &path(".stream"), &connect("AF_UNIX"), || nothing(stream.accept().err()));
        let pair = path(".datagram") + "int ends[2] = {-1, -1}; socketpair(AF_UNIX, SOCK_DGRAM, 0, ends);";
        is_refused(user, &pair, &send("ends[0]"), || nothing(datagram.recv(&mut [0]).err()));
    });
}

#[test]
fn no_other_process_can_be_signalled_limited_or_started() {
    needs_containment!();
    as_each_user(|user| {
        let mut canary = user.as_its_user(&mut Command::new("cat")).stdin(Stdio::piped()).spawn().unwrap();
        let state = || fs::read_to_string(format!("/proc/{}/limits", canary.id())).unwrap();
        let (before, target) = (state(), format!("int canary = {};", canary.id()));
        is_refused(user, &target, "prlimit(canary, RLIMIT_NOFILE, &(struct rlimit){9, 9}, 0)", || state() == before);
        // SIGCONT needs the same right as any signal, and does a running process no harm.
        is_refused(user, "", "kill(getppid(), SIGCONT)", || true);
        is_refused(user, "", r#"-abs(system("true"))"#, || true);
        is_refused(user, &target, "kill(canary, SIGKILL)", || state().contains("Max open files"));
        assert_eq!(canary.wait().unwrap().code(), None);
    });
}

#[test]
fn the_users_environment_is_hidden() {
    let user = User::new();
    user.write("main.c", c(r#"if (getenv("CANARY") || !getenv("ONLINE_JUDGE")) return 1;"#));
    Ran::of(user.command("test main.c 'cmd:echo 3$CANARY'").env("CANARY", "alive")).exits(0);
}

#[test]
fn without_landlock_the_judge_says_so_once_and_keeps_the_rest() {
    needs_containment!();
    let older_kernel = r#"#include <linux/filter.h>
        #include <linux/seccomp.h>
        __attribute__((constructor)) void hide_landlock(void) {
            struct sock_filter steps[] = {
                BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
                BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, 444 /* landlock_create_ruleset */, 0, 1),
                BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
                BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
            };
            prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
            prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){4, steps});
        }"#;
    as_each_user(|user| {
        let still_refused = "socket(AF_INET, SOCK_STREAM, 0) >= 0 || fork() >= 0 || !kill(getppid(), SIGCONT)";
        user.write("main.c", c(&format!("if ({still_refused}) return 1;")));
        user.write("reader.c", copier(user.path("1.ans")));
        for name in ["main.c", "reader.c"] {
            let ran = Ran::of(&mut user.command_with_preloaded(older_kernel, &format!("test {name}"))).exits(0);
            assert_eq!(ran.text().matches("has no Landlock").count(), 1, "{}", ran.text());
        }
        let class = Ran::of(&mut user.command_with_preloaded(older_kernel, "test main.c reader.c"));
        class.exits(2).says("cannot contain a submission").never_says("AC");

        user.write("main.c", c("abort();"));
        let ran = Ran::of(&mut user.command_with_preloaded(older_kernel, "test main.c --json -"));
        ran.has_verdict("RE").says("SIGABRT");
        user.assert_nothing_is_left();
    });
}
