//! `judge run`.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use crate::Result;
use crate::base::blob::Blob;
use crate::base::error::ResultExt;
use crate::base::files::shown;
use crate::build::{Build, Profile, ProgramSpec, Variant};
use crate::model::{Judgement, Problem};
use crate::operations::run::{self, Input, Ran};
use crate::problem::formats::Selection;
use crate::problem::store::{SavedCase, as_text};
use crate::sandbox::Console;

use super::{Session, Setup};
use crate::report::{Recorder, SessionEvent};

const LARGEST_PIPED: u64 = 1 << 30;

impl Session<'_> {
    /// `judge run`. The program prints to this process's stdout, and with no `input` reads its stdin. If it `keeps` the
    /// input, that becomes a case.
    pub fn run(&mut self, setup: &Setup, program: &OsStr, input: Option<&Path>, keeps: bool) -> Result<()> {
        let recorder = &mut self.recorder;
        recorder.tell(SessionEvent::StdoutTaken);
        let spec = ProgramSpec::typed(program)?;
        let (name, (catalog, context)) = (spec.name.clone(), setup.open(spec.path())?);
        let Selection { name: chosen, cases, .. } = &setup.selection;
        let needs_problem = keeps || chosen.is_some() || cases.is_some();
        let problem = catalog
            .problem_for_own(spec.path())
            .or_else(|error| if needs_problem { Err(error) } else { catalog.problem_of_flags() })?;

        let (file, keyboard) = (input.filter(|path| *path != Path::new("-")), io::stdin());
        let (mut stdout, mut stderr) = (Screen::new(io::stdout()), Screen::new(io::stderr()));
        let is_typed = file.is_none() && keyboard.is_terminal();
        // What comes on stdin is the interactor's part, unless a flag says that someone else plays it.
        let is_named = setup.selection.settings.interactor.is_some();
        let is_hidden = problem.interactor.as_ref().is_some_and(|own| file.is_some() || is_named || own.is_contained);
        let given = if is_hidden { Input::Hidden } else { Input::Given };
        let is_live = is_typed && !problem.uses_files() && !is_hidden;
        let input = match file {
            _ if is_live => Input::Typed(Console { stdout: &mut stdout, stderr: &mut stderr }),
            Some(path) if path.is_file() || path.is_dir() => given(problem.read_file(path)?),
            _ => {
                let request = if is_hidden { "Type the hidden input" } else { "Type or paste the input" };
                is_typed.then(|| recorder.tell(SessionEvent::Prompt(request)));
                given(as_text(read_stream(setup, file)?, file.unwrap_or(Path::new("stdin")), problem.raw)?)
            }
        };
        let ran = run::run(&context, &problem, spec, input, recorder)?;
        recorder.tell(SessionEvent::Quiet);
        if let (Ran::Ended { judgement, .. }, false) = (&ran, is_live) {
            let exchange =
                judgement.exchange.as_ref().map(|lines| Blob::from(format!("{}\n", lines.trim_end()).as_str()));
            let written =
                exchange.as_ref().unwrap_or(&judgement.output).write_to(&mut stdout).and_then(|()| stdout.flush());
            written
                .or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
                .cannot("write to", Path::new("stdout"))?;
            let _ = judgement.whole_stderr.write_to(&mut stderr);
        }
        if stderr.is_in_mid_line || (stdout.is_in_mid_line && io::stdout().is_terminal()) {
            let _ = writeln!(stderr);
        }
        recorder.finish_single_run(&name, &ran);
        match ran {
            Ran::Ended { input, judgement } if keeps => save(&problem, &input, &judgement, recorder),
            _ => Ok(()),
        }
    }
}

impl Session<'_> {
    /// `judge run --for-debugger`: builds the program with its symbols and no optimisation, and gives its command.
    pub fn build_for_debugger(&mut self, setup: &Setup, program: &OsStr) -> Result<()> {
        let spec = ProgramSpec::typed(program)?;
        let (catalog, context) = setup.open(spec.path())?;
        let problem = catalog.problem_for_own(spec.path()).or_else(|_| catalog.problem_of_flags())?;
        let (spec, variant) =
            (problem.as_submission(spec), Variant { profile: Profile::Stepped, ..context.variant.clone() });
        match context.builder.submission(&spec, &variant, &problem.secrets(&[]), &problem.files)? {
            Build::Failed(words) => self.recorder.finish_single_run(&spec.name, &Ran::NotCompiled(words)),
            Build::Ready(program) => {
                let language = program.language.as_deref();
                let mut words = program.launch(problem.limits.of(language)).argv;
                words[0] = crate::platform::program_at(words[0].as_ref()).map_or(words[0].clone(), Into::into);
                let command = Vec::from_iter(words.iter().map(|word| word.display().to_string()));
                self.recorder.tell(SessionEvent::Built { language, command: &command });
            }
        }
        Ok(())
    }
}

/// All of a pipe, or of stdin. A thread reads it, so that Ctrl-C ends the wait.
fn read_stream(setup: &Setup, path: Option<&Path>) -> Result<Blob> {
    let (own_path, (sender, receiver)) = (path.map(Path::to_owned), channel());
    let read = move || {
        let stream: Box<dyn Read> = match own_path {
            Some(path) => Box::new(File::open(path)?),
            None => Box::new(io::stdin()),
        };
        let mut bytes = Vec::new();
        let count = stream.take(LARGEST_PIPED + 1).read_to_end(&mut bytes)?;
        if count as u64 > LARGEST_PIPED { Err(io::Error::other("it is larger than 1 GiB")) } else { Ok(bytes) }
    };
    std::thread::spawn(move || sender.send(read()));
    loop {
        match receiver.recv_timeout(Duration::from_millis(50)) {
            Err(RecvTimeoutError::Timeout) => setup.cancel.check()?,
            read => {
                return read
                    .context("read an input")?
                    .map(Blob::from)
                    .cannot("read", path.unwrap_or(Path::new("stdin")));
            }
        }
    }
}

fn save(problem: &Problem, input: &Blob, judgement: &Judgement, recorder: &mut Recorder<'_>) -> Result<()> {
    let output = Some(&judgement.output).filter(|_| judgement.verdict.is_accepted());
    let SavedCase { input, answer, was_there } = problem.save_case(None, input, output)?;
    let (input, answer) = (shown(&input), shown(&answer));
    recorder.say(match output {
        _ if was_there => format!("{input} has this input already, and keeps its answer"),
        Some(_) => format!("saved {input}, with this output as its answer; if that is wrong, edit {answer}"),
        None => format!("saved {input}; write its answer to {answer}"),
    });
    Ok(())
}

/// A stream that knows whether its last line is finished.
struct Screen<W> {
    stream: W,
    is_in_mid_line: bool,
}

impl<W> Screen<W> {
    fn new(stream: W) -> Self {
        Self { stream, is_in_mid_line: false }
    }
}

impl<W: Write> Write for Screen<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.stream.write(bytes)?;
        self.is_in_mid_line = bytes[..count].last().map_or(self.is_in_mid_line, |last| *last != b'\n');
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}
