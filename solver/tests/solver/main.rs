//! Tests of the solver, through its library and through its binary.

mod checker;
mod command;
mod hanoi;
mod input;
mod mistakes;
mod notation;
mod search;
mod serve;
mod support;
mod traces;
