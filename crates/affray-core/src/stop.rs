//! How a step ends early.

use std::fmt;

use crate::{Location, printable};

/// The result of anything that runs inside a step.
pub type Flow<T = ()> = Result<T, Stop>;

/// Unwinds a step. It is one pointer wide, so that a [`Flow`] comes back in registers.
#[derive(Debug)]
pub struct Stop(Box<Cause>);

#[derive(Debug)]
pub(crate) enum Cause {
    Asked,
    Over,
    Unwound,
    Fault(Fault),
}

impl Stop {
    /// A question came up that nobody at hand can answer.
    pub fn asked() -> Self {
        Self(Box::new(Cause::Asked))
    }

    /// The battle has ended; what the step wrote stands.
    pub fn over() -> Self {
        Self(Box::new(Cause::Over))
    }

    /// Content broke off what was under way. The ruleset must catch this before its step ends.
    pub fn unwound() -> Self {
        Self(Box::new(Cause::Unwound))
    }

    /// Whether this is [`Stop::unwound`].
    pub fn is_unwinding(&self) -> bool {
        matches!(*self.0, Cause::Unwound)
    }

    /// Content failed; the step is undone.
    #[cold]
    pub fn fault(message: impl Into<String>) -> Self {
        Self(Box::new(Cause::Fault(Fault { message: message.into(), location: None, definitions: Vec::new() })))
    }

    /// The failure, if that is why the step stops.
    pub fn fault_mut(&mut self) -> Option<&mut Fault> {
        match &mut *self.0 {
            Cause::Fault(fault) => Some(fault),
            Cause::Asked | Cause::Over | Cause::Unwound => None,
        }
    }

    /// Says where a failure happened, unless something nearer to it already has.
    #[cold]
    #[must_use]
    pub fn at(mut self, location: impl FnOnce() -> Location) -> Self {
        if let Some(fault) = self.fault_mut() {
            fault.location.get_or_insert_with(location);
        }
        self
    }

    /// Adds a definition to those that were running when a failure happened.
    #[cold]
    #[must_use]
    pub fn within(mut self, definition: impl FnOnce() -> String) -> Self {
        if let Some(fault) = self.fault_mut() {
            let definition = definition();
            if !fault.definitions.contains(&definition) {
                fault.definitions.push(definition);
            }
        }
        self
    }

    pub(crate) fn into_cause(self) -> Cause {
        *self.0
    }
}

/// Fails the step with this message.
#[cold]
pub fn fail<T>(message: impl Into<String>) -> Flow<T> {
    Err(Stop::fault(message))
}

/// Content failed while it ran.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// What went wrong.
    pub message: String,
    /// The code that was running.
    pub location: Option<Location>,
    /// The definitions that were running, innermost first, each named once.
    pub definitions: Vec<String>,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(location) = &self.location {
            write!(f, "{location}: ")?;
        }
        f.write_str(&printable(&self.message))?;
        if !self.definitions.is_empty() {
            write!(f, ", while running {}", printable(&self.definitions.join(", ")))?;
        }
        Ok(())
    }
}

impl std::error::Error for Fault {}
