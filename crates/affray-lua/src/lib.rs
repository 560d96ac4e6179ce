//! The Lua 5.4 host. It projects the arena's [call surface](affray_arena::script) as `eve.Combat()`, and holds no rule
//! of its own.
//!
//! ```
//! use affray_arena::script::Module;
//! use affray_lua::Machine;
//!
//! let machine = Machine::new(Module::default(), affray_lua::MEMORY_LIMIT, std::io::stdout())?;
//! machine.run("hello.lua", "local rt = eve.Combat():newRuntime().value; assert(rt:advance(1, 1 / 60).ok)")?;
//! # Ok::<(), affray_lua::Error>(())
//! ```

mod arguments;
mod combat;
pub mod freekill;
mod machine;
mod memory;
mod pack;

pub use machine::{Error, MEMORY_LIMIT, Machine};
