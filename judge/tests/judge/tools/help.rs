//! The help and the completion scripts.

use super::running::script_in;
use crate::support::{Folder, needs};

/// What a shell prints for a script.
fn in_shell(shell: &[&str], script: &str) -> String {
    script_in(&Folder::with(&[("mine.py", "")]), shell, script).exits(0).stdout
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn bash_completes_commands_flags_and_values() {
    needs!("bash");
    let script = r#"
        eval "$(judge completions bash)"
        offer() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _judge judge "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"; }
        offer judge str; offer judge test --wa; offer judge test --compare ex; offer judge stress --reference mi"#;
    assert_eq!(in_shell(&["bash", "--norc"], script), "stress\n--watch\nexact\nmine.py\n");
}

#[test]
fn fish_completes_commands_flags_and_values() {
    needs!("fish");
    let script = "judge completions fish | source
        for line in str 'test --wa' 'test --compare ex' 'stress mi'; complete -C \"judge $line\" | cut -f1; end";
    assert_eq!(in_shell(&["fish", "--no-config"], script), "stress\n--watch\nexact\nmine.py\n");
}

#[test]
fn zsh_loads_its_script() {
    needs!("zsh");
    let script = r#"autoload compinit; compinit -uD; eval "$(judge completions zsh)"; echo $_comps[judge]"#;
    assert_eq!(in_shell(&["zsh", "-f"], script), "_judge\n");
}

#[test]
fn every_example_in_the_help_is_a_call_that_the_judge_takes() {
    let folder = Folder::new();
    let overview = folder.judge("--help").exits(0).stdout;
    let listed = overview.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands = listed.filter_map(|line| line.split(' ').nth(2)).filter(|name| !["", "help"].contains(name));
    let pages: Vec<String> = commands.map(|name| folder.judge(&format!("{name} --help")).exits(0).stdout).collect();
    let lines = pages.iter().flat_map(|page| page.lines()).filter(|line| line.starts_with("  judge "));
    let examples: Vec<&str> = lines.flat_map(|line| line.trim().split("  ").next().unwrap().split(" && ")).collect();
    assert!(examples.len() > 15);
    for example in examples {
        // Flags are read in order, so an unknown one is refused before this one.
        folder.judge(&format!("{} --help", example.strip_prefix("judge ").unwrap())).exits(0);
    }
}

#[test]
fn stress_takes_fail_fast() {
    needs!("sh");
    let folder = Folder::new();
    folder.judge("stress cmd:true -p hanoi-count --fail-fast --no-shrink").exits(1).says("WA");
}
