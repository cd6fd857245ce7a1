//! A policy as a Landlock ruleset: which files a program can reach, and whom it can signal.

use std::os::fd::OwnedFd;

use landlock::{
    ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};

use rustix::fs::{Mode, OFlags};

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

/// Descriptors that keep a policy's rules in force. A rule is tied to an inode, and file systems
/// such as 9p (WSL's /mnt/c) and FUSE (Docker Desktop) make a new one for a path that nothing holds open.
pub(super) fn hold(policy: &Policy) -> Vec<OwnedFd> {
    // ext4, XFS, Btrfs, tmpfs, proc and sysfs, as in statfs(2).
    const KEEP_THEIR_INODES: [u32; 6] = [0xef53, 0x5846_5342, 0x9123_683e, 0x0102_1994, 0x9fa0, 0x6265_6572];
    const MOST: usize = 128;
    let paths = policy.write.iter().chain(policy.read.iter().rev()).chain(&policy.list);
    let at_risk = paths.filter(|path| {
        rustix::fs::statfs(*path).is_ok_and(|system| !KEEP_THEIR_INODES.contains(&(system.f_type as u32)))
    });
    at_risk
        .filter_map(|path| rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()).ok())
        .take(MOST)
        .collect()
}
