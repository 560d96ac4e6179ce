//! Why a call was refused. A refused call changes nothing.

use std::borrow::Cow;
use std::fmt;

/// The result of a call to the arena.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// An argument is malformed or out of range.
    InvalidArgument,
    /// The call is fine, but not now: a cooldown, a cost or a tag stands in the way.
    PreconditionViolation,
    /// The name is taken.
    AlreadyExists,
    /// Something that is under way does not allow it.
    Conflict,
    /// A handle, a name or a route does not exist.
    NotFound,
    /// Nothing is installed that could do it.
    Unsupported,
    /// The text is not JSON.
    ParseError,
    /// A provider gave up.
    Failed,
    /// A callback or a handler of content failed.
    CallbackFailure,
}

impl ErrorKind {
    /// The word that scripts know it by.
    pub fn code(self) -> &'static str {
        match self {
            Self::InvalidArgument => "invalid_argument",
            Self::PreconditionViolation => "precondition_violation",
            Self::AlreadyExists => "already_exists",
            Self::Conflict => "conflict",
            Self::NotFound => "not_found",
            Self::Unsupported => "unsupported",
            Self::ParseError => "parse_error",
            Self::Failed => "failed",
            Self::CallbackFailure => "callback_failure",
        }
    }
}

/// A refusal: its kind, the argument or field at fault, and the cause. It is one pointer wide.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<(ErrorKind, Cow<'static, str>, Cow<'static, str>)>);

impl Error {
    /// An error at a path, such as `health` or `tracks[0].notifies[1].timeNs`.
    #[cold]
    pub fn new(kind: ErrorKind, path: impl Into<Cow<'static, str>>, message: impl Into<Cow<'static, str>>) -> Self {
        Self(Box::new((kind, path.into(), message.into())))
    }

    /// An [`ErrorKind::InvalidArgument`].
    #[cold]
    pub fn invalid(path: impl Into<Cow<'static, str>>, message: impl Into<Cow<'static, str>>) -> Self {
        Self::new(ErrorKind::InvalidArgument, path, message)
    }

    /// The same error at another path.
    #[must_use]
    pub fn at(mut self, path: impl Into<Cow<'static, str>>) -> Self {
        self.0.1 = path.into();
        self
    }

    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.0
    }

    /// The argument or the field at fault.
    pub fn path(&self) -> &str {
        &self.0.1
    }

    /// The cause.
    pub fn message(&self) -> &str {
        &self.0.2
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} [{}]", self.kind().code(), self.message(), self.path())
    }
}

impl std::error::Error for Error {}

/// Refuses an argument unless a condition holds.
#[inline]
pub(crate) fn require(holds: bool, path: &'static str, message: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::invalid(path, message)) }
}

/// Whether a number is finite and not negative.
#[inline]
pub(crate) fn is_amount(number: f64) -> bool {
    (0.0..=f64::MAX).contains(&number)
}
