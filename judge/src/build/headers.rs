//! Headers that the judge puts among those of the C++ library, so that usual contest code works.

use super::toolchain::Toolchain;
use super::{Cache, Language, Profile};
use crate::base::error::Result;

const DEBUG_MODE: &str = "-D_GLIBCXX_DEBUG";

/// These walk a whole range at each binary search, and at each push or pop of a heap.
const LINEAR_CHECKS: [&str; 6] =
    ["partitioned_lower", "partitioned_upper", "partitioned_lower_pred", "partitioned_upper_pred", "heap", "heap_pred"];

/// In debug mode these containers walk all their elements at each step, and reject `less_equal`, the usual way to
/// make a multiset of a tree.
const POLICY_BASED: [&str; 8] = [
    "assoc_container",
    "detail/standard_policies",
    "hash_policy",
    "list_update_policy",
    "priority_queue",
    "tag_and_trait",
    "tree_policy",
    "trie_policy",
];

/// What those include, which is still to be checked.
const STANDARD: [&str; 14] = [
    "algorithm",
    "debug/debug.h",
    "functional",
    "iostream",
    "iterator",
    "list",
    "map",
    "memory",
    "queue",
    "set",
    "string",
    "tr1/functional",
    "utility",
    "vector",
];

/// What `bits/stdc++.h` has of the standard, as far as contests use it.
const EVERYTHING: &str = "algorithm any array atomic bit bitset cassert cctype cerrno cfenv cfloat charconv chrono cinttypes \
    climits cmath compare complex concepts cstdarg cstddef cstdint cstdio cstdlib cstring ctime deque exception format \
    forward_list fstream functional initializer_list iomanip ios iostream iterator limits list locale map memory mutex new \
    numbers numeric optional queue random ranges ratio regex set span sstream stack stdexcept string string_view thread \
    tuple type_traits typeinfo unordered_map unordered_set utility valarray variant vector";

/// Gives clang a `bits/stdc++.h`. It is searched last, so a library that has one keeps its own.
pub(super) fn supply_bits(language: &mut Language, toolchain: &Toolchain, cache: &Cache) -> Result<()> {
    if !toolchain.is_clang || language.precompile.is_none() {
        return Ok(());
    }
    let include = |name| format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n");
    let header = String::from_iter(EVERYTHING.split_whitespace().map(include));
    let folder = cache.unpacked("bits", &[("bits/stdc++.h", header.as_bytes())])?;
    language.flags.push(format!("-idirafter{}", folder.display()));
    language.read.push(folder);
    Ok(())
}

/// Takes from libstdc++'s debug mode the checks that usual contest code fails, or that make it too slow. The mode is all
/// or nothing, so headers of the same names are put before the library's own.
pub(super) fn allow_idioms(language: &mut Language, profile: Profile, cache: &Cache) -> Result<()> {
    if !profile.flags(language).iter().any(|flag| flag == DEBUG_MODE) {
        return Ok(());
    }
    let no_check = |name| format!("#undef __glibcxx_requires_{name}\n#define __glibcxx_requires_{name}(...)\n");
    let debug = format!("#include_next <debug/debug.h>\n{}", LINEAR_CHECKS.map(no_check).concat());
    let policy_based = POLICY_BASED.map(|name| format!("ext/pb_ds/{name}.hpp")).map(|name| (unchecked(&name), name));
    let headers = policy_based.iter().map(|(text, name)| (name.as_str(), text.as_bytes()));
    let folder = cache.unpacked("checked", &Vec::from_iter(headers.chain([("debug/debug.h", debug.as_bytes())])))?;
    language.flags.push(format!("-isystem{}", folder.display()));
    language.read.push(folder);
    Ok(())
}

/// A header that takes in the library's own of this name with debug mode off.
fn unchecked(name: &str) -> String {
    let macros = ["_GLIBCXX_DEBUG", "_GLIBCXX_DEBUG_ASSERT", "_GLIBCXX_DEBUG_ONLY"];
    [
        STANDARD.map(|header| format!("#include <{header}>\n")).concat(),
        macros.map(|name| format!("#pragma push_macro(\"{name}\")\n#undef {name}\n")).concat(),
        "#define _GLIBCXX_DEBUG_ASSERT(...)\n#define _GLIBCXX_DEBUG_ONLY(...)\n".to_owned(),
        format!("#include_next <{name}>\n"),
        macros.map(|name| format!("#pragma pop_macro(\"{name}\")\n")).concat(),
    ]
    .concat()
}
