#![doc = include_str!("../README.md")]

// Each module imports only from those before it. The hidden ones are there for the `judge` binary,
// and are not part of the library's promise: any release may change them.

#[doc(hidden)]
pub mod base;

#[doc(hidden)]
pub mod checktestdata;

#[doc(hidden)]
pub mod sandbox;

#[doc(hidden)]
pub mod build;

#[doc(hidden)]
pub mod context;

#[doc(hidden)]
pub mod model;

#[doc(hidden)]
pub mod event;

#[doc(hidden)]
pub mod store;

#[doc(hidden)]
pub mod formats;

#[doc(hidden)]
pub mod guess;

#[doc(hidden)]
pub mod check;

#[doc(hidden)]
pub mod suite;

#[doc(hidden)]
pub mod run;

#[doc(hidden)]
pub mod search;

mod edit;

mod mutants;

mod diagnose;

#[doc(hidden)]
pub mod stress;

#[doc(hidden)]
pub mod fix;

#[doc(hidden)]
pub mod generate;

#[doc(hidden)]
pub mod review;

#[doc(hidden)]
pub mod verify;

#[doc(hidden)]
pub mod export;

#[doc(hidden)]
pub mod doctor;

#[doc(hidden)]
pub mod wording;

mod api;

pub use gavel_generator::Edition;

pub use self::api::{CaseReport, CheckReport, Counterexample, Problem, Stress, TestReport};
pub use self::base::error::{Error, ErrorKind, Result};
pub use self::model::{CheckResult, Verdict};
