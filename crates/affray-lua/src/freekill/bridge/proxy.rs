//! The metamethods of proxies, and the order of a table's keys.
//!
//! A class's *view* says what each key means: a function is a method, a table holds a property's accessor, a number is
//! the symbol of a declared field, and the entry under `true` is the fallback.

use std::cmp::Ordering;
use std::ffi::c_int;

use affray_core::{Flow, Symbol};
use affray_table::data::{Card, NIL, Record, Value, layout_index};
use mlua::ffi;

use super::entry::{bridge, finish};
use super::values::{Handing, Rank, stale};
use super::{Anchor, Bridge, State};

/// What is left to do once a key has been looked up. It may run Lua code.
#[derive(Clone, Copy)]
enum Then {
    /// The result is on the stack.
    Return,
    /// The accessor on the stack is called with the metamethod's own arguments but the key.
    Access,
    /// The key is not the object's own.
    Miss { class: Value, kind: Option<i32>, view: Anchor },
}

impl Bridge {
    unsafe fn subject(&self) -> Flow<Value> {
        unsafe { self.proxied(1).map_or_else(stale, |object| Ok(self.game()?.resolve(object))) }
    }

    fn view_of(&self, object: Value, is_for_writing: bool) -> Anchor {
        Anchor::view(layout_index(object).map_or(0, |layout| layout + 1), self.is_legacy.get(), is_for_writing)
    }

    /// Pushes the view's entry for the key.
    unsafe fn push_member(&self, view: Anchor) -> c_int {
        unsafe {
            self.push_anchor(view);
            ffi::lua_pushvalue(self.state, 2);
            ffi::lua_rawget(self.state, -2)
        }
    }

    #[inline]
    unsafe fn look_up(&self) -> Flow<Then> {
        let state = self.state;
        unsafe {
            let (object, game) = (self.subject()?, self.game()?);
            let view = self.view_of(object, false);
            let key = match ffi::lua_type(state, 2) {
                ffi::LUA_TSTRING => match self.push_member(view) {
                    ffi::LUA_TFUNCTION => return Ok(Then::Return),
                    ffi::LUA_TTABLE => return Ok(Then::Access),
                    ffi::LUA_TNUMBER => Symbol(ffi::lua_tointeger(state, -1) as u32).into(),
                    _ => std::str::from_utf8(self.bytes_at(2)).ok().and_then(|text| game.find_text(text)).into(),
                },
                _ => self.value_at(game, 2, Handing::Copy, 0)?,
            };
            let value = if key == NIL { NIL } else { game.read(object, key) };
            if value != NIL {
                return self.push(game, value).map(|()| Then::Return);
            }
            let class = if game.pairs(object).is_empty() { NIL } else { game.lookup(object, game.find_text("class")) };
            Ok(Then::Miss { class, kind: Card::of(object).map(|card| game.get(card.kind())), view })
        }
    }

    unsafe fn store(&self) -> Flow<Then> {
        unsafe {
            let (object, game) = (self.subject()?, self.game()?);
            if self.push_member(self.view_of(object, true)) == ffi::LUA_TTABLE {
                return Ok(Then::Access);
            }
            self.check_memory()?;
            let key = self.value_at(game, 2, Handing::Adopt, 0)?;
            let value = self.value_at(game, 3, Handing::Adopt, 0)?;
            game.put(object, key, value).map(|()| Then::Return)
        }
    }

    /// Pushes the keys of the proxy at index 1, or of the plain table at index 2, in their order. The second result
    /// says whether some had none.
    unsafe fn push_keys(&self) -> Flow<c_int> {
        let state = self.state;
        unsafe {
            self.check_memory()?;
            if let Some(object) = self.proxied(1) {
                let game = self.game()?;
                return self.push_all(game, &game.keys(object)).map(|()| 1);
            }
            if self.is_stale(1) {
                return stale();
            }
            ffi::lua_settop(state, 1);
            ffi::lua_createtable(state, 0, 0);
            let mut ranks = Vec::new();
            ffi::lua_pushnil(state);
            while ffi::lua_next(state, 1) != 0 {
                ranks.push((self.rank(3), ranks.len() as i64 + 1));
                ffi::lua_copy(state, 3, 4);
                ffi::lua_rawseti(state, 2, ranks.len() as i64);
                self.check_memory()?;
            }
            self.instructions.set(self.instructions.get() + 10 * ranks.len() as u64);
            ranks.sort_by(|left, right| left.0.partial_cmp(&right.0).unwrap_or(Ordering::Equal));
            ffi::lua_createtable(state, ranks.len() as c_int, 0);
            for (position, &(_, unsorted)) in (1..).zip(&ranks) {
                ffi::lua_rawgeti(state, 2, unsorted);
                ffi::lua_rawseti(state, 3, position);
            }
            ffi::lua_pushboolean(state, (ranks.iter().filter(|(rank, _)| *rank == Rank::None).count() > 1).into());
            Ok(2)
        }
    }
}

