//! The everyday tools: init, listen, watch, completions, the HTML page and the CI recipes.

mod ci;
mod editor;
mod help;
mod html;
mod init;
mod listen;
mod run;
mod running;
mod watch;

pub(crate) use self::running::script_in;
