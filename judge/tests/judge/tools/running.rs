//! Running the judge from a shell, or in the background while the test acts.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use crate::support::{CONFIG, Folder, JUDGE, Ran};

const TIMEOUT: Duration = Duration::from_secs(60);

/// Runs a script in which `judge` is the one under test.
pub(crate) fn script_in(folder: &Folder, shell: &[&str], script: &str) -> Ran {
    let path = format!("{}:{}", JUDGE.strip_suffix("/judge").unwrap(), std::env::var("PATH").unwrap());
    let mut command = Command::new(shell[0]);
    command.args(&shell[1..]).args(["-c", script]).current_dir(folder.path(""));
    Ran::of(command.env("PATH", path).env("HOME", folder.path("")).env("GAVEL_CONFIG", CONFIG))
}

pub(super) struct Running {
    child: Child,
    /// Of stdout and stderr together.
    lines: Receiver<String>,
}

impl Running {
    pub(super) fn start(folder: &Folder, args: &str) -> Self {
        Self::of(&mut folder.command(args))
    }

    pub(super) fn of(command: &mut Command) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        command.stdout(Stdio::null()).stderr(Stdio::null());
        let (sender, lines) = channel();
        std::thread::spawn(move || BufReader::new(reader).lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { child, lines }
    }

    /// What it prints from now on, through the first line with these words.
    #[track_caller]
    pub(super) fn until(&self, words: &str) -> String {
        let mut text = String::new();
        while !text.contains(words) {
            let Ok(line) = self.lines.recv_timeout(TIMEOUT) else { panic!("`{words}` did not follow:\n{text}") };
            text += &(line + "\n");
        }
        text
    }

    /// Waits for its exit code, and the rest of what it prints.
    #[track_caller]
    pub(super) fn end(mut self) -> (Option<i32>, String) {
        let mut text = String::new();
        loop {
            match self.lines.recv_timeout(TIMEOUT) {
                Ok(line) => text += &(line + "\n"),
                Err(RecvTimeoutError::Disconnected) => return (self.child.wait().unwrap().code(), text),
                Err(RecvTimeoutError::Timeout) => panic!("it did not end after:\n{text}"),
            }
        }
    }

    #[track_caller]
    pub(super) fn interrupt(mut self) -> (Option<i32>, String) {
        crate::support::interrupt(&mut self.child);
        self.end()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