pub(super) unsafe extern "C-unwind" fn index(state: State) -> c_int {
    unsafe {
        let bridge = bridge(state);
        match finish(bridge, bridge.look_up()) {
            Then::Return => {}
            Then::Access => {
                ffi::lua_rawgeti(state, -1, 1);
                ffi::lua_pushvalue(state, 1);
                ffi::lua_call(state, 1, 1);
            }
            Then::Miss { class, kind, view } => inherit(bridge, class, kind, view),
        }
        1
    }
}

/// Looks a key up in a card's kind, an instance's class, and the view's fallback.
unsafe fn inherit(bridge: &Bridge, class: Value, kind: Option<i32>, view: Anchor) {
    let state = bridge.state;
    unsafe {
        let has_key = || {
            ffi::lua_pushvalue(state, 2);
            ffi::lua_gettable(state, -2) != ffi::LUA_TNIL
        };
        if let Some(kind) = kind {
            bridge.push_anchor(Anchor::CARD_KINDS);
            if ffi::lua_rawgeti(state, -1, i64::from(kind) + 1) == ffi::LUA_TTABLE && has_key() {
                return;
            }
        }
        if class.is(affray_table::data::class::LOADED) {
            finish(bridge, bridge.game().and_then(|game| bridge.push(game, class)));
            if ffi::lua_type(state, -1) == ffi::LUA_TTABLE
                && ffi::lua_getfield(state, -1, c"__instanceDict".as_ptr()) == ffi::LUA_TTABLE
                && has_key()
            {
                return;
            }
        }
        bridge.push_anchor(view);
        ffi::lua_pushboolean(state, 1);
        if ffi::lua_rawget(state, -2) == ffi::LUA_TFUNCTION {
            ffi::lua_pushvalue(state, 1);
            ffi::lua_pushvalue(state, 2);
            ffi::lua_call(state, 2, 1);
        }
    }
}

pub(super) unsafe extern "C-unwind" fn new_index(state: State) -> c_int {
    unsafe {
        let bridge = bridge(state);
        if let Then::Access = finish(bridge, bridge.store()) {
            ffi::lua_rawgeti(state, -1, 1);
            ffi::lua_pushvalue(state, 1);
            ffi::lua_pushvalue(state, 3);
            ffi::lua_call(state, 2, 0);
        }
        0
    }
}

pub(super) unsafe extern "C-unwind" fn length(state: State) -> c_int {
    unsafe {
        let bridge = bridge(state);
        let len = finish(bridge, bridge.subject().and_then(|object| Ok(bridge.game()?.items(object).len())));
        ffi::lua_pushinteger(state, len as i64);
        1
    }
}

/// A table that became a record has two proxies.
pub(super) unsafe extern "C-unwind" fn equal(state: State) -> c_int {
    unsafe {
        let bridge = bridge(state);
        let [left, right] = [1, 2].map(|index| Some(bridge.game.get().as_ref()?.resolve(bridge.proxied(index)?)));
        ffi::lua_pushboolean(state, (left.is_some() && left == right).into());
        1
    }
}

pub(super) unsafe extern "C-unwind" fn keys(state: State) -> c_int {
    unsafe {
        ffi::luaL_checktype(state, 1, ffi::LUA_TTABLE);
        let bridge = bridge(state);
        finish(bridge, bridge.push_keys())
    }
}

pub(super) unsafe extern "C-unwind" fn is_proxy(state: State) -> c_int {
    unsafe {
        ffi::lua_pushboolean(
            state,
            (ffi::lua_type(state, 1) == ffi::LUA_TTABLE && bridge(state).proxied(1).is_some()).into(),
        );
        1
    }
}

pub(super) unsafe extern "C-unwind" fn class_of(state: State) -> c_int {
    unsafe {
        let bridge = bridge(state);
        let object = bridge.proxied(1).filter(|_| ffi::lua_type(state, 1) == ffi::LUA_TTABLE);
        let object = object.map(|object| bridge.game.get().as_ref().map_or(object, |game| game.resolve(object)));
        match object.map(layout_index) {
            Some(layout) => bridge.push_text(layout.map_or("List", |layout| affray_table::data::LAYOUTS[layout].name)),
            None => ffi::lua_pushnil(state),
        }
        1
    }
}
