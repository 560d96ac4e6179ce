//! A Lua state that is safe to run other people's scripts in, and the errors that they end with.

use std::cell::{Cell, RefCell};
use std::io::{self, Write};
use std::rc::Rc;

use affray_arena::script::Module;
use mlua::chunk::ChunkMode;
use mlua::{Function, Lua, LuaOptions, LuaString, StdLib, Value};

use crate::memory::OUT_OF_MEMORY;

/// What `affray run` lets a script use, counting Lua's heap and the objects that it holds: 512 MiB.
pub const MEMORY_LIMIT: usize = 512 << 20;

/// Why a script did not run to its end.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// It does not compile, or it raised an error. The message starts with its name and, where there is one, the line.
    #[error("{0}")]
    Script(String),
    /// What it printed could not be written.
    #[error("cannot write the script's output: {0}")]
    Output(io::Error),
    /// The machine could not be set up.
    #[error("cannot start Lua: {0}")]
    Start(String),
}

/// A Lua 5.4 state with `eve.Combat()`, and without files, processes, native libraries or a clock.
pub struct Machine {
    lua: Lua,
    /// Taken before any script can replace it.
    xpcall: Function,
    memory_limit: usize,
    output_error: Rc<Cell<Option<io::Error>>>,
}

impl Machine {
    /// A machine whose scripts get `module` from `eve.Combat()`, may use `memory_limit` bytes, and print to `output`.
    ///
    /// # Errors
    /// If the limit is too low even for the libraries.
    pub fn new(module: Module, memory_limit: usize, output: impl Write + 'static) -> Result<Self, Error> {
        Self::start(module, memory_limit, output).map_err(|error| Error::Start(cause(&error)))
    }

    fn start(module: Module, memory_limit: usize, output: impl Write + 'static) -> mlua::Result<Self> {
        let libraries = StdLib::COROUTINE | StdLib::MATH | StdLib::STRING | StdLib::TABLE | StdLib::UTF8;
        let lua = Lua::new_with(libraries, LuaOptions::default())?;
        let output_error = Rc::new(Cell::new(None));
        let (output, failure) = (RefCell::new(output), output_error.clone());
        let write = lua.create_function(move |_, line: LuaString| {
            output.borrow_mut().write_all(&line.as_bytes()).map_err(|error| {
                let raised = mlua::Error::runtime(&error);
                failure.set(Some(error));
                raised
            })
        })?;
        crate::combat::install(&lua, module, memory_limit)?;
        lua.load(include_str!("sandbox.lua")).set_name("=affray").call::<()>(write)?;
        Ok(Self { xpcall: lua.globals().get("xpcall")?, lua, memory_limit, output_error })
    }

    /// Runs a script, which messages will call `name`. It may start with a byte order mark and a `#!` line. Globals
    /// last from one run to the next.
    ///
    /// # Errors
    /// If it does not compile, raises an error, runs out of memory or cannot print.
    pub fn run(&self, name: &str, text: &str) -> Result<(), Error> {
        let message = self.raised_by(name, code_of(text)).unwrap_or_else(|error| Some(cause(&error)));
        if let Some(error) = self.output_error.take() {
            return Err(Error::Output(error));
        }
        let Some(mut message) = message else { return Ok(()) };
        if message.ends_with(OUT_OF_MEMORY) {
            message += &format!(": a script may use {} MiB", self.memory_limit >> 20);
        }
        Err(Error::Script(match own_place(name, &message) {
            Some(rest) => format!("{name}:{rest}"),
            None => format!("{name}: {message}"),
        }))
    }

    fn raised_by(&self, name: &str, text: &str) -> mlua::Result<Option<String>> {
        let source = format!("@{name}");
        let script = self.lua.load(text).set_name(&source).set_mode(ChunkMode::Text).into_function()?;
        let name = name.to_owned();
        // `assert`, and `error` with a table, say nothing of where they were called.
        let locate = self.lua.create_function(move |lua, raised: Value| {
            let message = describe(&raised);
            let frames = (0..).map_while(|level| {
                lua.inspect_stack(level, |frame| {
                    frame.current_line().filter(|_| frame.source().source.as_deref() == Some(&source))
                })
            });
            Ok(match frames.flatten().next() {
                Some(line) if own_place(&name, &message).is_none() => format!("{name}:{line}: {message}"),
                _ => message,
            })
        })?;
        let (succeeded, raised): (bool, Value) = self.xpcall.call((script, locate))?;
        Ok((!succeeded).then(|| describe(&raised)))
    }
}

/// A file's text without a byte order mark and a `#!` line, which Lua skips in a file but not in a string.
pub(crate) fn code_of(text: &str) -> &str {
    let text = text.trim_start_matches('\u{feff}');
    // The line's end stays, so that the others keep their numbers.
    if text.starts_with('#') { text.trim_start_matches(|c| c != '\n' && c != '\r') } else { text }
}

/// What follows the script's name, from the line number on, in a message that starts with a place in the script.
fn own_place<'a>(name: &str, message: &'a str) -> Option<&'a str> {
    message.match_indices(':').find_map(|(colon, _)| {
        let (file, rest) = (&message[..colon], &message[colon + 1..]);
        // Lua cuts the start off a long name.
        let is_own = file == name || file.strip_prefix("...").is_some_and(|tail| name.ends_with(tail));
        (is_own && rest.starts_with(|c: char| c.is_ascii_digit())).then_some(rest)
    })
}

/// The message of a value that was raised as an error.
pub(crate) fn describe(raised: &Value) -> String {
    let message = match raised {
        Value::Error(error) => cause(error),
        Value::String(text) => text.to_string_lossy(),
        other => other.to_string().unwrap_or_else(|_| format!("an error of type {}", other.type_name())),
    };
    // A place in the bridge's own Lua means nothing to the script's author.
    match own_place("affray", &message).and_then(|rest| rest.split_once(": ")) {
        Some((_, rest)) => rest.to_owned(),
        None => message,
    }
}

/// An error without the tracebacks and prefixes that mlua adds.
pub(crate) fn cause(error: &mlua::Error) -> String {
    match error {
        mlua::Error::CallbackError { cause: inner, .. } => cause(inner),
        mlua::Error::RuntimeError(message)
        | mlua::Error::MemoryError(message)
        | mlua::Error::SyntaxError { message, .. } => message.clone(),
        other => other.to_string(),
    }
}
