//! Starting a process in a job of its own, and measuring and ending all that is in that job.
#![allow(unsafe_code)]

use std::ffi::OsString;
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, FromRawHandle, OwnedHandle};
use std::path::Path;
use std::ptr::{null, null_mut};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use windows_sys::Win32::Foundation::{FILETIME, HANDLE, HANDLE_FLAG_INHERIT, SetHandleInformation};
use windows_sys::Win32::Storage::FileSystem::{FILE_TYPE_DISK, GetFileType};
use windows_sys::Win32::System::Console::GetConsoleCP;
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::*;

use super::{Stream, command_line};
use crate::base::units::ByteSize;
use crate::platform::{checked, owned, wide};
use crate::sandbox::MOST_TASKS;
use crate::sandbox::limits::Sample;

/// One more than is allowed shows that the limit was broken.
const MOST_PROCESSES: usize = MOST_TASKS as usize + 1;

/// The loader calls this before `main`.
// SAFETY: the section holds pointers to C functions, and this one needs nothing that `main` sets up.
#[used]
#[unsafe(link_section = ".CRT$XCU")]
static BEFORE_MAIN: extern "C" fn() = super::detach::serve_if_asked;

/// What a new process is to become.
pub(super) struct Exec<'a> {
    pub argv: &'a [OsString],
    pub env: &'a [(OsString, OsString)],
    pub folder: &'a Path,
    pub streams: [Stream<'a>; 3],
}

/// Dropping it ends all of its processes.
pub(super) struct Job {
    job: OwnedHandle,
    process: OwnedHandle,
    first_thread: OwnedHandle,
    settled: OnceLock<Vec<OwnedHandle>>,
}

/// A `JOBOBJECT_BASIC_PROCESS_ID_LIST` with room for all.
#[repr(C)]
struct Members {
    assigned: u32,
    listed: u32,
    ids: [usize; MOST_PROCESSES],
}

impl Members {
    fn open(&self) -> impl Iterator<Item = OwnedHandle> {
        // SAFETY: the handle is new. If the process has gone, there is none.
        let open =
            |&id: &usize| unsafe { owned(OpenProcess(PROCESS_QUERY_INFORMATION | PROCESS_VM_READ, 0, id as u32)) };
        self.ids.iter().take(self.listed as usize).flat_map(open)
    }
}

impl Job {
    pub(super) fn start(exec: &Exec<'_>) -> io::Result<Self> {
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        // With the second of these, a crash opens no dialog.
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
            | JOB_OBJECT_LIMIT_ACTIVE_PROCESS;
        limits.BasicLimitInformation.ActiveProcessLimit = MOST_PROCESSES as u32;
        // SAFETY: a new job's handle has no other owner, and the record is of the class and the size that are given.
        let job = unsafe {
            let job = owned(CreateJobObjectW(null(), null()))?;
            let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
            checked(SetInformationJobObject(job.as_raw_handle(), class, (&raw const limits).cast(), size))?;
            job
        };
        let (process, first_thread) = create(exec, Some(job.as_handle()), 0)?;
        Ok(Self { job, process, first_thread, settled: OnceLock::new() })
    }

    /// Is ready when the first process has ended.
    pub(super) fn exit(&self) -> BorrowedHandle<'_> {
        self.process.as_handle()
    }

    /// The sum of the peaks of the processes that it had when this was first asked. The first may be a mere launcher.
    pub(super) fn peak(&self) -> ByteSize {
        let processes = self.settled.get_or_init(|| self.members().open().collect());
        ByteSize::new(processes.iter().map(|own| memory_of(own.as_handle()).PeakWorkingSetSize as u64).sum())
    }

    fn members(&self) -> Members {
        self.query(JobObjectBasicProcessIdList, Members { assigned: 0, listed: 0, ids: [0; _] })
    }

    /// The memory is the peak of any one process, or what all have now.
    pub(super) fn sample(&self) -> Sample {
        let members = self.members();
        let (mut peak, mut total) = (memory_of(self.exit()).PeakWorkingSetSize, 0);
        for process in members.open() {
            let memory = memory_of(process.as_handle());
            (peak, total) = (peak.max(memory.PeakWorkingSetSize), total + memory.WorkingSetSize);
        }
        let totals = self.totals();
        let ticks = (totals.TotalUserTime + totals.TotalKernelTime).unsigned_abs().max(self.ticks_of_first_thread());
        let memory = ByteSize::new(peak.max(total) as u64);
        Sample { cpu: Duration::from_nanos(ticks * 100), memory, tasks: members.assigned.into() }
    }

    /// Wine keeps no times for a job.
    fn ticks_of_first_thread(&self) -> u64 {
        let [mut created, mut ended, mut kernel, mut user] = [FILETIME::default(); 4];
        // SAFETY: all four point to live records.
        unsafe { GetThreadTimes(self.first_thread.as_raw_handle(), &mut created, &mut ended, &mut kernel, &mut user) };
        [kernel, user].iter().map(|time| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime)).sum()
    }

    /// Kills whatever is left, waits until it has let go of its files, and gives the first process's exit code.
    pub(super) fn end(&self) -> io::Result<u32> {
        let (mut code, since) = (0, Instant::now());
        // SAFETY: the handles are open, and `code` is a live number.
        unsafe {
            checked(TerminateJobObject(self.job.as_raw_handle(), 1))?;
            WaitForSingleObject(self.process.as_raw_handle(), INFINITE);
            checked(GetExitCodeProcess(self.process.as_raw_handle(), &mut code))?;
        }
        let totals = || self.totals();
        while totals().TotalProcesses > 1 && totals().ActiveProcesses > 0 && since.elapsed() < Duration::from_secs(1) {
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok(code)
    }

    fn totals(&self) -> JOBOBJECT_BASIC_ACCOUNTING_INFORMATION {
        self.query(JobObjectBasicAccountingInformation, Default::default())
    }

    /// `record` is that of `class`. It stays as it is if the system does not answer.
    fn query<T>(&self, class: JOBOBJECTINFOCLASS, mut record: T) -> T {
        let (job, size) = (self.job.as_raw_handle(), size_of::<T>() as u32);
        // SAFETY: the call writes at most `size` bytes, and both kinds of record are plain numbers.
        unsafe { QueryInformationJobObject(job, class, (&raw mut record).cast(), size, null_mut()) };
        record
    }
}

