//! End-to-end tests, through the real binaries.

mod support;

mod basics;

mod checkers;

mod running;

mod tools;
