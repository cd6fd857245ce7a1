//! The seccomp filter, which closes what Landlock leaves open.

use std::collections::BTreeMap;
use std::ffi::c_long;

use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, TargetArch, sock_filter,
};

use crate::sandbox::unix::sys::linux::{self, BypassKey};
use crate::sandbox::{Containment, Policy};

#[rustfmt::skip]
const ALWAYS_REFUSED: &[c_long] = &[
    // The network, and other ways to talk past the filter.
    libc::SYS_socket, libc::SYS_connect, libc::SYS_bind, libc::SYS_io_uring_setup,
    // Other processes.
    libc::SYS_ptrace, libc::SYS_process_vm_readv, libc::SYS_process_vm_writev, libc::SYS_pidfd_getfd,
    libc::SYS_pidfd_send_signal, libc::SYS_setpriority, libc::SYS_ioprio_set,
    // Leaving the process group, or the system as the judge sees it.
    libc::SYS_setsid, libc::SYS_unshare, libc::SYS_setns,
    // Files, in ways that Landlock does not see.
    libc::SYS_fchmodat, libc::SYS_fchown, libc::SYS_fchownat, libc::SYS_utimensat, libc::SYS_truncate,
    libc::SYS_setxattr, libc::SYS_lsetxattr, libc::SYS_fsetxattr, libc::SYS_removexattr,
    libc::SYS_lremovexattr, libc::SYS_fremovexattr, libc::SYS_open_by_handle_at,
    // Things that would outlive the run.
    libc::SYS_shmget, libc::SYS_shmat, libc::SYS_shmctl, libc::SYS_msgget, libc::SYS_msgsnd, libc::SYS_msgrcv,
    libc::SYS_msgctl, libc::SYS_semget, libc::SYS_semctl, libc::SYS_mq_open, libc::SYS_mq_unlink,
    libc::SYS_add_key, libc::SYS_request_key, libc::SYS_keyctl,
    // Parts of the kernel that no solution needs.
    libc::SYS_bpf, libc::SYS_perf_event_open, libc::SYS_userfaultfd,
];

/// Older spellings of the calls above, and of `clone`, which newer architectures lack.
#[cfg(target_arch = "x86_64")]
const OLD_SPELLINGS: (&[c_long], &[c_long]) = (
    &[libc::SYS_chmod, libc::SYS_chown, libc::SYS_lchown, libc::SYS_utime, libc::SYS_utimes, libc::SYS_futimesat],
    &[libc::SYS_fork, libc::SYS_vfork],
);
#[cfg(not(target_arch = "x86_64"))]
const OLD_SPELLINGS: (&[c_long], &[c_long]) = (&[], &[]);

/// Calls whose first argument is a process, where 0 is the caller.
const ONLY_ON_ITSELF: &[c_long] =
    &[libc::SYS_prlimit64, libc::SYS_sched_setaffinity, libc::SYS_sched_setattr, libc::SYS_sched_setparam];

/// `fchmodat2`. It and all later calls could do anything, for all that this filter knows.
const FIRST_UNKNOWN_CALL: u32 = 452;

const F_SETOWN_EX: u64 = 15;

pub(super) fn is_available() -> bool {
    TargetArch::try_from(std::env::consts::ARCH).is_ok() && linux::has_seccomp()
}

pub(super) fn install(policy: &Policy, key: BypassKey, available: Containment) -> Result<(), seccompiler::Error> {
    let refuse = SeccompAction::Errno(libc::EPERM as u32);
    let architecture = std::env::consts::ARCH.try_into()?;
    let filter = SeccompFilter::new(refusals(policy, key, available)?, SeccompAction::Allow, refuse, architecture)?;
    let mut program = pretend_old_kernel().to_vec();
    program.extend(BpfProgram::try_from(filter)?);
    seccompiler::apply_filter(&program)
}

