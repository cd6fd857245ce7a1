//! The commands of docs/shards.md.

use super::running::script_in;
use crate::support::{Folder, needs};

#[test]
fn the_gnu_parallel_recipe_gives_the_verdict_of_the_whole_suite() {
    needs!("parallel");
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/shards.md")).unwrap();
    let mut blocks = manual.split("```sh\n").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    let recipe = blocks.find(|block| block.starts_with("parallel")).unwrap();

    let config = "[problems.p]\nreference = 'echo.sh'\n";
    let folder = Folder::with(&[("judge.toml", config), ("echo.sh", "#!/bin/sh\nread n; echo $n\n")]);
    for number in 1..=9 {
        folder.write(&format!("cases/p/{number}.in"), format!("{number}\n"));
        folder.write(&format!("cases/p/{number}.ans"), format!("{}\n", number.min(8)));
    }
    script_in(&folder, &["sh"], recipe).exits(1).says("8 of 9 cases passed");
    assert_eq!(folder.read("junit.xml").matches("<testcase ").count(), 9);
}
