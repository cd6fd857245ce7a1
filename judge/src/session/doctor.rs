//! `judge doctor`: what works on this machine, and what is in force.

use std::path::Path;

use crate::Result;
use crate::base::files::shown;
use crate::base::text::{clip, head, indent, one_line};
use crate::base::units::ByteSize;
use crate::build::Cache;
use crate::operations::doctor::{self, Health};
use crate::sandbox::{Containment, stack_shortfall};

use super::{Session, Setup};

impl Session<'_> {
    /// `judge doctor`: tries each language, and says what containment is in force.
    pub fn doctor(&mut self, setup: &Setup) -> Result<()> {
        let recorder = &mut self.recorder;
        let (catalog, context) = setup.open(None)?;
        let contained = if Containment::IS_POSSIBLE { " contained" } else { "" };
        recorder.say(format!("Languages, each tried{contained} with a one-line program in this folder"));
        for ((_, language), (mut toolchain, health)) in catalog.languages().iter().zip(doctor::examine(context)?) {
            let extensions: Vec<String> =
                language.extensions.iter().take(3).map(|extension| format!(".{extension}")).collect();
            let (state, detail) = match health {
                Health::Works { warm: Some(false) } => {
                    ("works", Some("its warm runner does not, so `judge stress` is slower".into()))
                }
                Health::Works { .. } => ("works", None),
                Health::NotTried => {
                    ("untried", Some("its row has no `hello` program, or no extension of its own".into()))
                }
                Health::Missing(error) => {
                    toolchain = Some(error.to_string());
                    ("missing", None)
                }
                Health::DoesNotCompile(words) => ("FAILS", Some(format!("it does not compile:\n{}", head(&words, 8)))),
                Health::DoesNotRun(failure) => ("FAILS", Some(format!("it did not print `hello`, and {failure}"))),
                Health::Broken(error) => ("FAILS", Some(error.to_string())),
            };
            let line =
                format!("  {:12}{:15}{state:9}{}", language.title, extensions.join(" "), toolchain.unwrap_or_default());
            recorder.say(line.trim_end());
            detail.into_iter().for_each(|detail| recorder.say(indent(&detail, 6)));
        }

        recorder.say("Containment");
        containment(Containment::available())
            .into_iter()
            .for_each(|(layer, state)| recorder.say(format!("  {layer:12}{state}")));

        recorder.say("Files");
        let users = setup.selection.user_config.as_deref();
        let absent = if users.is_some_and(Path::exists) { "" } else { ", which does not exist" };
        for (label, path, place) in [
            ("yours", users, users.map(|path| format!("{}{absent}", path.display()))),
            ("judge.toml", catalog.config_path(), catalog.config_path().map(shown)),
        ] {
            recorder.say(format!("  {label:12}{}", place.unwrap_or("none here or above".into())));
            let changes = catalog.preferences().changes.iter().filter(|(.., file)| Some(&**file) == path);
            changes.for_each(|(key, value, _)| {
                recorder.say(indent(&clip(&one_line(&format!("{key} = {value}")), 100), 16))
            });
        }
        recorder.say(format!("  {:12}{}", "cache", Cache::default().root()?.display()));
        Ok(())
    }
}

fn containment(
    Containment { files, system_calls, signals, landlock_version }: Containment,
) -> Vec<(&'static str, String)> {
    let landlock = match files {
        true => format!(
            "in force (version {landlock_version}): submissions cannot read answers or your files, or write files"
        ),
        false => {
            "NOT in force (needs Linux 5.13, and landlock in lsm=): submissions can read and write your files".into()
        }
    };
    let truncation = match (files, system_calls) {
        (true, _) if landlock_version >= 3 => "in force: submissions cannot empty a file",
        (true, true) => "in force through seccomp: submissions cannot empty a file",
        _ => "NOT in force: submissions can empty files",
    };
    let seccomp = match system_calls {
        true => "in force: submissions cannot use the network, fork, or change a file's mode",
        false => "NOT in force: submissions can use the network, fork, and change a file's mode",
    };
    let scopes = match (signals, system_calls) {
        (true, _) => "in force: submissions cannot signal any process but their own",
        (false, true) => {
            "NOT in force (needs Linux 6.12): submissions can signal threads of your processes, but not the judge"
        }
        (false, false) => "NOT in force (needs Linux 6.12): submissions can signal any of your processes",
    };
    let stack = stack_shortfall(ByteSize::mib(1024))
        .map_or("may grow to the memory limit".into(), |most| format!("is capped at {most} by this system"));
    let limits = ("limits", format!("in force: time, memory and output; the stack {stack}"));
    if !Containment::IS_POSSIBLE {
        let none = "this system has none: a program can do all that you can, and a class needs --no-sandbox";
        return vec![("rights", none.into()), limits];
    }
    vec![
        ("Landlock", landlock),
        ("truncation", truncation.into()),
        ("seccomp", seccomp.into()),
        ("scopes", scopes.into()),
        limits,
    ]
}
