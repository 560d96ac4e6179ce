//! Calls in both directions, and how a stop passes through Lua.

use std::ffi::{CStr, c_int};

use affray_core::{DefId, Flow, Location, Seat, Stop, fail};
use affray_table::Game;
use affray_table::data::{List, MAX_SEATS, NIL, Player, ROOM, Raising, Record, Value, class, skill_value};
use mlua::ffi;

use super::values::Handing;
use super::{Anchor, Bridge, MEMORY_LIMIT, Meaning, State, budget, proxy};

const FRAMES_AT_EACH_END: c_int = 200;

/// What a call from the game runs.
#[derive(Clone, Copy)]
pub(in crate::freekill) enum Callee {
    /// A skill's hosted code.
    Code(u32, DefId),
    /// A function that the game holds.
    Function(Value),
    /// A function of `init.lua`.
    Prelude(&'static str),
}

/// The bridge of a closure that [`Bridge::push_function`] made.
#[inline]
pub(super) unsafe fn bridge<'a>(state: State) -> &'a Bridge {
    unsafe { &*ffi::lua_touserdata(state, ffi::lua_upvalueindex(1)).cast() }
}

/// Gives a helper's result, or raises its stop. The caller's frame must own nothing.
#[inline]
pub(super) unsafe fn finish<T: Copy>(bridge: &Bridge, result: Flow<T>) -> T {
    match result.map_err(|stop| _ = bridge.stop.borrow_mut().get_or_insert(stop)) {
        Ok(value) => value,
        Err(()) => unsafe {
            ffi::lua_pushboolean(bridge.state, 0);
            ffi::lua_error(bridge.state)
        },
    }
}

impl Bridge {
    unsafe fn push_function(&self, function: ffi::lua_CFunction, number: usize) {
        unsafe {
            ffi::lua_pushlightuserdata(self.state, std::ptr::from_ref(self).cast_mut().cast());
            ffi::lua_pushinteger(self.state, number as i64);
            ffi::lua_pushcclosure(self.state, function, 2);
        }
    }

    unsafe fn set_function(&self, name: &str, function: ffi::lua_CFunction, number: usize) {
        unsafe {
            self.push_text(name);
            self.push_function(function, number);
            ffi::lua_rawset(self.state, -3);
        }
    }

    /// Pushes the table `native`.
    pub(super) unsafe fn install(&self) {
        let state = self.state;
        let metamethods: [(_, ffi::lua_CFunction); 4] = [
            ("__index", proxy::index),
            ("__newindex", proxy::new_index),
            ("__len", proxy::length),
            ("__eq", proxy::equal),
        ];
        let functions: [(_, ffi::lua_CFunction); 13] = [
            ("ipairs", proxy::items),
            ("keys", proxy::keys),
            ("is_proxy", proxy::is_proxy),
            ("class_of", proxy::class_of),
            ("is_playing", is_playing),
            ("is_stopping", is_stopping),
            ("is_legacy", is_legacy),
            ("set_legacy", set_legacy),
            ("locate", locate),
            ("bind", bind),
            ("anchor", anchor),
            ("spend", budget::spend),
            ("counted", budget::counted),
        ];
        unsafe {
            let reserve = || {
                ffi::lua_pushboolean(state, 0);
                i64::from(ffi::luaL_ref(state, ffi::LUA_REGISTRYINDEX))
            };
            assert!(reserve() < Anchor::METATABLE.0, "a new state's registry is nearly empty");
            while reserve() < Anchor::FIRST_FREE.0 {}
            let keep = |Anchor(key)| ffi::lua_rawseti(state, ffi::LUA_REGISTRYINDEX, key);
            ffi::lua_pushlightuserdata(state, std::ptr::from_ref(self).cast_mut().cast());
            keep(Anchor::BRIDGE);
            ffi::lua_createtable(state, 0, 0);
            keep(Anchor::FLEETING);
            self.push_function(proxy::next_item, 0);
            keep(Anchor::NEXT_OF_PROXY);
            self.start_counting();
            ffi::lua_createtable(state, 0, 0);
            functions.into_iter().for_each(|(name, function)| self.set_function(name, function, 0));
            self.natives
                .iter()
                .enumerate()
                .for_each(|(number, native)| self.set_function(native.name, run_native, number));
            ffi::lua_createtable(state, 0, 0);
            metamethods.into_iter().for_each(|(name, function)| self.set_function(name, function, 0));
            self.set_anchor(Anchor::METATABLE, -1);
            ffi::lua_setfield(state, -2, c"proxy_metatable".as_ptr());
            self.push_new_proxy(ROOM.into(), true);
            ffi::lua_setfield(state, -2, c"room".as_ptr());
            ffi::lua_createtable(state, 0, 0);
            for seat in 0..MAX_SEATS as u8 {
                self.push_new_proxy(Player::at_seat(Seat(seat)).into(), true);
                ffi::lua_rawseti(state, -2, i64::from(seat) + 1);
            }
            ffi::lua_setfield(state, -2, c"players".as_ptr());
        }
    }

