//! Profiles and sources in memory, with the real C compiler.

use std::path::Path;

use tempfile::TempDir;

use super::{Builder, Isolation, Languages, Profile, Program, ProgramKind, ProgramSpec, Role, Secrets};
use crate::base::blob::Blob;
use crate::base::cancel::CancelToken;
use crate::platform::Real;
use crate::sandbox::{FileIo, Limits, Outcome, Runner};

const SAYS_ITS_PROFILE: &str = r#"#include <stdio.h>
int main(void) {
#ifdef LOCAL
    printf("local ");
#endif
#ifdef ONLINE_JUDGE
    printf("judge ");
#endif
#ifdef __SANITIZE_ADDRESS__
    printf("sanitized");
#endif
}"#;

/// A builder with a cache of its own, in the folder that also holds the sources.
fn builder() -> (Builder, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let builder = Builder::new(Languages::built_in(), Isolation::Contained, CancelToken::new().unwrap());
    (builder.with_cache_in(folder.path().real().unwrap().join(".cache")), folder)
}

fn build(builder: &Builder, kind: ProgramKind, profile: Profile) -> Program {
    let (spec, secrets) =
        (ProgramSpec::new("a.c", kind, Path::new(".")), Secrets { places: Vec::new(), is_case_file: |_| false });
    builder
        .submission(&spec, &profile.into(), &secrets, &FileIo::default())
        .unwrap()
        .required(Role::Submission, &spec)
        .unwrap()
}

fn in_memory(folder: &TempDir, text: &str) -> ProgramKind {
    ProgramKind::InMemory { path: folder.path().join("a.c"), text: text.into() }
}

fn runner(builder: &Builder, program: &Program) -> Runner {
    Runner::new(program.launch(Limits::HELPER), Limits::HELPER, &builder.cancel)
}

fn run(runner: &mut Runner) -> Outcome {
    let outcome = runner.run(Vec::new(), &Blob::default()).unwrap();
    assert!(outcome.succeeded(), "{}", outcome.failure());
    outcome
}

fn output(builder: &Builder, program: &Program) -> String {
    String::from_utf8(run(&mut runner(builder, program)).output.to_vec().unwrap()).unwrap()
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs the address sanitizer")]
fn one_builder_holds_every_profile_of_a_source() {
    let (builder, folder) = builder();
    let path = folder.path().join("a.c");
    std::fs::write(&path, SAYS_ITS_PROFILE).unwrap();
    let profiles = [Profile::Release, Profile::Sanitized, Profile::Debug, Profile::Checked, Profile::Coverage];
    let programs = profiles.map(|profile| build(&builder, ProgramKind::File(path.clone()), profile));
    assert_eq!(
        programs.map(|program| output(&builder, &program)),
        ["judge ", "judge sanitized", "local sanitized", "judge sanitized", "judge "]
    );
}

#[test]
fn a_source_in_memory_has_the_siblings_of_its_path_and_leaves_the_file_alone() {
    let (builder, folder) = builder();
    let source =
        |step| format!("#include <stdio.h>\n#include \"n.h\"\nint main(void) {{ printf(\"%d\", N + {step}); }}");
    std::fs::write(folder.path().join("n.h"), "#define N 40\n").unwrap();
    std::fs::write(folder.path().join("a.c"), source(0)).unwrap();
    let kinds =
        [in_memory(&folder, &source(1)), ProgramKind::File(folder.path().join("a.c")), in_memory(&folder, &source(2))];
    let programs = kinds.map(|kind| build(&builder, kind, Profile::Release));
    assert_eq!(programs.map(|program| output(&builder, &program)), ["41", "40", "42"]);
}
