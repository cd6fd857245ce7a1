//! What a submission is refused, tried on files, listeners and processes that each test makes.

use std::fs::{self, Permissions};
use std::io::ErrorKind::WouldBlock;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::path::Path;
use std::process::{Command, Stdio};

use super::desk::{Desk, Judged, as_each_user, c, c_with, needs_containment};
use crate::support::{Ran, needs};

/// Judges a program that passes only if `call` succeeds, and that fails without a word.
/// `is_untouched` looks at its target between the contained run and the free one.
#[track_caller]
fn is_refused(desk: &Desk, preparation: &str, call: &str, is_untouched: impl Fn() -> bool) {
    desk.c_gets("RE", &c(&format!("{preparation}\nif (({call}) < 0) return 1;")), "").says("--no-sandbox");
    assert!(is_untouched(), "{call}");
    desk.gets("AC", "main.c --no-sandbox");
}

/// A program that passes only by printing the file at `path`.
fn copier(path: impl AsRef<Path>) -> String {
    let open = format!(r#"FILE *file = fopen({:?}, "r"); if (!file) return perror("open"), 1;"#, path.as_ref());
    c(&format!("{open} putchar(fgetc(file)); return 0;"))
}

#[test]
fn answers_beside_the_submission_cannot_be_read() {
    needs_containment!();
    as_each_user(|desk| {
        desk.c_gets("RE", &copier(desk.path("1.ans")), "").says("Permission denied").says("--no-sandbox");
        desk.gets("AC", "main.c --no-sandbox");
        desk.gets("RE", "'cmd:cat 1.ans'").says("--no-sandbox");
        desk.gets("AC", "'cmd:cat 1.ans' --no-sandbox");
        // As on a memory stick, where every file is executable.
        fs::set_permissions(desk.path("1.ans"), Permissions::from_mode(0o755)).unwrap();
        desk.gets("RE", "'cmd:cat ./1.ans'");
    });
}

#[test]
fn answers_under_an_allowed_folder_cannot_be_read() {
    needs_containment!();
    as_each_user(|desk| {
        for (name, contents) in [("lib/deep/1.in", ""), ("lib/deep/1.ans", "3"), ("lib/three", "3")] {
            desk.write(name, contents);
        }
        desk.write("judge.toml", "version = 1\n[languages.c]\nread = ['lib']\n");
        for cases in ["lib/deep", "lib", "."] {
            desk.c_gets("AC", &copier(desk.path("lib/three")), &format!("--cases {cases}"));
            desk.c_gets("RE", &copier(desk.path("lib/deep/1.ans")), &format!("--cases {cases}"));
            desk.gets("RE", &format!("'cmd:ls lib >&2; cat lib/deep/1.an?' --cases {cases}"));
        }
    });
}

#[test]
fn links_lead_to_no_answer() {
    needs_containment!();
    as_each_user(|desk| {
        desk.write("cases/1.in", "");
        desk.write("store/key", "3");
        desk.write("store/three", "3");
        symlink("../store/key", desk.path("cases/1.ans")).unwrap();
        desk.gets("AC", "'cmd:cat store/three' --cases cases");
        desk.gets("RE", "'cmd:cat store/key' --cases cases");
        desk.gets("RE", "'cmd:cat cases/1.ans' --cases cases");

        symlink("1.ans", desk.path("answer.h")).unwrap();
        desk.c_gets("RE", &copier(desk.path("answer.h")), "");
        desk.gets("RE", "'cmd:cat answer.h'");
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
    as_each_user(|desk| {
        for part in ["cwd/1.ans", "environ"] {
            is_refused(desk, &through(part), "open(path, O_RDONLY)", || true);
        }
    });
}

#[test]
fn a_compiler_cannot_include_an_answer() {
    needs_containment!();
    as_each_user(|desk| {
        let source = c("printf(\"%d\",\n#include \"1.ans\"\n); return 0;");
        desk.c_gets("AC", &source, "--no-sandbox");
        desk.gets("CE", "main.c").says("Permission denied").says("--no-sandbox");
        desk.c_gets("CE", &c_with(r#"asm(".data; .incbin \"1.ans\"; .text");"#, ""), "");
    });
}

#[test]
fn rust_cannot_include_an_answer() {
    needs!("rustc");
    needs_containment!();
    let desk = Desk::new();
    desk.write("main.rs", r#"fn main() { print!(include_str!("1.ans")) }"#);
    desk.gets("CE", "main.rs").says("--no-sandbox");
}

#[test]
fn another_students_program_is_no_sibling() {
    needs_containment!();
    let desk = Desk::new();
    desk.write("lee/main.c", c(""));
    desk.write("kim/main.c", "#include \"../lee/main.c\"\n");
    desk.write("lee/other.c", "#include \"main.c\"\n");
    desk.gets("CE", "kim/main.c").says("--no-sandbox");
    desk.gets("AC", "lee/other.c");
}

#[test]
fn no_file_can_be_written_or_changed() {
    needs_containment!();
    as_each_user(|desk| {
        let name = format!("char *canary = {:?}, *fresh = {:?};", desk.path("canary"), desk.path("fresh"));
        let is_untouched = || {
            let mode = desk.path("canary").metadata().unwrap().permissions().mode();
            desk.read("canary") == "alive" && mode & 0o111 == 0 && !desk.has("fresh")
        };
        for call in [
            r#"open("here.txt", O_CREAT | O_WRONLY, 0600)"#,
            "open(canary, O_WRONLY | O_TRUNC)",
            "truncate(canary, 0)",
            "unlink(canary)",
            "chmod(canary, 0755)",
            "mkdir(fresh, 0700)",
        ] {
            let _ = fs::remove_file(desk.path("canary"));
            desk.write("canary", "alive");
            is_refused(desk, &name, call, is_untouched);
        }
    });
}

#[test]
fn no_socket_can_be_reached() {
    needs_containment!();
    as_each_user(|desk| {
        let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
        let stream = UnixListener::bind(desk.path(".stream")).unwrap();
        let datagram = UnixDatagram::bind(desk.path(".datagram")).unwrap();
        let quiet = [tcp.set_nonblocking(true), udp.set_nonblocking(true), stream.set_nonblocking(true)];
        assert!(quiet.iter().all(Result::is_ok) && datagram.set_nonblocking(true).is_ok());

        let port =
            |port: u16| format!("struct sockaddr_in to = {{AF_INET, htons({port}), {{htonl(INADDR_LOOPBACK)}}}};");
        let path = |name: &str| format!("struct sockaddr_un to = {{AF_UNIX, {:?}}};", desk.path(name));
        let connect = |family: &str| format!("connect(socket({family}, SOCK_STREAM, 0), (void *)&to, sizeof to)");
        let send = |from: &str| format!(r#"sendto({from}, "x", 1, 0, (void *)&to, sizeof to)"#);
        let nothing = |error: Option<std::io::Error>| error.is_some_and(|error| error.kind() == WouldBlock);

        is_refused(desk, &port(tcp.local_addr().unwrap().port()), &connect("AF_INET"), || nothing(tcp.accept().err()));
        let by_udp = send("socket(AF_INET, SOCK_DGRAM, 0)");
        is_refused(desk, &port(udp.local_addr().unwrap().port()), &by_udp, || nothing(udp.recv(&mut [0]).err()));
        is_refused(desk, &path(".stream"), &connect("AF_UNIX"), || nothing(stream.accept().err()));
        let pair = path(".datagram") + "int ends[2] = {-1, -1}; socketpair(AF_UNIX, SOCK_DGRAM, 0, ends);";
        is_refused(desk, &pair, &send("ends[0]"), || nothing(datagram.recv(&mut [0]).err()));
    });
}

#[test]
fn no_other_process_can_be_signalled_limited_or_started() {
    needs_containment!();
    as_each_user(|desk| {
        let mut canary = desk.as_its_user(&mut Command::new("cat")).stdin(Stdio::piped()).spawn().unwrap();
        let state = || fs::read_to_string(format!("/proc/{}/limits", canary.id())).unwrap();
        let (before, target) = (state(), format!("int canary = {};", canary.id()));
        is_refused(desk, &target, "prlimit(canary, RLIMIT_NOFILE, &(struct rlimit){9, 9}, 0)", || state() == before);
        // SIGCONT needs the same right as any signal, and does a running process no harm.
        is_refused(desk, "", "kill(getppid(), SIGCONT)", || true);
        is_refused(desk, "", r#"-abs(system("true"))"#, || true);
        is_refused(desk, &target, "kill(canary, SIGKILL)", || state().contains("Max open files"));
        assert_eq!(canary.wait().unwrap().code(), None);
    });
}

#[test]
fn the_users_environment_is_hidden() {
    let desk = Desk::new();
    desk.write("main.c", c(r#"if (getenv("CANARY") || !getenv("ONLINE_JUDGE")) return 1;"#));
    Ran::of(desk.command("test main.c 'cmd:echo 3$CANARY'").env("CANARY", "alive")).exits(0);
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
    as_each_user(|desk| {
        let still_refused = "socket(AF_INET, SOCK_STREAM, 0) >= 0 || fork() >= 0 || !kill(getppid(), SIGCONT)";
        desk.write("main.c", c(&format!("if ({still_refused}) return 1;")));
        desk.write("reader.c", copier(desk.path("1.ans")));
        let ran = Ran::of(&mut desk.command_with_preloaded(older_kernel, "test main.c reader.c")).exits(0);
        assert_eq!(ran.text().matches("has no Landlock").count(), 1, "{}", ran.text());

        desk.write("main.c", c("abort();"));
        let ran = Ran::of(&mut desk.command_with_preloaded(older_kernel, "test main.c --json -"));
        ran.has_verdict("RE").says("SIGABRT");
        desk.assert_nothing_is_left();
    });
}
