//! The Result: the one shape in which methods report success and failure.

use super::value::{Described, record};
use super::{Object, Value, Visitor};
use crate::{Error, ErrorKind, Result};

/// How a call succeeded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Success {
    /// It read something, or set something up.
    Ok,
    /// It took effect.
    Applied,
    /// There was nothing to change.
    NoOp,
}

impl Success {
    /// All of them, in the order of their discriminants.
    pub const ALL: [Self; 3] = [Self::Ok, Self::Applied, Self::NoOp];

    /// The word that scripts know it by.
    pub fn code(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Applied => "applied",
            Self::NoOp => "no_op",
        }
    }
}

/// What a method gives back. As a [`Value`] it is the whole Result.
pub enum Reply {
    /// It worked, and may have a value. Apart from that value, all Results with one code are the same.
    Done(Success, Option<Box<dyn Value>>),
    /// It made an object, which the script now owns.
    Created(Object),
    /// It was refused, and changed nothing.
    Failed(Error),
    /// A bare value in place of a Result, from a [plain](super::Method::is_plain) method.
    Plain(Box<dyn Value>),
}

impl Reply {
    /// The Result's `code`.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Done(success, _) => success.code(),
            Self::Created(_) => Success::Applied.code(),
            Self::Failed(error) => category(error.kind()),
            Self::Plain(_) => Success::Ok.code(),
        }
    }
}

impl Value for Reply {
    fn visit(&self, visitor: &mut dyn Visitor) {
        const KEYS: &[&str] = &[
            "ok",
            "code",
            "hasValue",
            "value",
            "diagnostics",
            "status",
            "checked",
            "ignored",
            "ignoreReason",
            "ownership",
        ];
        let code = self.code();
        let (value, error): (Option<&dyn Value>, _) = match self {
            Self::Done(_, value) => (value.as_deref(), None),
            Self::Created(object) => (Some(object), None),
            Self::Failed(error) => (None, Some(error)),
            Self::Plain(value) => return value.visit(visitor),
        };
        let diagnostics = Described(|visitor| match error {
            Some(error) => visitor.short_list(&[&diagnostic(error)]),
            None => visitor.short_list(&[]),
        });
        let status = record! {
            ok: error.is_none(),
            code: code,
            summary: summary(code, error),
            diagnostics: diagnostics,
            diagnosticCount: i64::from(error.is_some()),
        };
        let ownership = matches!(self, Self::Created(_)).then_some(OWNED);
        let (ok, has_value) = (error.is_none(), value.is_some());
        visitor.record(KEYS, &[&ok, &code, &has_value, &value, &diagnostics, &status, &true, &false, &"", &ownership]);
    }
}

/// The ownership of every object: it lives as long as the script can reach it.
pub(super) const OWNED: &str = "owned";

fn summary(code: &str, error: Option<&Error>) -> String {
    error.map_or_else(|| code.to_owned(), |error| format!("{code}: {} [{}]", error.message(), error.path()))
}

fn diagnostic(error: &Error) -> impl Value {
    record! {
        code: error.kind().code(),
        severity: "error",
        message: error.message(),
        path: error.path(),
        source: "combat",
        details: record! {},
    }
}

fn category(kind: ErrorKind) -> &'static str {
    match kind {
        ErrorKind::InvalidArgument | ErrorKind::PreconditionViolation => "rejected",
        ErrorKind::AlreadyExists | ErrorKind::Conflict => "conflict",
        ErrorKind::NotFound | ErrorKind::Unsupported => kind.code(),
        ErrorKind::ParseError | ErrorKind::Failed | ErrorKind::CallbackFailure => "failed",
    }
}

pub(super) fn ok(value: impl Value + 'static) -> Result<Reply> {
    Ok(Reply::Done(Success::Ok, Some(Box::new(value))))
}

pub(super) fn applied(value: impl Value + 'static) -> Result<Reply> {
    applied_if(true, value)
}

pub(super) fn applied_if(changed: bool, value: impl Value + 'static) -> Result<Reply> {
    Ok(Reply::Done(if changed { Success::Applied } else { Success::NoOp }, Some(Box::new(value))))
}

/// A question that has no answer.
pub(super) fn nothing() -> Result<Reply> {
    Ok(Reply::Done(Success::Ok, None))
}

/// Applied, with no value.
pub(super) fn done() -> Result<Reply> {
    Ok(Reply::Done(Success::Applied, None))
}

pub(super) fn plain(value: impl Value + 'static) -> Result<Reply> {
    Ok(Reply::Plain(Box::new(value)))
}
