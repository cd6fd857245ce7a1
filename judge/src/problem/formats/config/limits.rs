//! A problem's `limits`, whose keys are kinds of limit or names of languages.

use std::collections::BTreeMap;

use toml::{Spanned, Value};

use super::{Config, unknown};
use crate::base::error::Result;
use crate::base::units::parse_duration;
use crate::model::{LimitTable, PartialLimits};

const KINDS: [&str; 3] = ["time", "memory", "output"];

pub(super) fn read(config: &Config, entries: &BTreeMap<Spanned<String>, Value>, table: &mut LimitTable) -> Result<()> {
    let languages: Vec<&str> = config.preferences.languages.iter().map(|(name, _)| name).collect();
    for (key, value) in entries {
        config.checked(key, |key| match value {
            _ if KINDS.contains(&key.as_str()) => set(&mut table.general, key, value),
            _ if !languages.contains(&key.as_str()) => Err(unknown("key", key, &[&KINDS[..], &languages].concat())),
            Value::Table(own) => own
                .iter()
                .try_for_each(|(kind, value)| set(table.by_language.entry(key.clone()).or_default(), kind, value)),
            _ => Err(format!("a language's limits are a table, like {key} = {{ time = \"3s\" }}")),
        })?;
    }
    Ok(())
}

fn set(limits: &mut PartialLimits, kind: &str, value: &Value) -> std::result::Result<(), String> {
    let typed = as_typed(value);
    match kind {
        "time" => limits.time = Some(parse_duration(&typed)?),
        "memory" => limits.memory = Some(typed.parse()?),
        "output" => limits.output = Some(typed.parse()?),
        _ => return Err(unknown("key", kind, &KINDS)),
    }
    Ok(())
}

/// A number and the same number in quotes mean the same.
pub(super) fn as_typed(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
