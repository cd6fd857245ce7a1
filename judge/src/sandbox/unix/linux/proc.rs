//! What `/proc` says about running processes. One that has just gone counts as nothing.

use std::fs;
use std::time::Duration;

use rustix::process::Pid;

use crate::base::units::ByteSize;
use crate::sandbox::limits::Sample;
use crate::sandbox::unix::sys::linux::group_of;

/// Fields of `/proc/PID/stat`, numbered as in proc(5).
const PARENT: usize = 4;
const CPU_TICKS: std::ops::RangeInclusive<usize> = 14..=17;
const THREADS: usize = 20;
const RESIDENT_PAGES: usize = 24;

struct Stat(Vec<u64>);

impl Stat {
    fn of(pid: Pid) -> Self {
        let line = fs::read(format!("/proc/{pid}/stat")).unwrap_or_default();
        let line = String::from_utf8_lossy(&line);
        // The second field is a name in brackets, which can hold anything.
        let after_name = line.rsplit_once(')').map_or("", |(_, rest)| rest);
        Self(after_name.split_whitespace().map(|field| field.parse().unwrap_or(0)).collect())
    }

    fn field(&self, number: usize) -> u64 {
        self.0.get(number - 3).copied().unwrap_or(0)
    }
}

fn everyone() -> impl Iterator<Item = Pid> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
}

/// The leader, and every process in its group.
pub(super) fn group(leader: Pid) -> Vec<Pid> {
    everyone().filter(|&pid| pid == leader || group_of(pid) == Some(leader)).collect()
}

pub(super) fn own_children() -> Vec<Pid> {
    everyone().filter(|&pid| Stat::of(pid).field(PARENT) == u64::from(std::process::id())).collect()
}

pub(super) fn sample(processes: &[Pid]) -> Sample {
    let (mut ticks, mut pages, mut tasks) = (0, 0, 0);
    for stat in processes.iter().map(|&pid| Stat::of(pid)) {
        ticks += CPU_TICKS.map(|number| stat.field(number)).sum::<u64>();
        pages += stat.field(RESIDENT_PAGES);
        tasks += stat.field(THREADS);
    }
    Sample {
        cpu: Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()),
        memory: ByteSize::new(pages * rustix::param::page_size() as u64),
        tasks,
    }
}

/// The longest that any thread of a process has been ready to run with no core to run on.
pub(super) fn time_queued(pid: Pid) -> Duration {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    let waits = threads.filter_map(|thread| {
        fs::read_to_string(thread.path().join("schedstat")).ok()?.split_whitespace().nth(1)?.parse().ok()
    });
    Duration::from_nanos(waits.max().unwrap_or(0))
}

pub(super) fn tasks_on_the_system() -> u64 {
    let load = fs::read_to_string("/proc/loadavg").unwrap_or_default();
    load.split(['/', ' ']).nth(4).and_then(|total| total.parse().ok()).unwrap_or(u64::from(u16::MAX))
}