    #[inline]
    pub(super) fn check_memory(&self) -> Flow {
        // SAFETY: counting touches nothing, and collecting runs no finalizer.
        let is_over = || unsafe { ffi::lua_gc(self.state, ffi::LUA_GCCOUNT) } as usize > MEMORY_LIMIT >> 10;
        if is_over() && unsafe { ffi::lua_gc(self.state, ffi::LUA_GCCOLLECT) } >= 0 && is_over() {
            out_of_memory()
        } else {
            Ok(())
        }
    }

    /// Runs Lua for a game. A skill's code runs under its own generation of the API.
    pub(in crate::freekill) fn call(&self, game: &mut Game<'_>, callee: Callee, arguments: &[Value]) -> Flow<Value> {
        let (state, was_legacy) = (self.state, self.is_legacy.get());
        // SAFETY: Lua runs protected, and only reaches the game through the pointer, which outlives no borrow of it.
        unsafe {
            if ffi::lua_checkstack(state, arguments.len() as c_int + 24) == 0 {
                return fail("Lua's stack has overflowed");
            }
            let base = ffi::lua_gettop(state);
            ffi::lua_pushcfunction(state, locate);
            let result = self.push_call(game, callee, arguments).and_then(|count| {
                let outer = self.game.replace(std::ptr::from_mut(game).cast());
                let status = ffi::lua_pcall(state, count, 1, base + 1);
                self.game.set(outer);
                match (status, self.stop.take()) {
                    (_, Some(stop)) => Err(stop),
                    (ffi::LUA_OK, _) => self
                        .check_memory()
                        .and_then(|()| self.value_at(game, ffi::lua_gettop(state), Handing::Adopt, 0)),
                    (ffi::LUA_ERRMEM, _) => out_of_memory(),
                    _ => fail("Lua's stack has overflowed"),
                }
            });
            ffi::lua_settop(state, base);
            self.is_legacy.set(was_legacy);
            result
        }
    }

    /// Pushes a function and its arguments, and says how many of those there are.
    unsafe fn push_call(&self, game: &Game<'_>, callee: Callee, arguments: &[Value]) -> Flow<c_int> {
        unsafe {
            match callee {
                Callee::Code(code, skill) => {
                    self.is_legacy.set(game.rules.skill(skill).is_legacy);
                    self.push_anchor(Anchor::CODES);
                    ffi::lua_rawgeti(self.state, -1, i64::from(code) + 1);
                    self.push(game, skill_value(skill))?;
                }
                Callee::Function(function) => self.push(game, function)?,
                Callee::Prelude(name) => {
                    self.push_anchor(Anchor::PRELUDE);
                    self.push_text(name);
                    ffi::lua_rawget(self.state, -2);
                }
            }
            let raising = arguments.first().and_then(|&first| Raising::of(first)).filter(|_| self.is_legacy.get());
            if let Some(raising) = raising {
                // The legacy API has no raisings: a skill is only told the timing.
                self.push_anchor(Anchor::LEGACY_EVENTS);
                ffi::lua_rawgeti(self.state, -1, game.timing(raising).0.into());
                ffi::lua_remove(self.state, -2);
            }
            arguments[usize::from(raising.is_some())..].iter().try_for_each(|&argument| self.push(game, argument))?;
        }
        Ok(arguments.len() as c_int + c_int::from(matches!(callee, Callee::Code(..))))
    }

