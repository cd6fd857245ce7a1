#![doc = include_str!("../README.md")]
#![allow(missing_docs, reason = "options are named after the flags, and the report's fields are in the manual")]

// docs/architecture.md has their order: each imports only from those before it.
#[warn(missing_docs)]
mod api;
mod base;
mod build;
mod check;
mod checktestdata;
mod explain;
mod model;
mod operations;
mod platform;
mod problem;
pub mod report;
mod sandbox;
mod search;
#[warn(missing_docs)]
pub mod session;

pub use self::api::{CaseReport, CheckReport, Counterexample, Problem, Stress, TestReport};
pub use self::base::error::{Error, ErrorKind, Result};
pub use self::model::{CheckResult, Verdict};