pub(super) fn is_on_disk(stream: &std::fs::File) -> bool {
    // SAFETY: the handle is open.
    unsafe { GetFileType(stream.as_raw_handle()) == FILE_TYPE_DISK }
}

fn memory_of(process: BorrowedHandle<'_>) -> PROCESS_MEMORY_COUNTERS {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    // SAFETY: the call is given the record's size.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size_of_val(&counters) as u32) };
    counters
}

/// Starts a process that outlasts the judge. It and its children give way to all other work.
pub(super) fn start_in_background(exec: &Exec<'_>) -> io::Result<()> {
    create(exec, None, IDLE_PRIORITY_CLASS).map(drop)
}

/// The process is in `job` from its start, inherits only its streams, and does not hear Ctrl-C.
fn create(exec: &Exec<'_>, job: Option<BorrowedHandle<'_>>, priority: u32) -> io::Result<(OwnedHandle, OwnedHandle)> {
    let ((program, mut line), env) = (command_line::of(exec.argv)?, command_line::environment(exec.env));
    let streams: Vec<OwnedHandle> = exec.streams.iter().map(Stream::try_clone_to_owned).collect::<io::Result<_>>()?;
    let handles: Vec<HANDLE> = streams.iter().map(AsRawHandle::as_raw_handle).collect();
    let jobs: Vec<HANDLE> = job.iter().map(AsRawHandle::as_raw_handle).collect();
    let (folder, mut made) = (wide(exec.folder.as_ref()), PROCESS_INFORMATION::default());

    let mut startup = STARTUPINFOEXW::default();
    let own = &mut startup.StartupInfo;
    (own.cb, own.dwFlags) = (size_of::<STARTUPINFOEXW>() as u32, STARTF_USESTDHANDLES);
    (own.hStdInput, own.hStdOutput, own.hStdError) = (handles[0], handles[1], handles[2]);
    // SAFETY: the list gets the room that the system asks for. It, the handles in it and the NUL-terminated strings
    // all outlive the call that reads them, and the two handles that come of that call are new.
    unsafe {
        for &handle in &handles {
            checked(SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT))?;
        }
        let mut size = 0;
        InitializeProcThreadAttributeList(null_mut(), 2, 0, &mut size);
        let mut room = vec![0usize; size.div_ceil(size_of::<usize>())];
        let list = room.as_mut_ptr().cast();
        checked(InitializeProcThreadAttributeList(list, 2, 0, &mut size))?;
        startup.lpAttributeList = list;
        let attributes =
            [(PROC_THREAD_ATTRIBUTE_HANDLE_LIST, &handles[..]), (PROC_THREAD_ATTRIBUTE_JOB_LIST, &jobs[..])];
        let listed = attributes.into_iter().filter(|(_, values)| !values.is_empty()).try_for_each(|(name, values)| {
            let (start, size) = (values.as_ptr().cast(), size_of_val(values));
            checked(UpdateProcThreadAttribute(list, 0, name as usize, start, size, null_mut(), null()))
        });
        // A console of its own would cost each run a second process.
        let console = if job.is_some() && GetConsoleCP() != 0 { 0 } else { CREATE_NO_WINDOW };
        let flags = EXTENDED_STARTUPINFO_PRESENT | CREATE_UNICODE_ENVIRONMENT | CREATE_NEW_PROCESS_GROUP | console;
        let created = listed.and_then(|()| {
            let (program, line, env, folder) =
                (program.as_ptr(), line.as_mut_ptr(), env.as_ptr().cast(), folder.as_ptr());
            let startup = (&raw const startup).cast();
            checked(CreateProcessW(program, line, null(), null(), 1, flags | priority, env, folder, startup, &mut made))
        });
        DeleteProcThreadAttributeList(list);
        created.map(|()| (OwnedHandle::from_raw_handle(made.hProcess), OwnedHandle::from_raw_handle(made.hThread)))
    }
}