    #[inline]
    unsafe fn run_native(&self) -> Flow {
        let (state, mut arguments) = (self.state, [NIL; 10]);
        unsafe {
            let native = self.natives[ffi::lua_tointeger(state, ffi::lua_upvalueindex(2)) as usize];
            if self.stop.borrow().is_some() {
                return Err(Stop::unwound());
            }
            self.check_memory()?;
            let (game, handing) = (self.game()?, if native.adopts { Handing::Adopt } else { Handing::Copy });
            for (index, argument) in (1..=ffi::lua_gettop(state)).zip(&mut arguments) {
                *argument = self.value_at(game, index, handing, 0)?;
            }
            let result = (native.run)(game, &arguments)?;
            match List::of(result) {
                Some(list) if native.gives_copy => {
                    self.push_all(game, game.items(list))?;
                    game.pairs(list).iter().try_for_each(|&[key, value]| {
                        self.push(game, key).and_then(|()| self.push(game, value))?;
                        // Lua would raise an error at a key that is NaN.
                        if key.as_number().is_some_and(f64::is_nan) {
                            ffi::lua_pop(state, 2)
                        } else {
                            ffi::lua_rawset(state, -3)
                        }
                        Ok(())
                    })
                }
                _ => self.push(game, result),
            }
        }
    }

    /// The innermost line of a package that is running.
    unsafe fn place(&self) -> Option<(Location, String)> {
        unsafe {
            let mut frame: ffi::lua_Debug = std::mem::zeroed();
            // Finding a frame takes as long as it is deep, so the middle of a stack that has overflowed is left out.
            let depth = (0..20).rev().fold(0, |depth, bit| {
                if ffi::lua_getstack(self.state, depth | 1 << bit, &mut frame) != 0 { depth | 1 << bit } else { depth }
            });
            for level in (0..=depth).filter(|&level| level < FRAMES_AT_EACH_END || depth - level < FRAMES_AT_EACH_END) {
                if ffi::lua_getstack(self.state, level, &mut frame) == 0 {
                    break;
                }
                ffi::lua_getinfo(self.state, c"Sl".as_ptr(), &mut frame);
                if let Some(path) = CStr::from_ptr(frame.source).to_string_lossy().strip_prefix('@') {
                    let prefix = format!(
                        "{}:{}: ",
                        CStr::from_ptr(frame.short_src.as_ptr()).to_string_lossy(),
                        frame.currentline
                    );
                    return Some((
                        Location { path: path.into(), line: frame.currentline.max(1) as usize, column: 1 },
                        prefix,
                    ));
                }
            }
        }
        None
    }

