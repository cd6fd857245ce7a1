//! What the README and docs/ show is what happens.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{CONFIG, Folder, JUDGE, Ran, needs, repository};

/// The contents of a page's fenced blocks of one kind.
fn blocks(page: &str, kind: &str) -> Vec<String> {
    let text = fs::read_to_string(repository(page)).unwrap();
    let blocks: Vec<String> =
        text.split(&format!("```{kind}\n")).skip(1).map(|rest| rest.split("```").next().unwrap().to_owned()).collect();
    assert!(!blocks.is_empty(), "{page} has no {kind} block");
    blocks
}

/// Runs a page's `console` blocks in a copy of the examples. Each line that is shown has to be
/// printed, in order; `...` stands for the rest of a line, and counts that depend on speed may differ.
fn replay(page: &str) {
    let folder = Folder::new();
    assert!(
        Command::new("cp")
            .arg("-R")
            .args(["examples", "cases"].map(repository))
            .arg(folder.path(""))
            .status()
            .unwrap()
            .success()
    );
    let path = format!("{}:{}", Path::new(JUDGE).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let steady = |line: &str| {
        if line.contains("inputs compared") || line.contains("shrunk from") {
            line.replace(char::is_numeric, "")
        } else {
            line.to_owned()
        }
    };
    let config = fs::read_to_string(CONFIG).unwrap();
    let shows_edit = blocks(page, "console").concat().contains("With this edit");
    folder.write(".config.toml", config.replace("fix = false", &format!("fix = {shows_edit}")));
    let mut here = folder.path("");
    for step in format!("\n{}", blocks(page, "console").concat()).split("\n$ ").skip(1) {
        let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
        if let Some(subfolder) = command.strip_prefix("cd ") {
            here.push(subfolder);
            continue;
        }
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &format!("exec 2>&1; {command}")])
            .current_dir(&here)
            .env("PATH", &path)
            .env("GAVEL_CACHE_DIR", folder.path(".cache"));
        shell.env("GAVEL_CONFIG", folder.path(".config.toml")).env_remove("GITHUB_ACTIONS");
        // Cargo sets this, and a pass under a search path is not remembered.
        let ran = Ran::of(shell.env_remove("LD_LIBRARY_PATH"));
        assert!(matches!(ran.code, Some(0 | 1 | 4)), "{command}\n{}", ran.text());
        let mut printed = ran.stdout.lines().map(steady);
        for line in shown.lines().map(steady) {
            let is_printed =
                printed.any(|own| line.strip_suffix("...").map_or(own == line, |start| own.starts_with(start)));
            assert!(is_printed, "{page} shows `{line}`, but `{command}` prints:\n{}", ran.text());
        }
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn the_readme_shows_a_real_counterexample() {
    needs!("python3");
    replay("README.md");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn the_guide_to_a_round_runs_as_written() {
    needs!("python3", "g++");
    replay("docs/guides/round.md");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn the_guide_to_a_wrong_answer_runs_as_written() {
    needs!("python3", "g++");
    replay("docs/guides/wrong-answer.md");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn the_guides_to_a_class_and_to_setting_run_as_written() {
    needs!("python3", "gcc");
    replay("docs/guides/class.md");
    replay("docs/guides/setting.md");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn the_guide_to_ci_runs_as_written() {
    needs!("python3", "gcc", "g++");
    replay("docs/guides/ci.md");
}

#[test]
fn every_link_leads_to_a_page_and_a_heading() {
    let pages = walkdir::WalkDir::new(repository("docs")).into_iter().map(|entry| entry.unwrap().into_path());
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "")
    };
    for page in pages
        .filter(|page| page.extension() == Some("md".as_ref()))
        .chain(["README.md", "CHANGELOG.md"].map(repository))
    {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://") && !link.starts_with('[')) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = |text: String| text.lines().any(|line| line.starts_with('#') && anchor(line) == heading);
            let is_there = target.exists() && (heading.is_empty() || fs::read_to_string(target).is_ok_and(has_heading));
            assert!(is_there, "{} links to {link}", page.display());
        }
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn the_page_on_stress_runs_as_written() {
    needs!("python3", "g++");
    replay("docs/stress.md");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn the_page_on_fixing_runs_as_written() {
    needs!("python3");
    replay("docs/fixing.md");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn the_page_on_guessing_runs_as_written() {
    needs!("python3", "g++");
    replay("docs/guessing.md");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix tools")]
fn the_pages_on_scoring_and_exporting_run_as_written() {
    needs!("python3", "gcc");
    replay("docs/scoring.md");
    replay("docs/export.md");
}

#[test]
#[cfg_attr(windows, ignore = "needs a home folder of its own")]
fn the_example_of_a_users_configuration_loads() {
    let folder = Folder::with(&[("config.toml", &blocks("docs/workflow.md", "toml")[0]), ("ac-library/all", "")]);
    Ran::of(folder.command("list").env("GAVEL_CONFIG", "config.toml").env("HOME", folder.path(""))).exits(0);
}

#[test]
fn the_examples_of_judge_toml_load() {
    for example in blocks("docs/judge-toml.md", "toml") {
        Folder::with(&[("judge.toml", &example)]).judge("list").exits(0).says("judge.toml");
    }
}
