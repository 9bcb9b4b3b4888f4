//! Turns errors and panics into a status and a message.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// IMPINGE_OK, or the kind of error. impinge_last_error() has the details.
pub type Status = i32;

/// The call succeeded.
pub const OK: Status = 0;
/// A number, constant, size field, shape or text is not one that the call takes.
pub const ERROR_ARGUMENT: Status = 1;
/// A pointer is null.
pub const ERROR_NULL: Status = 2;
/// An id names no collider of this world.
pub const ERROR_STALE_ID: Status = 3;
/// A buffer is too short. Nothing was written to it, and the count says how long it must be.
pub const ERROR_SHORT_BUFFER: Status = 4;
/// A file, or its bytes, could not be read.
pub const ERROR_FILE: Status = 5;
/// This build of the library cannot do that.
pub const ERROR_UNAVAILABLE: Status = 6;
/// A fault in Impinge. Free the objects that the call was given, and use them no more.
pub const ERROR_INTERNAL: Status = 7;

/// Boxed, so that a result fits a register.
pub(crate) struct Failure(Box<(Status, String)>);
pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

impl Failure {
    #[cold]
    pub(crate) fn new(status: Status, message: impl Display) -> Self {
        Self(Box::new((status, message.to_string())))
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn null(name: &str) -> Self {
        Self::new(ERROR_NULL, format_args!("{name} is null"))
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn no_id(id: u64) -> Self {
        Self::new(ERROR_STALE_ID, format_args!("{id} is no collider's id"))
    }

    #[cold]
    pub(crate) fn unknown(name: &str, value: u32) -> Self {
        Self::new(ERROR_ARGUMENT, format_args!("{name} is {value}, which its constants do not allow"))
    }

    #[cold]
    fn report(self) -> Status {
        let (status, message) = *self.0;
        // This fails only while the thread ends, when the status has to do.
        let _ = LAST_ERROR.try_with(|last| last.replace(c_text(&message)));
        status
    }
}

impl From<impinge::Error> for Failure {
    #[cold]
    fn from(error: impinge::Error) -> Self {
        let status = match error {
            impinge::Error::StaleId(_) => ERROR_STALE_ID,
            impinge::Error::Cooked(_) => ERROR_FILE,
            _ => ERROR_ARGUMENT,
        };
        Self::new(status, error)
    }
}

impl From<impinge_import::Error> for Failure {
    fn from(error: impinge_import::Error) -> Self {
        let is_argument = matches!(error.cause(), impinge_import::Cause::BadScale(_));
        Self::new(if is_argument { ERROR_ARGUMENT } else { ERROR_FILE }, error)
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

pub(crate) fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

/// Runs the body of an exported function.
#[inline]
pub(crate) fn guard(body: impl FnOnce() -> Result) -> Status {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => OK,
        Ok(Err(failure)) => failure.report(),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Failure::new(ERROR_INTERNAL, format_args!("a fault in Impinge: {}", text.unwrap_or("unknown"))).report()
        }
    }
}

/// Why this thread's last failed call failed, in UTF-8. It is never null, and lasts until the thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn impinge_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_and_a_message() {
        let bodies: [(fn() -> Result, _); 3] = [
            (|| panic!("fixed"), c"a fault in Impinge: fixed"),
            (|| std::panic::panic_any(String::from("a\0b")), c"a fault in Impinge: a\u{fffd}b"),
            (|| std::panic::panic_any(7), c"a fault in Impinge: unknown"),
        ];
        for (body, message) in bodies {
            assert_eq!(guard(body), ERROR_INTERNAL);
            LAST_ERROR.with_borrow(|last| assert_eq!(last.as_c_str(), message));
        }
    }
}