/// For each call, when it is refused: if any one rule holds, or always if there are none.
fn refusals(
    policy: &Policy,
    key: BypassKey,
    available: Containment,
) -> Result<BTreeMap<c_long, Vec<SeccompRule>>, BackendError> {
    let argument =
        |index: u8, test: SeccompCmpOp, value: u64| SeccompCondition::new(index, SeccompCmpArgLen::Dword, test, value);
    let when = |index: u8, test: SeccompCmpOp, value: u64| SeccompRule::new(vec![argument(index, test, value)?]);
    let no_key = SeccompCondition::new(BypassKey::ARGUMENT, SeccompCmpArgLen::Qword, Ne, key.0 as u64)?;
    let unless_spawner = vec![SeccompRule::new(vec![no_key.clone()])?];

    let mut calls: BTreeMap<_, _> = ALWAYS_REFUSED.iter().chain(OLD_SPELLINGS.0).map(|&call| (call, vec![])).collect();
    if !policy.may_make_memory_files {
        calls.insert(libc::SYS_memfd_create, vec![]);
    }
    for &call in ONLY_ON_ITSELF {
        calls.insert(call, vec![when(0, Ne, 0)?]);
    }
    // Landlock asks for no right to write here, and before Linux 6.2 it does not see truncation either.
    let truncates_only = |flags: u8| {
        let mask = MaskedEq((libc::O_ACCMODE | libc::O_TRUNC) as u64);
        [libc::O_RDONLY, libc::O_WRONLY | libc::O_RDWR]
            .into_iter()
            .map(|mode| when(flags, mask.clone(), (mode | libc::O_TRUNC) as u64))
            .collect::<Result<Vec<_>, _>>()
    };
    calls.insert(libc::SYS_openat, truncates_only(2)?);
    #[cfg(target_arch = "x86_64")]
    calls.insert(libc::SYS_open, truncates_only(1)?);
    calls.insert(libc::SYS_setpgid, unless_spawner.clone());
    calls.insert(libc::SYS_fchmod, unless_spawner.clone());
    // One end of a datagram pair could still send to any socket by name.
    calls.insert(libc::SYS_socketpair, vec![when(1, MaskedEq(2), libc::SOCK_DGRAM as u64)?]);
    calls.insert(libc::SYS_ioctl, vec![when(1, Eq, libc::TIOCSTI as _)?, when(1, Eq, libc::FS_IOC_SETFLAGS as _)?]);

    let mut clones = vec![when(0, MaskedEq(libc::CLONE_NEWUSER as u64), libc::CLONE_NEWUSER as u64)?];
    if !policy.may_fork {
        clones.push(SeccompRule::new(vec![argument(0, MaskedEq(libc::CLONE_THREAD as u64), 0)?, no_key])?);
        calls.extend(OLD_SPELLINGS.1.iter().map(|&call| (call, vec![])));
    }
    calls.insert(libc::SYS_clone, clones);

    if !available.signals {
        // `raise` and `abort` signal a thread by its number, so those calls have to stay open.
        let shielded = [Some(rustix::process::getpid()), rustix::process::getppid()];
        let at_the_judge = shielded.iter().flatten().map(|pid| when(0, Eq, pid.as_raw_pid() as u64));
        let at_the_judge = at_the_judge.collect::<Result<Vec<_>, _>>()?;
        calls.extend([libc::SYS_tgkill, libc::SYS_rt_tgsigqueueinfo].map(|call| (call, at_the_judge.clone())));
        calls.insert(libc::SYS_kill, unless_spawner);
        calls.extend([libc::SYS_tkill, libc::SYS_rt_sigqueueinfo].map(|call| (call, vec![])));
        calls.insert(libc::SYS_fcntl, vec![when(1, Eq, libc::F_SETOWN as u64)?, when(1, Eq, F_SETOWN_EX)?]);
    }
    Ok(calls)
}

/// Answers "no such call" to what the filter cannot judge, so that libraries use the older way:
/// `clone3` and `openat2`, whose flags lie in memory, and unknown calls. seccompiler has no test on
/// a call's number but equality, hence these instructions.
///
/// `sched_setscheduler` does nothing and succeeds, since Mono would complain of a refusal on stdout.
fn pretend_old_kernel() -> [sock_filter; 7] {
    let step = |code: u32, k: u32, jt: u8, jf: u8| sock_filter { code: code as u16, jt, jf, k };
    [
        step(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0, 0, 0),
        step(libc::BPF_JMP | libc::BPF_JEQ | libc::BPF_K, libc::SYS_sched_setscheduler as u32, 0, 1),
        step(libc::BPF_RET | libc::BPF_K, libc::SECCOMP_RET_ERRNO, 0, 0),
        step(libc::BPF_JMP | libc::BPF_JEQ | libc::BPF_K, libc::SYS_openat2 as u32, 2, 0),
        step(libc::BPF_JMP | libc::BPF_JEQ | libc::BPF_K, libc::SYS_clone3 as u32, 1, 0),
        step(libc::BPF_JMP | libc::BPF_JGE | libc::BPF_K, FIRST_UNKNOWN_CALL, 0, 1),
        step(libc::BPF_RET | libc::BPF_K, libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32, 0, 0),
    ]
}
