//! Building, running and containing submissions, with real programs.
#![cfg(target_os = "linux")]

mod builds;
mod clean_up;
mod commands;
mod containment;
mod hints;
mod languages;
mod machines;
mod many;
mod runtimes;
mod user;
mod verdicts;
