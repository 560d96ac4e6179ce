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

mod budget;
mod entry;
mod proxy;
mod values;

use std::cell::{Cell, RefCell};
use std::ffi::c_void;

use affray_core::{Flow, Stop};
use affray_table::Game;
use affray_table::data::{LAYOUTS, Value};
use mlua::{Lua, LuaOptions, StdLib, ffi};
use rustc_hash::FxHashMap;

pub(super) use entry::Callee;

/// The bytes that packages may hold on Lua's heap, on each thread.
pub const MEMORY_LIMIT: usize = 256 << 20;
/// The Lua instructions that one step, one test, or the loading of all packages may run.
pub const INSTRUCTION_LIMIT: u64 = 100_000_000;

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

/// Where the registry holds a Lua value. The keys are dense, so that they fall in its array part.
#[derive(Clone, Copy)]
struct Anchor(i64);

impl Anchor {
    /// Lua and mlua have the keys below this one.
    const METATABLE: Self = Self(16);
    const CODES: Self = Self(17);
    const CARD_KINDS: Self = Self(18);
    const PRELUDE: Self = Self(19);
    const BRIDGE: Self = Self(20);
    const LEGACY_EVENTS: Self = Self(21);
    /// The list of the values that end with the step.
    const FLEETING: Self = Self(22);
    const NEXT_OF_TABLE: Self = Self(23);
    const NEXT_OF_PROXY: Self = Self(24);
    const FIRST_VIEW: i64 = 25;
    /// From here on, `luaL_ref` hands keys out.
    const FIRST_FREE: Self = Self::view(LAYOUTS.len() + 1, false, false);

    /// The table of what reading, or writing, a key of a class does. Class 0 is that of lists.
    const fn view(class: usize, is_legacy: bool, is_for_writing: bool) -> Self {
        Self(Self::FIRST_VIEW + (4 * class + 2 * is_legacy as usize + is_for_writing as usize) as i64)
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
    /// Those of this step, and the lasting ones, by their addresses.
    fleeting_meanings: FxHashMap<*const c_void, Value>,
    meanings: FxHashMap<*const c_void, Meaning>,
    anchors: FxHashMap<Value, Anchor>,
    /// Positions in [`Anchor::FLEETING`], and how many are taken.
    positions: FxHashMap<Value, i64>,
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
    /// The bytes of the large blocks that have been made since the last look at the limits.
    allocated: Cell<usize>,
    /// That of mlua, with its data.
    allocator: (ffi::lua_Alloc, *mut c_void),
    matches: RefCell<Matches>,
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
        let (state, mut data) = (lua.current_thread().state(), std::ptr::null_mut());
        // SAFETY: this only reads the state.
        let allocate = unsafe { ffi::lua_getallocf(state, &mut data) };
        let bridge = Box::new(Self {
            state,
            natives,
            game: Cell::new(std::ptr::null_mut()),
            is_legacy: Cell::new(false),
            stop: RefCell::new(None),
            instructions: Cell::new(0),
            allocated: Cell::new(0),
            allocator: (allocate, data),
            matches: RefCell::default(),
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
        let mut matches = self.matches.borrow_mut();
        // SAFETY: clearing a key allocates nothing, and Lua keeps slots free on the stack.
        unsafe {
            self.push_anchor(Anchor::FLEETING);
            for position in 1..=std::mem::take(&mut matches.count) {
                ffi::lua_pushnil(self.state);
                ffi::lua_rawseti(self.state, -2, position);
            }
            ffi::lua_pop(self.state, 1);
        }
        matches.fleeting_meanings.clear();
        matches.positions.clear();
        self.steps.set(self.steps.get().wrapping_add(1));
        self.instructions.set(0);
        self.allocated.set(0);
        self.stop.take();
    }

    /// The reason why the last call that mlua made has failed, if the bridge knows one.
    pub fn take_stop(&self) -> Option<Stop> {
        self.stop.take()
    }
}
