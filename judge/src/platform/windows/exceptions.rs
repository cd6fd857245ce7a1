//! The exceptions that end a program, which stand where Unix has signals.

use memchr::memmem;
use windows_sys::Win32::Foundation::*;

use crate::platform::Fault;

/// The exit code of `abort` in the older C runtime. The newer one ends with `STATUS_STACK_BUFFER_OVERRUN`.
const ABORTED: i32 = 3;

/// What is printed before it, and tells it from `exit(3)`.
const LAST_WORDS: [&str; 4] = ["terminate called", "Assertion failed", "abnormal program", "in an unusual way"];

macro_rules! named {
    ($($code:ident => $fault:ident),* $(,)?) => { [$(($code, stringify!($code), Fault::$fault)),*] };
}

const KNOWN: &[(i32, &str, Fault)] = &named![
    STATUS_ACCESS_VIOLATION => BadAccess,
    STATUS_IN_PAGE_ERROR => BadAccess,
    STATUS_HEAP_CORRUPTION => BadAccess,
    STATUS_STACK_OVERFLOW => Other,
    STATUS_INTEGER_DIVIDE_BY_ZERO => Arithmetic,
    STATUS_INTEGER_OVERFLOW => Arithmetic,
    STATUS_STACK_BUFFER_OVERRUN => Abort,
    STATUS_FATAL_APP_EXIT => Abort,
    STATUS_ILLEGAL_INSTRUCTION => Trap,
    STATUS_PRIVILEGED_INSTRUCTION => Trap,
    STATUS_BREAKPOINT => Trap,
    STATUS_NO_MEMORY => Other,
    STATUS_DLL_NOT_FOUND => Other,
    STATUS_ENTRYPOINT_NOT_FOUND => Other,
    STATUS_INVALID_IMAGE_FORMAT => Other,
    STATUS_CONTROL_C_EXIT => Other,
];

/// The exception that an exit code stands for, if any.
pub(crate) fn crash_of(code: u32, stderr: &[u8]) -> Option<i32> {
    let is_error = code >> 16 == 0xC000;
    let code = code.cast_signed();
    let is_abort = code == ABORTED && LAST_WORDS.iter().any(|words| memmem::find(stderr, words.as_bytes()).is_some());
    (is_error || is_abort || KNOWN.iter().any(|(own, ..)| *own == code)).then_some(code)
}

impl Fault {
    pub(crate) fn of(code: i32) -> Self {
        let unknown = if code == ABORTED { Self::Abort } else { Self::Other };
        KNOWN.iter().find(|(own, ..)| *own == code).map_or(unknown, |&(.., fault)| fault)
    }
}

/// Such as `STATUS_ACCESS_VIOLATION`.
pub(crate) fn signal_name(code: i32) -> String {
    match KNOWN.iter().find(|(own, ..)| *own == code) {
        // That name would mislead: any program that gives up on purpose ends with it.
        _ if [ABORTED, STATUS_STACK_BUFFER_OVERRUN].contains(&code) => "abort()".into(),
        Some(&(_, name, _)) => name.into(),
        None => format!("exception {code:#010X}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exceptions_are_told_from_exit_codes_and_named() {
        let name = |code, stderr: &str| crash_of(code, stderr.as_bytes()).map(signal_name).unwrap_or_default();
        assert_eq!([name(0xC000_00FD, ""), name(0xC000_0008, "")], ["STATUS_STACK_OVERFLOW", "exception 0xC0000008"]);
        assert_eq!([name(3, "terminate called after"), name(3, ""), name(u32::MAX, "")], ["abort()", "", ""]);
    }
}
