//! The ways in which one source can be built. Each has its own entry in the cache.

use std::path::PathBuf;

use super::{Define, Language};

/// How one call wants its submissions built.
#[derive(Clone, Debug, Default)]
pub struct Variant {
    pub profile: Profile,
    pub defines: Vec<Define>,
    /// A folder for a build that is not worth caching. If it fails, no word of the compiler's is left out.
    pub scratch: Option<PathBuf>,
}

impl From<Profile> for Variant {
    fn from(profile: Profile) -> Self {
        Self { profile, ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Profile {
    /// As a contest's judge builds it.
    #[default]
    Release,
    /// The same program, with the sanitizers on.
    Sanitized,
    /// As its author runs it at home: `LOCAL` is defined in place of `ONLINE_JUDGE`, and every check is on.
    Debug,
    /// The same program with the checks for undefined behaviour. Only what they find counts.
    Checked,
    /// The same program, whose warm runner hands back a trace of each run.
    Coverage,
    /// The same program, built as quickly as can be.
    Mutants,
    /// The same program, for a debugger to step through.
    Stepped,
}

impl Profile {
    /// The name that is defined for the program, as a macro or in the language's own way.
    pub(super) fn define(self) -> &'static str {
        match self {
            Self::Debug => "LOCAL",
            Self::Release | Self::Sanitized | Self::Checked | Self::Coverage | Self::Mutants | Self::Stepped => {
                "ONLINE_JUDGE"
            }
        }
    }

    pub(super) fn is_sanitized(self) -> bool {
        matches!(self, Self::Sanitized | Self::Debug | Self::Checked)
    }

    /// What it adds to the language's flags.
    pub(super) fn flags(self, language: &Language) -> Vec<String> {
        match self {
            Self::Release => Vec::new(),
            Self::Sanitized => language.sanitize_flags.clone(),
            Self::Debug => [&language.sanitize_flags[..], &language.debug_flags].concat(),
            Self::Checked => language.checked_flags.clone(),
            Self::Coverage => language.coverage_flags.clone(),
            Self::Mutants => language.mutant_flags.clone(),
            Self::Stepped => language.debugger_flags.clone(),
        }
    }

    /// [`Self::Release`] where this profile would change nothing, so that the two share a build.
    pub(super) fn for_language(self, language: &Language) -> Self {
        if self != Self::Debug && self.flags(language).is_empty() { Self::Release } else { self }
    }
}
