//! The boundary between a game and a Lua state, on Lua's C API: a skill crosses it thousands of times in a game, and
//! mlua's checked calls cost several times as much.
//!
//! # Safety
//!
//! Lua raises errors by jumping over the frames in between, so no frame that owns anything may be there:
//!
//! - Functions that Lua calls do their work in safe helpers that return, and only then raise or call back.
//! - Calls into Lua from a game are protected.
//! - Those helpers use raw accessors, which run no Lua code and can only fail for want of memory. Each starts by
//!   checking [`MEMORY_LIMIT`], and the allocator only refuses at twice that, far beyond what a helper allocates.
//!   No object has a finalizer, for the sandbox refuses them.
#![allow(unsafe_code, reason = "this is the binding")]

mod entry;
mod proxy;
mod values;

use std::cell::{Cell, RefCell};
use std::ffi::{c_int, c_void};

use affray_core::{Flow, Stop};
use affray_table::Game;
use affray_table::data::Value;
use mlua::{Lua, LuaOptions, StdLib, ffi};
use rustc_hash::FxHashMap;

pub(super) use entry::Callee;

/// The bytes that packages may hold on Lua's heap, on each thread.
pub const MEMORY_LIMIT: usize = 256 << 20;
/// The Lua instructions that one step, one test, or the loading of all packages may run.
pub const INSTRUCTION_LIMIT: u64 = 100_000_000;
/// The instructions between two looks at the limits.
const INSTRUCTIONS_PER_TICK: c_int = 5000;

type State = *mut ffi::lua_State;

/// A function of the rules that Lua can call.
#[derive(Clone, Copy)]
pub(super) struct Native {
    pub name: &'static str,
    /// Whether plain tables among its arguments become the game's, rather than being copied.
    pub adopts: bool,
    /// Whether a list that it gives arrives as a plain table, rather than as a proxy.
    pub gives_copy: bool,
    pub run: fn(&mut Game<'_>, &[Value; 10]) -> Flow<Value>,
}

/// Where the registry holds a Lua value. These keys are negative, which keeps them clear of mlua's.
#[derive(Clone, Copy)]
struct Anchor(i64);

impl Anchor {
    const METATABLE: Self = Self(-1);
    const CODES: Self = Self(-2);
    const CARD_KINDS: Self = Self(-3);
    const PRELUDE: Self = Self(-4);
    const BRIDGE: Self = Self(-5);
    const LEGACY_EVENTS: Self = Self(-15);
    const FIRST_VIEW: i64 = -16;
    const FIRST_LASTING: i64 = -1024;
    const FIRST_FLEETING: i64 = -1 << 32;

    /// The table of what reading, or writing, a key of a class does. Class 0 is that of lists.
    fn view(class: usize, is_legacy: bool, is_for_writing: bool) -> Self {
        Self(Self::FIRST_VIEW - (4 * class + 2 * usize::from(is_legacy) + usize::from(is_for_writing)) as i64)
    }
}

/// What a Lua table or function is to the game.
#[derive(Clone, Copy)]
enum Meaning {
    /// It is this value.
    Is(Value),
    /// It is a loaded list or map, and its contents, which are in this table, are copied.
    Template(Anchor),
}

/// Lua values and the game's, matched both ways.
#[derive(Default)]
struct Matches {
    meanings: FxHashMap<*const c_void, Meaning>,
    anchors: FxHashMap<Value, Anchor>,
    count: i64,
}

pub(super) struct Bridge {
    state: State,
    natives: Vec<Native>,
    /// The game of the innermost call, while there is one.
    game: Cell<*mut Game<'static>>,
    is_legacy: Cell<bool>,
    /// Why Lua is unwinding. While there is a reason, nothing can catch the error.
    stop: RefCell<Option<Stop>>,
    instructions: Cell<u64>,
    lasting: RefCell<Matches>,
    /// These end with the step.
    fleeting: RefCell<Matches>,
    /// Tells this step's closures from those of earlier ones.
    steps: Cell<u32>,
    pub lua: Lua,
}

impl Bridge {
    /// A state with the libraries that the prelude needs, and its table `native`.
    pub fn new(natives: Vec<Native>) -> mlua::Result<(Box<Self>, mlua::Table)> {
        let libraries = StdLib::MATH | StdLib::STRING | StdLib::TABLE | StdLib::UTF8 | StdLib::DEBUG;
        // SAFETY: the prelude takes `debug` and the loading of bytecode away before any package runs.
        let lua = unsafe { Lua::unsafe_new_with(libraries, LuaOptions::default()) };
        lua.set_memory_limit(2 * MEMORY_LIMIT)?;
        let bridge = Box::new(Self {
            state: lua.current_thread().state(),
            natives,
            game: Cell::new(std::ptr::null_mut()),
            is_legacy: Cell::new(false),
            stop: RefCell::new(None),
            instructions: Cell::new(0),
            lasting: RefCell::default(),
            fleeting: RefCell::default(),
            steps: Cell::new(0),
            lua,
        });
        // SAFETY: the bridge is boxed and owns the state, so the pointers to it that the state keeps stay good.
        let native = unsafe { bridge.lua.exec_raw((), |_| bridge.install())? };
        Ok((bridge, native))
    }

    /// The game of the call that is under way.
    ///
    /// # Safety
    /// The reference must be dropped before Lua runs again, unless that is through the game itself.
    #[allow(clippy::mut_from_ref, reason = "the pointer is to what the caller of Lua has lent")]
    unsafe fn game(&self) -> Flow<&mut Game<'static>> {
        // SAFETY: `call` sets the pointer from a reference that it holds until it has cleared the pointer again.
        unsafe { self.game.get().as_mut() }.ok_or_else(|| Stop::fault("there is no game while packages load"))
    }

    /// Drops what belonged to the step that has ended.
    pub fn end_step(&self) {
        let mut fleeting = self.fleeting.borrow_mut();
        for number in 0..std::mem::take(&mut fleeting.count) {
            // SAFETY: clearing a key allocates nothing.
            unsafe {
                ffi::lua_pushnil(self.state);
                ffi::lua_rawseti(self.state, ffi::LUA_REGISTRYINDEX, Anchor::FIRST_FLEETING - number);
            }
        }
        fleeting.meanings.clear();
        fleeting.anchors.clear();
        self.steps.set(self.steps.get().wrapping_add(1));
        self.instructions.set(0);
        self.stop.take();
    }

    /// The reason why the last call that mlua made has failed, if the bridge knows one.
    pub fn take_stop(&self) -> Option<Stop> {
        self.stop.take()
    }
}
