//! Room to run content, on a thread whose stack the host chose. Where there is too little, a call maps a stack of its
//! own, which costs some microseconds.

use affray::sim::STACK_BYTES;

/// GamingTS makes room for each of its handlers, so this only has to spare them from mapping a stack each.
const FOR_GAMING_TS: usize = 384 << 10;
/// A duel's and a table's own rules also nest, a hundred deep, between handlers.
const FOR_TURNS: usize = 2 << 20;

/// For a call that may run an arena's content.
#[inline]
pub fn for_arena<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(FOR_GAMING_TS, STACK_BYTES, work)
}

/// For a call that may run a duel's or a table's. Lua makes no room for itself.
#[inline]
pub fn for_turns<T>(has_lua: bool, work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(if has_lua { STACK_BYTES } else { FOR_TURNS }, STACK_BYTES, work)
}
