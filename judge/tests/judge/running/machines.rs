//! Other people's machines: older kernels and compilers, toolchains in odd places, and root in a container.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use super::user::{Judged, User, c, c_with, needs_containment};
use crate::support::{CONFIG, JUDGE, Ran, SUM, needs};

/// The judge as another program starts it.
fn under(user: &User, starter: &str, args: &str) -> Ran {
    let words = shlex::split(starter).unwrap();
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).arg(JUDGE).args(shlex::split(args).unwrap());
    Ran::of(command.current_dir(user.path("")).env("GAVEL_CACHE_DIR", user.path(".cache")).env("GAVEL_CONFIG", CONFIG))
}

#[test]
fn a_source_cannot_be_emptied_where_landlock_does_not_see_truncation() {
    needs_containment!();
    needs!("strace");
    let user = User::new();
    let source = c(&format!("open({0:?}, O_RDONLY | O_TRUNC); truncate({0:?}, 0);", user.path("main.c")));
    user.write("main.c", &source);
    // Linux 5.19 to 6.1 have version 2. The first two calls of each process ask for it.
    let strace =
        "strace -f -o /dev/null -e trace=landlock_create_ruleset -e inject=landlock_create_ruleset:retval=2:when=1..2";
    under(&user, &format!("{strace} env PATH="), "doctor").says("(version 2)").says("in force through seccomp");
    under(&user, strace, "test main.c --json -").has_verdict("AC");
    assert_eq!(user.read("main.c"), source);
}

#[test]
fn root_with_a_containers_capabilities_can_judge_in_a_users_folder() {
    needs_containment!();
    needs!("setpriv");
    let user = User::new();
    user.write("home/main.c", SUM);
    fs::set_permissions(user.path("home"), Permissions::from_mode(0o750)).unwrap();
    let is_root = std::os::unix::fs::chown(user.path("home"), Some(65534), Some(65534)).is_ok();
    let starter = if is_root { "setpriv --bounding-set -dac_read_search" } else { "setpriv --no-new-privs" };
    under(&user, starter, "test home/main.c --json -").has_verdict("AC");

    user.write("home/canary", "whole");
    user.write("home/main.c", c(&format!("if (creat({:?}, 0600) >= 0) return 1;", user.path("home/canary"))));
    under(&user, starter, "test home/main.c --json -").has_verdict("AC");
    assert_eq!(user.read("home/canary"), "whole");
}

#[test]
fn a_compiler_is_given_the_newest_standard_that_it_knows() {
    needs!("g++");
    let user = User::new();
    let old = format!(
        "#!/bin/sh\nfor flag; do case $flag in -std=gnu++2[0b3]) echo \"g++: error: unrecognized option '$flag'\" >&2; exit 1;; esac; done\nexec {} \"$@\"",
        which::which("g++").unwrap().display()
    );
    user.write("old/bin/g++", old);
    user.write(
        "main.cpp",
        "#include <cstdio>\nint main() { printf(\"%d\", 2 + (__cplusplus > 201703 && __cplusplus <= 202002)); }",
    );
    let path = format!("{}:{}", user.path("old/bin").display(), std::env::var("PATH").unwrap());
    Ran::of(user.command("test main.cpp --json -").env("PATH", path)).has_verdict("AC");
}

#[test]
fn the_users_search_paths_reach_the_compiler_and_the_program() {
    let user = User::new();
    user.write("include/my/all", "int three(void);");
    fs::create_dir(user.path("lib")).unwrap();
    user.compile("int three(void) { return 3; }", "lib/libthree.so", &["-shared", "-fPIC"]);
    user.write("judge.toml", "[languages.c]\nflags = ['-lthree']");
    user.write("src/main.c", c_with("#include <my/all>", "if (three() != 3) return 1;"));
    for flags in ["", "--no-sandbox"] {
        let mut command = user.command(&format!("test src/main.c --cases . --json - {flags}"));
        command.env("C_INCLUDE_PATH", user.path("include")).env("LIBRARY_PATH", user.path("lib"));
        Ran::of(command.env("LD_LIBRARY_PATH", user.path("lib"))).has_verdict("AC");
    }
}

#[test]
fn a_toolchain_of_homebrew_reads_the_packages_beside_it() {
    let user = User::new();
    user.write("brew/Cellar/numbers/1/three", "3");
    user.write(
        "brew/Cellar/tool/1/bin/tool",
        format!("#!/bin/sh\nread n <{:?}; echo $n", user.path("brew/Cellar/numbers/1/three")),
    );
    user.write(
        "judge.toml",
        format!("[languages.x]\nextensions = ['x']\nrun = [{:?}]", user.path("brew/Cellar/tool/1/bin/tool")),
    );
    user.write("main.x", "");
    user.write("cases/1.in", "");
    user.write("cases/1.ans", "3");
    user.gets("AC", "main.x --cases cases");
}

#[test]
fn doctor_runs_a_program_in_each_language_and_leaves_nothing() {
    let user = User::new();
    let rows = "[languages.good]\nextensions = ['g']\nrun = ['/bin/cat', '{source}']\nhello = 'hello'\n\
                [languages.bad]\nextensions = ['b']\nrun = ['/bin/cat', '/no/such/file']\nhello = 'hello'";
    user.write("judge.toml", rows);
    let said = Ran::of(user.command("doctor").env("PATH", "")).exits(0).stdout;
    let state = |title: &str| said.lines().find(|line| line.starts_with(&format!("  {title} "))).unwrap();
    assert!(state("good").contains("works") && state("bad").contains("FAILS"), "{said}");
    assert!(said.contains("/no/such/file"));
    assert!(
        !fs::read_dir(user.path("")).unwrap().any(|entry| entry
            .unwrap()
            .file_name()
            .to_string_lossy()
            .contains("doctor"))
    );
    user.assert_nothing_is_left();
}
