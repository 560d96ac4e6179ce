//! Reading JSON documents so that every fault is reported at its path.

use std::fmt;
use std::str::FromStr;

use serde_json::Value;

use crate::error::is_amount;
use crate::{Error, ErrorKind, Nanos, Result};

/// Parses a JSON object. Errors about the whole of it are at `name`.
pub(crate) fn parse_object(text: &str, name: &'static str) -> Result<Value> {
    match serde_json::from_str(text.strip_prefix('\u{feff}').unwrap_or(text)) {
        Ok(object @ Value::Object(_)) => Ok(object),
        Ok(_) => Err(Error::invalid(name, format!("a {name} is a JSON object"))),
        Err(error) => Err(Error::new(ErrorKind::ParseError, name, format!("the {name} is not JSON: {error}"))),
    }
}

/// A place in a document, which may be empty. Its path is only spelt out for an error.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    value: Option<&'a Value>,
    route: Route<'a>,
}

#[derive(Clone, Copy)]
enum Route<'a> {
    Root,
    Key(&'a Route<'a>, &'static str),
    Index(&'a Route<'a>, usize),
}

impl fmt::Display for Route<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Root => Ok(()),
            Self::Key(Self::Root, key) => f.write_str(key),
            Self::Key(parent, key) => write!(f, "{parent}.{key}"),
            Self::Index(parent, index) => write!(f, "{parent}[{index}]"),
        }
    }
}

impl<'a> Place<'a> {
    pub fn root(document: &'a Value) -> Self {
        Self { value: Some(document), route: Route::Root }
    }

    pub fn key(&self, key: &'static str) -> Place<'_> {
        Place { value: self.value.and_then(|value| value.get(key)), route: Route::Key(&self.route, key) }
    }

    /// The place, unless its key is absent. `null` is present.
    pub fn optional(self) -> Option<Self> {
        self.value.map(|_| self)
    }

    pub fn fault(&self, message: impl Into<String>) -> Error {
        Error::invalid(self.route.to_string(), message.into())
    }

    pub fn require(&self, holds: bool, message: &str) -> Result<()> {
        if holds { Ok(()) } else { Err(self.fault(message)) }
    }

    /// What `read` makes of the value, which should be `wanted`.
    pub fn read<T>(&self, wanted: &str, read: impl FnOnce(&'a Value) -> Option<T>) -> Result<T> {
        let value = self.value.ok_or_else(|| self.fault(format!("`{}` is missing; give {wanted}", self.route)))?;
        read(value).ok_or_else(|| self.fault(format!("`{}` must be {wanted}", self.route)))
    }

    pub fn object(&self) -> Result<&'a Value> {
        self.read("an object", |value| value.is_object().then_some(value))
    }

    pub fn items(&self) -> Result<impl ExactSizeIterator<Item = Place<'_>>> {
        let items = self.read("a list", Value::as_array)?.iter().enumerate();
        Ok(items.map(|(index, item)| Place { value: Some(item), route: Route::Index(&self.route, index) }))
    }

    pub fn text(&self) -> Result<&'a str> {
        self.read("a string", Value::as_str)
    }

    /// An id or a tag.
    pub fn name<N: FromStr<Err = Error>>(&self) -> Result<N> {
        self.text()?.parse().map_err(|error: Error| error.at(self.route.to_string()))
    }

    pub fn flag(&self) -> Result<bool> {
        self.read("true or false", Value::as_bool)
    }

    pub fn number(&self) -> Result<f64> {
        self.read("a number", Value::as_f64)
    }

    pub fn amount(&self) -> Result<f64> {
        self.read("a number that is not negative", |value| value.as_f64().filter(|&number| is_amount(number)))
    }

    pub fn integer(&self) -> Result<i64> {
        self.read("an integer", Value::as_i64)
    }

    pub fn nanos(&self) -> Result<Nanos> {
        self.integer().map(Nanos)
    }
}
