//! Lua's values as the call surface's arguments.

use affray_arena::script::{Argument, Fields, Object};
use mlua::{BorrowedStr, FromLua, Lua, Table, Value};

/// A value from a script. A string is borrowed from Lua, not copied.
pub enum Given {
    Text(BorrowedStr),
    Other(Value),
}

impl FromLua for Given {
    #[inline]
    fn from_lua(value: Value, _: &Lua) -> mlua::Result<Self> {
        let text = value.as_string().and_then(|text| text.to_str().ok());
        Ok(text.map_or(Self::Other(value), Self::Text))
    }
}

impl Given {
    #[inline]
    pub fn argument(&self) -> Argument<'_> {
        match self {
            Self::Text(text) => Argument::Text((&**text).into()),
            Self::Other(value) => to_argument(value),
        }
    }
}

pub fn to_argument(value: &Value) -> Argument<'static> {
    match value {
        Value::Nil => Argument::Nothing,
        Value::Boolean(value) => Argument::Boolean(*value),
        Value::Integer(value) => Argument::Integer(*value),
        Value::Number(value) => Argument::Number(*value),
        Value::String(text) => match text.to_str() {
            Ok(text) => Argument::Text(text.to_string().into()),
            Err(_) => Argument::Other("a string that is not UTF-8"),
        },
        Value::Table(table) => Argument::Record(Box::new(TableFields(table.clone()))),
        Value::Function(_) => Argument::Function,
        Value::Thread(_) => Argument::Other("a coroutine"),
        other => match other.as_userdata().and_then(|userdata| userdata.borrow::<Object>().ok()) {
            Some(object) => Argument::Object(object.clone()),
            None => Argument::Other("userdata"),
        },
    }
}

struct TableFields(Table);

impl Fields for TableFields {
    fn field(&self, key: &str) -> Argument<'_> {
        self.0.get(key).map_or(Argument::Other("a field that raises an error"), |value| to_argument(&value))
    }
}
