//! The user's own configuration file, under a project's judge.toml.

use super::user::{Judged, User};
use crate::support::{Ran, needs};

const FILE: &str = "home/.config/gavel/config.toml";

fn at_home(user: &User, args: &str) -> Ran {
    Ran::of(user.command(args).env_remove("GAVEL_CONFIG").env_remove("XDG_CONFIG_HOME").env("HOME", user.path("home")))
}

#[test]
fn a_project_outranks_the_user_key_by_key_and_doctor_shows_both() {
    let user = User::new();
    user.write(FILE, "[languages.c]\nflags = ['-DMORE=1']\ninclude = ['~/library', 'beside']");
    user.write("home/library/one.h", "#define ONE 1");
    user.write("home/.config/gavel/beside/other.h", "#define OTHER 1");
    user.write("main.c", "#include <stdio.h>\n#include <one.h>\n#include \"other.h\"\nint main(void) { printf(\"%d\", ONE + OTHER + MORE); }");
    at_home(&user, "test main.c --json -").has_verdict("AC");

    user.write("judge.toml", "[languages.c]\nflags = ['-DMORE=5']");
    at_home(&user, "test main.c --json -").has_verdict("WA").says("got `7`");
    let mut doctor = user.command("doctor");
    let said = Ran::of(doctor.env("GAVEL_CONFIG", user.path(FILE)).env("HOME", user.path("home")).env("PATH", ""))
        .exits(0)
        .stdout;
    let (yours, project) = said.split_once("  yours ").unwrap().1.split_once("  judge.toml ").unwrap();
    assert!(yours.contains(FILE) && yours.contains("languages.c.include") && !yours.contains("flags"), "{said}");
    assert!(project.contains(r#"languages.c.flags = ["-DMORE=5"]"#), "{said}");
}

#[test]
fn a_mistake_in_it_is_pointed_at() {
    let user = User::new();
    for (text, words) in [
        ("\ntemplat = 'a.cpp'", "config.toml:2: unknown key `templat`. Did you mean `template`?"),
        ("template = 3", "config.toml:1: a template is a path"),
        ("precompile = 'much'", "config.toml:1: `much` is not a size"),
        ("[problems.a]", "belongs in a project's judge.toml"),
        ("[languages.cpp]\ninclude = ['~/gone']", "gone, which is no folder"),
    ] {
        user.write(FILE, text);
        at_home(&user, "test cmd:cat").exits(2).says(words);
    }
}

#[test]
fn cpp_that_lacks_the_atcoder_library_is_told_the_key_for_it() {
    needs!("g++");
    let user = User::new();
    user.write("home/ac-library/atcoder/all", "#include <cstdio>");
    user.write("a.cpp", "#include <atcoder/all>\nint main() { puts(\"3\"); }");
    let said = at_home(&user, "test a.cpp").exits(1).stdout;
    user.write(FILE, format!("precompile = false\n{}", &said[said.find("[languages.cpp]").unwrap()..]));
    at_home(&user, "test a.cpp").exits(0);
}
