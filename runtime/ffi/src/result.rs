//! Turns errors and panics into a result code and a message.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How a call went. A later release may add failures, so compare with USGRAPH_RESULT_OK.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UsgraphResult {
    /// It succeeded.
    Ok = 0,
    /// A pointer that is needed was null.
    NullPointer = 1,
    /// A value was refused: NaN, out of range, or a time that goes backwards.
    BadArgument = 2,
    /// Nothing has this id.
    UnknownId = 3,
    /// A character already has this id.
    DuplicateId = 4,
    /// The bytes are not a whole, undamaged save.
    DamagedSave = 5,
    /// The save is in a format version that this release cannot read.
    SaveVersion = 6,
    /// A bug in the library. The call may have been left half done: free the handle.
    Internal = 7,
}

pub(crate) struct Failure(pub UsgraphResult, pub String);

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

impl From<usgraph_clustering::Error> for Failure {
    fn from(error: usgraph_clustering::Error) -> Self {
        use usgraph_clustering::Error;
        let result = match error {
            Error::UnknownEntry(_) => UsgraphResult::UnknownId,
            Error::DamagedSave(_) => UsgraphResult::DamagedSave,
            Error::SaveVersion(_) => UsgraphResult::SaveVersion,
            _ => UsgraphResult::BadArgument,
        };
        Self(result, error.to_string())
    }
}

impl From<usgraph_immunity::Error> for Failure {
    fn from(error: usgraph_immunity::Error) -> Self {
        use usgraph_immunity::Error;
        let result = match error {
            Error::UnknownId(_) => UsgraphResult::UnknownId,
            Error::DuplicateId(_) => UsgraphResult::DuplicateId,
            Error::DamagedSave(_) => UsgraphResult::DamagedSave,
            Error::SaveVersion(_) => UsgraphResult::SaveVersion,
            _ => UsgraphResult::BadArgument,
        };
        Self(result, error.to_string())
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Why the last failed call on this thread failed, in UTF-8; empty if none has. Never null. The text lasts until
/// another call fails on this thread.
#[unsafe(no_mangle)]
pub extern "C" fn usgraph_last_error() -> *const c_char {
    LAST_ERROR.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// Runs the body of an exported function. No panic leaves it.
pub(crate) fn guard(body: impl FnOnce() -> Result) -> UsgraphResult {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Failure(UsgraphResult::Internal, format!("a bug in usgraph: {}", cause.unwrap_or("a panic"))))
    });
    let Err(Failure(result, message)) = outcome else { return UsgraphResult::Ok };
    // A C++ destructor may call us after this thread's storage has gone. Then only the message is lost.
    let _ = LAST_ERROR.try_with(|last| last.replace(c_string(&message)));
    result
}

pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_result_and_a_message() {
        assert_eq!(guard(|| panic!("broken\0{}", 7)), UsgraphResult::Internal);
        LAST_ERROR.with_borrow(|message| assert_eq!(message.to_str(), Ok("a bug in usgraph: broken\u{fffd}7")));
    }
}
