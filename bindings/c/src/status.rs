//! How a call ends, and the thread's last failure.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use affray::arena::ErrorKind;
use serde_json::{Value as Json, json};

use crate::pointers::c_string;

/// How a call ended. One that fails changes nothing, writes no result, and sets `affray_error_message`.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum AffrayStatus {
    /// It worked.
    Ok = 0,
    /// A pointer is null, a length or a number is out of range, or a text is malformed.
    InvalidArgument = 1,
    /// A handle is closed, or was never opened.
    StaleHandle = 2,
    /// A fighter, a grant, a name or a route does not exist.
    NotFound = 3,
    /// The name is taken.
    AlreadyExists = 4,
    /// Something that is under way does not allow it.
    Conflict = 5,
    /// The rules do not allow it now: an illegal answer, a cooldown or a cost.
    Refused = 6,
    /// Nothing is installed that could do it.
    Unsupported = 7,
    /// A pack cannot be read, or has mistakes.
    BadContent = 8,
    /// A save is corrupt or plays differently, or the battle cannot be saved.
    BadSave = 9,
    /// Content failed while it ran.
    Fault = 10,
    /// A provider or a resample gave up, or the system refused something.
    Failed = 11,
    /// A bug in Affray. The arena or battle that met it can only be closed.
    Internal = 12,
}

pub type Result<T = ()> = std::result::Result<T, Failure>;

/// A status, a message, and what else JSON says of it. It is one pointer wide.
pub struct Failure(Box<(AffrayStatus, String, Json)>);

impl Failure {
    #[cold]
    pub fn new(status: AffrayStatus, message: impl Display) -> Self {
        Self(Box::new((status, message.to_string(), json!({}))))
    }

    /// A fault in the parameter called `name`.
    #[cold]
    pub fn invalid(name: &str, problem: impl Display) -> Self {
        Self::new(AffrayStatus::InvalidArgument, format!("`{name}` {problem}")).with(json!({ "path": name }))
    }

    /// The same failure, of one item of a batch.
    #[cold]
    pub fn at(mut self, index: usize) -> Self {
        self.0.1 = format!("item {index}: {}", self.0.1);
        self.0.2["index"] = index.into();
        self
    }

    fn with(mut self, details: Json) -> Self {
        self.0.2 = details;
        self
    }
}

impl From<affray::arena::Error> for Failure {
    #[cold]
    fn from(error: affray::arena::Error) -> Self {
        let status = match error.kind() {
            ErrorKind::InvalidArgument | ErrorKind::ParseError => AffrayStatus::InvalidArgument,
            ErrorKind::PreconditionViolation => AffrayStatus::Refused,
            ErrorKind::AlreadyExists => AffrayStatus::AlreadyExists,
            ErrorKind::Conflict => AffrayStatus::Conflict,
            ErrorKind::NotFound => AffrayStatus::NotFound,
            ErrorKind::Unsupported => AffrayStatus::Unsupported,
            ErrorKind::Failed => AffrayStatus::Failed,
            ErrorKind::CallbackFailure => AffrayStatus::Fault,
        };
        Self::new(status, format!("{} [{}]", error.message(), error.path())).with(json!({ "path": error.path() }))
    }
}

impl From<affray::Error> for Failure {
    #[cold]
    fn from(error: affray::Error) -> Self {
        use affray::Error;
        let (status, details) = match &error {
            Error::Option { name, .. } => (AffrayStatus::InvalidArgument, json!({ "path": name })),
            Error::Usage(_) => (AffrayStatus::InvalidArgument, json!({})),
            Error::Load(_) => (AffrayStatus::BadContent, json!({ "diagnostics": error.problems() })),
            Error::Refused(_) => (AffrayStatus::Refused, json!({})),
            Error::Fault(fault) => {
                (AffrayStatus::Fault, json!({ "location": fault.location, "definitions": fault.definitions }))
            }
            Error::Save(_) => (AffrayStatus::BadSave, json!({})),
            Error::Resample(_) | Error::System(_) => (AffrayStatus::Failed, json!({})),
        };
        Self::new(status, error).with(details)
    }
}

thread_local! {
    /// The message and the JSON.
    static LAST: RefCell<[CString; 2]> = RefCell::default();
}

/// The body of every function that can fail. No panic gets past it.
#[inline(always)]
pub fn call(body: impl FnOnce() -> Result) -> AffrayStatus {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => AffrayStatus::Ok,
        Ok(Err(failure)) => report(failure),
        Err(panic) => {
            let cause = panic.downcast_ref::<&str>().copied().or(panic.downcast_ref::<String>().map(String::as_str));
            report(Failure::new(AffrayStatus::Internal, format!("Affray has a bug: {}", cause.unwrap_or("a panic"))))
        }
    }
}

#[cold]
fn report(failure: Failure) -> AffrayStatus {
    let (status, message, mut details) = *failure.0;
    details["message"] = message.as_str().into();
    // A thread that is ending has nowhere to keep it.
    let _ = LAST.try_with(|last| last.replace([c_string(&message), c_string(&details.to_string())]));
    status
}

fn last(part: usize) -> *const c_char {
    LAST.try_with(|last| last.borrow()[part].as_ptr()).unwrap_or(c"".as_ptr())
}

/// Why this thread's last failed call failed, or "" if none has. It is good until another fails on this thread.
#[unsafe(no_mangle)]
pub extern "C" fn affray_error_message() -> *const c_char {
    last(0)
}

/// The same as JSON: `{message, path?, index?, diagnostics?, location?, definitions?}`.
#[unsafe(no_mangle)]
pub extern "C" fn affray_error_json() -> *const c_char {
    last(1)
}
