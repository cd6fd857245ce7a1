//! End-to-end tests, through the real binaries.

mod support;

mod borrowed;
mod bundled;
mod choosing;
mod class;
mod comparing;
mod config;
mod descriptions;
mod diagnosis;
mod documents;
mod fixing;
mod guessing;
mod guided;
mod layers;
mod library;
mod oracles;
mod other_systems;
mod own_files;
mod passed_over;
mod released;
mod reports;
mod repository;
mod robustness;
mod round;
mod saved_files;
mod shards;
mod snapshots;
mod stress;
mod stubs;
mod tests_in_file;
mod unsure;
mod warm;
mod when;
mod whole_problem;

mod bundling;
mod checkers;

mod running;

mod tools;
