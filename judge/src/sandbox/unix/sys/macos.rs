//! What libproc says about running processes. One that has just gone counts as nothing.

use std::ffi::c_int;
use std::mem::MaybeUninit;
use std::time::Duration;

use rustix::process::Pid;

use crate::base::units::ByteSize;
use crate::sandbox::MOST_TASKS;
use crate::sandbox::limits::Sample;

unsafe extern "C" {
    /// Gives the numerator and the denominator that turn ticks into nanoseconds.
    fn mach_timebase_info(ratio: *mut [u32; 2]) -> c_int;
}

/// Of the processes in the group of `leader`.
pub(in crate::sandbox) fn sample(leader: Pid) -> Sample {
    let (mut members, mut ratio) = ([0; MOST_TASKS as usize + 1], [1, 1]);
    // SAFETY: the first call is given the buffer's size in bytes, and the second writes two 32-bit numbers.
    unsafe {
        libc::proc_listpgrppids(leader.as_raw_pid(), members.as_mut_ptr().cast(), size_of_val(&members) as c_int);
        mach_timebase_info(&mut ratio);
    }
    let (mut ticks, mut bytes, mut tasks) = (0, 0, 0);
    for task in members.into_iter().take_while(|&pid: &libc::pid_t| pid != 0).map(task_of) {
        ticks += task.pti_total_user + task.pti_total_system;
        bytes += task.pti_resident_size;
        tasks += u64::from(task.pti_threadnum.unsigned_abs());
    }
    let cpu = Duration::from_nanos(ticks * u64::from(ratio[0]) / u64::from(ratio[1]));
    Sample { cpu, memory: ByteSize::new(bytes), tasks }
}

fn task_of(pid: libc::pid_t) -> libc::proc_taskinfo {
    let mut task = MaybeUninit::<libc::proc_taskinfo>::zeroed();
    // SAFETY: the call is given the record's size, and the record is plain numbers, so it is valid while all zero.
    unsafe {
        libc::proc_pidinfo(pid, libc::PROC_PIDTASKINFO, 0, task.as_mut_ptr().cast(), size_of_val(&task) as c_int);
        task.assume_init()
    }
}
