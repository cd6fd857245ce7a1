//! Building, running and containing submissions, with real programs.
#![cfg(target_os = "linux")]

mod builds;
mod class;
mod clean_up;
mod commands;
mod containment;
mod debugging;
mod hints;
mod languages;
mod machines;
mod many;
mod precompiled;
mod preferences;
mod runtimes;
mod user;
mod verdicts;