    /// Makes the error at index 1 the reason to stop, unless there is one, and says where it happened.
    unsafe fn locate(&self) {
        let mut stop = self.stop.take();
        if stop.as_mut().is_none_or(|stop| stop.fault_mut().is_some_and(|fault| fault.location.is_none())) {
            let (location, prefix) = unsafe { self.place() }.unzip();
            let fault = stop.unwrap_or_else(|| {
                let is_text = unsafe { ffi::lua_type(self.state, 1) } == ffi::LUA_TSTRING;
                let message = if is_text {
                    String::from_utf8_lossy(unsafe { self.bytes_at(1) })
                } else {
                    "an error that is no text".into()
                };
                // A place in the prelude means nothing to a package's author.
                let in_prelude = || Some(message.strip_prefix("affray/")?.split_once(": ")?.1);
                Stop::fault(in_prelude().or(message.strip_prefix(&prefix.unwrap_or_default())).unwrap_or(&message))
            });
            stop = Some(location.into_iter().fold(fault, |fault, location| fault.at(|| location)));
        }
        self.stop.replace(stop);
    }
}

fn out_of_memory<T>() -> Flow<T> {
    fail(format!("not enough memory: packages may use {} MiB", MEMORY_LIMIT >> 20))
}

pub(super) unsafe fn bridge_of<'a>(state: State) -> &'a Bridge {
    unsafe {
        ffi::lua_rawgeti(state, ffi::LUA_REGISTRYINDEX, Anchor::BRIDGE.0);
        let bridge = &*ffi::lua_touserdata(state, -1).cast();
        ffi::lua_pop(state, 1);
        bridge
    }
}

unsafe extern "C-unwind" fn run_native(state: State) -> c_int {
    unsafe {
        let bridge = bridge(state);
        finish(bridge, bridge.run_native());
    }
    1
}

/// The handler of errors.
unsafe extern "C-unwind" fn locate(state: State) -> c_int {
    unsafe { bridge_of(state).locate() };
    1
}

unsafe extern "C-unwind" fn is_playing(state: State) -> c_int {
    unsafe { ffi::lua_pushboolean(state, (!bridge(state).game.get().is_null()).into()) };
    1
}

unsafe extern "C-unwind" fn is_stopping(state: State) -> c_int {
    unsafe { ffi::lua_pushboolean(state, bridge(state).stop.borrow().is_some().into()) };
    1
}

unsafe extern "C-unwind" fn is_legacy(state: State) -> c_int {
    unsafe { ffi::lua_pushboolean(state, bridge(state).is_legacy.get().into()) };
    1
}

/// Gives the setting that it replaces.
unsafe extern "C-unwind" fn set_legacy(state: State) -> c_int {
    unsafe { ffi::lua_pushboolean(state, bridge(state).is_legacy.replace(ffi::lua_toboolean(state, 1) != 0).into()) };
    1
}

/// `bind(value, "loaded" | "skill" | "template", number, contents)`: says what a loaded value is to the game.
/// `contents` is the table that holds a frozen one's entries.
unsafe extern "C-unwind" fn bind(state: State) -> c_int {
    unsafe {
        ffi::luaL_checktype(state, 2, ffi::LUA_TSTRING);
        let (bridge, number) = (bridge(state), ffi::luaL_checkinteger(state, 3) as u32);
        let sort = bridge.bytes_at(2);
        let value = Value::object(if sort == b"skill" { class::SKILL } else { class::LOADED }, number.into());
        let own = bridge.pair_for_good(1, value);
        let contents = if ffi::lua_type(state, 4) == ffi::LUA_TTABLE { bridge.pair_for_good(4, value) } else { own };
        if sort == b"template" {
            bridge.matches.borrow_mut().meanings.insert(ffi::lua_topointer(state, 1), Meaning::Template(contents));
        }
    }
    0
}

/// `anchor(value, "codes" | "card_kinds" | "next_of_table" | "legacy_events" | "prelude")`, or
/// `anchor(view, class, is_legacy, is_for_writing)`.
unsafe extern "C-unwind" fn anchor(state: State) -> c_int {
    unsafe {
        let bridge = bridge(state);
        let anchor = match ffi::lua_type(state, 2) {
            ffi::LUA_TSTRING if bridge.bytes_at(2) == b"codes" => Anchor::CODES,
            ffi::LUA_TSTRING if bridge.bytes_at(2) == b"card_kinds" => Anchor::CARD_KINDS,
            ffi::LUA_TSTRING if bridge.bytes_at(2) == b"next_of_table" => Anchor::NEXT_OF_TABLE,
            ffi::LUA_TSTRING if bridge.bytes_at(2) == b"legacy_events" => Anchor::LEGACY_EVENTS,
            ffi::LUA_TSTRING => Anchor::PRELUDE,
            _ => {
                let [is_legacy, is_for_writing] = [3, 4].map(|index| ffi::lua_toboolean(state, index) != 0);
                Anchor::view(ffi::luaL_checkinteger(state, 2) as usize, is_legacy, is_for_writing)
            }
        };
        bridge.set_anchor(anchor, 1);
    }
    0
}
