//! Turning the game's values into Lua's, and back.

use std::cmp::Ordering;
use std::ffi::{c_int, c_void};

use affray_core::{Flow, fail};
use affray_table::Game;
use affray_table::data::{List, NIL, Value, class, is_object};
use mlua::ffi;
use smallvec::SmallVec;

use super::{Anchor, Bridge, Matches, Meaning};

const MAX_DEPTH: usize = 64;
const MAX_ITEMS: usize = 60_000;
/// A closure's payload is its number in the step, with the step's number above it.
const CLOSURE_BITS: u32 = 20;

/// What becomes of a plain table that is handed to the game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Handing {
    Copy,
    Adopt,
}

/// Where a key comes in a table's order, which is the same on every run.
#[derive(PartialEq, PartialOrd)]
pub(super) enum Rank<'a> {
    Number(f64),
    Text(&'a [u8]),
    Boolean(bool),
    /// A player, a card of the deck, a skill, or something else that was loaded.
    Lasting(u64),
    /// By when this step first saw it.
    Fleeting(i64),
    /// A class, or an instance, that has a name.
    Named(&'a [u8]),
    None,
}

// Every function here expects its indexes to be absolute and valid, and a few free slots on the stack.
impl Bridge {
    pub(super) unsafe fn push_anchor(&self, Anchor(key): Anchor) -> c_int {
        unsafe { ffi::lua_rawgeti(self.state, ffi::LUA_REGISTRYINDEX, key) }
    }

    pub(super) unsafe fn set_anchor(&self, Anchor(key): Anchor, index: c_int) {
        unsafe {
            ffi::lua_pushvalue(self.state, index);
            ffi::lua_rawseti(self.state, ffi::LUA_REGISTRYINDEX, key);
        }
    }

    /// Keeps the Lua value at `index` alive, and remembers what it is.
    pub(super) unsafe fn pair(&self, index: c_int, value: Value, is_lasting: bool) -> Anchor {
        let (matches, first) =
            if is_lasting { (&self.lasting, Anchor::FIRST_LASTING) } else { (&self.fleeting, Anchor::FIRST_FLEETING) };
        let Matches { meanings, anchors, count } = &mut *matches.borrow_mut();
        let anchor = Anchor(first - *count);
        *count += 1;
        meanings.insert(unsafe { ffi::lua_topointer(self.state, index) }, Meaning::Is(value));
        anchors.entry(value).or_insert(anchor);
        unsafe { self.set_anchor(anchor, index) };
        anchor
    }

    #[inline]
    pub(super) fn meaning(&self, pointer: *const c_void) -> Option<Meaning> {
        let fleeting = self.fleeting.borrow().meanings.get(&pointer).copied();
        fleeting.or_else(|| self.lasting.borrow().meanings.get(&pointer).copied())
    }

    /// The game's object that the table at `index` is a proxy of.
    #[inline]
    pub(super) unsafe fn proxied(&self, index: c_int) -> Option<Value> {
        match self.meaning(unsafe { ffi::lua_topointer(self.state, index) })? {
            Meaning::Is(value) => is_object(value).then_some(value),
            Meaning::Template(_) => None,
        }
    }

    pub(super) unsafe fn bytes_at<'a>(&self, index: c_int) -> &'a [u8] {
        let mut len = 0;
        unsafe { std::slice::from_raw_parts(ffi::lua_tolstring(self.state, index, &mut len).cast(), len) }
    }

    pub(super) unsafe fn push_text(&self, text: &str) {
        unsafe { ffi::lua_pushlstring(self.state, text.as_ptr().cast(), text.len()) };
    }

    /// Pushes exactly one value, even if it fails.
    #[inline]
    pub(super) unsafe fn push(&self, game: &Game<'_>, value: Value) -> Flow {
        let state = self.state;
        unsafe {
            match (value.as_number(), value.as_text()) {
                (Some(number), _) if (number as i64) as f64 == number => ffi::lua_pushinteger(state, number as i64),
                (Some(number), _) => ffi::lua_pushnumber(state, number),
                (_, Some(text)) => self.push_text(game.text(text)),
                _ if value.is_nullish() => ffi::lua_pushnil(state),
                _ if value == true.into() || value == false.into() => {
                    ffi::lua_pushboolean(state, value.is_truthy().into())
                }
                _ => return self.push_reference(game, game.resolve(value)),
            }
        }
        Ok(())
    }

    unsafe fn push_reference(&self, game: &Game<'_>, value: Value) -> Flow {
        let is_lasting = if is_object(value) { game.rules.is_fixed(value) } else { !value.is(class::FLEETING) };
        let anchor = if is_lasting { &self.lasting } else { &self.fleeting }.borrow().anchors.get(&value).copied();
        unsafe {
            match anchor {
                Some(anchor) => _ = self.push_anchor(anchor),
                None if is_object(value) => self.push_new_proxy(value, is_lasting),
                None => ffi::lua_pushnil(self.state),
            }
        }
        if anchor.is_none() && value.is(class::FLEETING) {
            return fail(
                "a function made in an earlier action was kept in the game's data; define it when the file loads",
            );
        }
        Ok(())
    }

    pub(super) unsafe fn push_new_proxy(&self, object: Value, is_lasting: bool) {
        unsafe {
            ffi::lua_createtable(self.state, 0, 0);
            self.make_proxy(ffi::lua_gettop(self.state), object, is_lasting);
        }
    }

    unsafe fn make_proxy(&self, index: c_int, object: Value, is_lasting: bool) {
        unsafe {
            self.push_anchor(Anchor::METATABLE);
            ffi::lua_setmetatable(self.state, index);
            self.pair(index, object, is_lasting);
        }
    }

    /// Pushes a plain table of some values.
    pub(super) unsafe fn push_all(&self, game: &Game<'_>, items: &[Value]) -> Flow {
        unsafe {
            ffi::lua_createtable(self.state, items.len() as c_int, 0);
            (1..).zip(items).try_for_each(|(position, &item)| {
                let pushed = self.push(game, item);
                ffi::lua_rawseti(self.state, -2, position);
                pushed
            })
        }
    }

    #[inline]
    pub(super) unsafe fn value_at(
        &self,
        game: &mut Game<'_>,
        index: c_int,
        handing: Handing,
        depth: usize,
    ) -> Flow<Value> {
        let state = self.state;
        unsafe {
            Ok(match ffi::lua_type(state, index) {
                ffi::LUA_TNIL | ffi::LUA_TNONE => NIL,
                ffi::LUA_TBOOLEAN => (ffi::lua_toboolean(state, index) != 0).into(),
                // Zeros must be one key, and a NaN that `string.unpack` forged must not read as a reference.
                ffi::LUA_TNUMBER => {
                    Some(ffi::lua_tonumber(state, index) + 0.0).filter(|it| !it.is_nan()).unwrap_or(f64::NAN).into()
                }
                ffi::LUA_TSTRING => game.intern(&String::from_utf8_lossy(self.bytes_at(index)))?.into(),
                kind => match self.meaning(ffi::lua_topointer(state, index)) {
                    Some(Meaning::Is(value)) => game.resolve(value),
                    meaning => self.new_value(game, index, kind, meaning, handing, depth)?,
                },
            })
        }
    }

    unsafe fn new_value(
        &self,
        game: &mut Game<'_>,
        index: c_int,
        kind: c_int,
        meaning: Option<Meaning>,
        handing: Handing,
        depth: usize,
    ) -> Flow<Value> {
        let state = self.state;
        unsafe {
            if depth > MAX_DEPTH || ffi::lua_checkstack(state, 8) == 0 {
                return fail(format!("tables that are handed to the game may nest at most {MAX_DEPTH} deep"));
            }
            if let Some(Meaning::Template(contents)) = meaning {
                self.push_anchor(contents);
                let copy = self.table_at(game, ffi::lua_gettop(state), Handing::Copy, depth);
                ffi::lua_pop(state, 1);
                return copy;
            }
            if kind == ffi::LUA_TTABLE {
                return if self.is_stale(index) { stale() } else { self.table_at(game, index, handing, depth) };
            }
            let number = self.fleeting.borrow().count as u64;
            if number >> CLOSURE_BITS != 0 {
                return fail("a step has handed the game more than a million objects");
            }
            let step = u64::from(self.steps.get()) & ((1 << CLOSURE_BITS) - 1);
            let closure = Value::object(class::FLEETING, step << CLOSURE_BITS | number);
            self.pair(index, closure, false);
            Ok(closure)
        }
    }

    /// Whether a table that means nothing to the game was once a proxy.
    pub(super) unsafe fn is_stale(&self, index: c_int) -> bool {
        unsafe {
            ffi::lua_getmetatable(self.state, index) != 0 && {
                self.push_anchor(Anchor::METATABLE);
                let is_proxy = ffi::lua_rawequal(self.state, -1, -2) != 0;
                ffi::lua_pop(self.state, 2);
                is_proxy
            }
        }
    }

    /// On failure the stack may hold more than before, which whoever ends the call drops.
    unsafe fn table_at(&self, game: &mut Game<'_>, index: c_int, handing: Handing, depth: usize) -> Flow<Value> {
        let (state, list) = (self.state, game.create::<List>());
        game.check_size()?;
        unsafe {
            let len = ffi::lua_rawlen(state, index);
            if handing == Handing::Adopt {
                // First, so that a table which holds itself is found.
                self.make_proxy(index, list.into(), false);
            }
            for position in 1..=len.min(MAX_ITEMS) {
                ffi::lua_rawgeti(state, index, position as i64);
                let item = self.value_at(game, ffi::lua_gettop(state), handing, depth + 1)?;
                ffi::lua_pop(state, 1);
                game.push(list, item)?;
            }
            let mut entries = SmallVec::<[(Rank, Value, Value); 8]>::new();
            ffi::lua_pushnil(state);
            while ffi::lua_next(state, index) != 0 {
                let key = ffi::lua_gettop(state) - 1;
                if len + entries.len() > MAX_ITEMS {
                    return fail(format!("a table that is handed to the game may have at most {MAX_ITEMS} entries"));
                }
                if ffi::lua_isinteger(state, key) == 0 || !(1..=len as i64).contains(&ffi::lua_tointeger(state, key)) {
                    let [name, value] = [key, key + 1].map(|at| self.value_at(game, at, handing, depth + 1));
                    entries.push((self.rank(key), name?, value?));
                }
                ffi::lua_pop(state, 1);
            }
            entries.sort_by(|left, right| left.0.partial_cmp(&right.0).unwrap_or(Ordering::Equal));
            entries.into_iter().try_for_each(|(_, key, value)| game.assign(list, key, value))?;
            if handing == Handing::Adopt {
                self.empty(index);
            }
        }
        Ok(list.into())
    }

    unsafe fn empty(&self, index: c_int) {
        let state = self.state;
        unsafe {
            ffi::lua_pushnil(state);
            while ffi::lua_next(state, index) != 0 {
                ffi::lua_copy(state, -2, -1);
                ffi::lua_pushnil(state);
                ffi::lua_rawset(state, index);
            }
        }
    }

    /// The rank borrows from the key, which must stay in its table meanwhile.
    pub(super) unsafe fn rank<'a>(&self, index: c_int) -> Rank<'a> {
        let state = self.state;
        unsafe {
            match ffi::lua_type(state, index) {
                ffi::LUA_TNUMBER => Rank::Number(ffi::lua_tonumber(state, index)),
                ffi::LUA_TSTRING => Rank::Text(self.bytes_at(index)),
                ffi::LUA_TBOOLEAN => Rank::Boolean(ffi::lua_toboolean(state, index) != 0),
                kind => {
                    let pointer = ffi::lua_topointer(state, index);
                    if let Some(Meaning::Is(value)) = self.meaning(pointer) {
                        let anchor = self.fleeting.borrow().anchors.get(&value).copied();
                        return anchor.map_or(Rank::Lasting(value.bits()), |Anchor(key)| Rank::Fleeting(-key));
                    }
                    if kind != ffi::LUA_TTABLE {
                        return Rank::None;
                    }
                    self.push_text("name");
                    let rank = if ffi::lua_rawget(state, index) == ffi::LUA_TSTRING {
                        Rank::Named(self.bytes_at(-1))
                    } else {
                        Rank::None
                    };
                    ffi::lua_pop(state, 1);
                    rank
                }
            }
        }
    }
}

pub(super) fn stale<T>() -> Flow<T> {
    fail("this data was kept in a Lua variable from an earlier action; keep it in a mark or a tag")
}
