//! End-to-end tests, through the real binaries.

mod support;

mod bundled;
mod choosing;
mod config;
mod diagnosis;
mod reports;
mod saved_files;
mod shards;
mod snapshots;
mod stress;
mod warm;

mod checkers;

mod containment;

mod tools;
