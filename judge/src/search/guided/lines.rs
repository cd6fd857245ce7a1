//! The lines of a source that no trace reached. Functions that never ran are left out: most are a template's.

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsString;
use std::path::Path;

use crate::base::blob::Blob;
use crate::build::context::Context;
use crate::build::{Profile, Program};
use crate::sandbox::{Launch, Limits, Runner};
use crate::search::trace::Coverage;

/// There are none to tell where too little is known.
pub(super) fn unreached(context: &Context, traced: &Program, coverage: &Coverage) -> Option<Vec<u32>> {
    let reached = coverage.reached()?;
    let lines = match traced.profile {
        Profile::Coverage => in_listing(&disassembled(context, traced)?, traced.files.first()?, &reached),
        _ => coverage
            .known
            .iter()
            .filter(|line| !reached.contains(line))
            .filter_map(|&line| line.try_into().ok())
            .collect(),
    };
    let source: Vec<&str> = traced.source_text().lines().collect();
    let has_code = |line: &u32| {
        source.get((*line as usize).wrapping_sub(1)).is_some_and(|text| text.contains(char::is_alphabetic))
    };
    Some(lines.into_iter().filter(has_code).collect())
}

fn disassembled(context: &Context, program: &Program) -> Option<String> {
    let words = ["--disassemble", "--line-numbers", "--no-show-raw-insn"].map(OsString::from);
    let argv = [vec![which::which("objdump").ok()?.into()], words.into(), vec![program.executable()?.into()]].concat();
    let outcome =
        Runner::new(Launch::trusted(argv, None), Limits::HELPER, &context.cancel).run(Vec::new(), &Blob::default());
    String::from_utf8(outcome.ok()?.output.to_vec().ok()?).ok()
}

/// Each block of a function begins with a call to the tracer, and its site is the address after that call.
fn in_listing(listing: &str, source: &Path, reached: &HashSet<i64>) -> Vec<u32> {
    let (mut missed, mut hit) = (BTreeSet::new(), BTreeSet::new());
    for function in listing.split("\n\n") {
        let (mut line, mut is_block_start, mut is_hit, mut lines) = (None, false, None, Vec::new());
        for row in function.lines() {
            if let Some((address, instruction)) = row.trim_start().split_once(":\t") {
                if std::mem::replace(&mut is_block_start, instruction.contains("<__sanitizer_cov_trace_pc>")) {
                    is_hit = Some(i64::from_str_radix(address, 16).is_ok_and(|site| reached.contains(&site)));
                }
                lines.extend(line.zip(is_hit).filter(|_| !is_block_start));
            } else if let Some((file, number)) = row.rsplit_once(':') {
                let number = number.split(' ').next().and_then(|number| number.parse::<u32>().ok());
                line = number.filter(|_| Path::new(file).file_name() == source.file_name());
            }
        }
        if lines.iter().any(|&(_, is_hit)| is_hit) {
            lines
                .into_iter()
                .for_each(|(line, is_hit)| _ = if is_hit { hit.insert(line) } else { missed.insert(line) });
        }
    }
    missed.difference(&hit).copied().collect()
}
