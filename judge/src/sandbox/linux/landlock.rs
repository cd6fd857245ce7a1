//! A policy as a Landlock ruleset: which files a program can reach, and whom it can signal.

use std::os::fd::OwnedFd;

use landlock::{
    ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};

use crate::sandbox::Policy;

/// The rights that are asked for. An older kernel enforces those that it knows.
const RIGHTS: ABI = ABI::V6;

/// `None` where the kernel has no Landlock. Paths that do not exist are left out.
pub(super) fn ruleset(policy: &Policy) -> Result<Option<OwnedFd>, RulesetError> {
    let ruleset = Ruleset::default()
        .handle_access(AccessFs::from_all(RIGHTS))?
        .handle_access(AccessNet::from_all(RIGHTS))?
        .scope(Scope::from_all(RIGHTS))?
        .create()?
        .add_rules(path_beneath_rules(&policy.read, AccessFs::from_read(RIGHTS)))?
        .add_rules(path_beneath_rules(&policy.list, AccessFs::ReadDir))?
        .add_rules(path_beneath_rules(&policy.write, AccessFs::from_all(RIGHTS)))?;
    Ok(ruleset.into())
}
