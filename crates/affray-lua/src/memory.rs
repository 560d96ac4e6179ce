//! One budget, and one pace of collection, for Lua's heap and the native memory that its objects hold.

use std::cell::Cell;

use affray_arena::script::Meter;
use mlua::Lua;

/// Native memory may grow by at least this much between collections.
const LEAST_GROWTH: usize = 2 << 20;
/// Lua's own limit follows the native memory in steps of this size.
const LIMIT_STEP: usize = 64 << 10;

pub struct Memory {
    pub meter: Meter,
    limit: usize,
    /// The native memory at which to collect next.
    threshold: Cell<usize>,
    /// The native memory that Lua's own limit leaves room for.
    reserved: Cell<usize>,
}

impl Memory {
    pub fn new(lua: &Lua, meter: Meter, limit: usize) -> mlua::Result<Self> {
        // To mlua, 0 means no limit.
        lua.set_memory_limit(limit.max(1))?;
        Ok(Self { meter, limit, threshold: Cell::new(LEAST_GROWTH), reserved: Cell::new(0) })
    }

    /// Comes before every call, so that a call refused for want of memory has changed nothing.
    #[inline]
    pub fn make_room(&self, lua: &Lua) -> mlua::Result<()> {
        if self.meter.bytes().abs_diff(self.reserved.get()) < LIMIT_STEP { Ok(()) } else { self.rebalance(lua) }
    }

    #[cold]
    fn rebalance(&self, lua: &Lua) -> mlua::Result<()> {
        let total = || self.meter.bytes() + lua.used_memory();
        // To Lua a runtime is a few bytes, so it would let thousands of dead ones pile up.
        if self.meter.bytes() > self.threshold.get() || total() > self.limit {
            lua.gc_collect()?;
            self.threshold.set(self.meter.bytes() + total().max(LEAST_GROWTH));
        }
        if total() > self.limit {
            return Err(mlua::Error::MemoryError(OUT_OF_MEMORY.into()));
        }
        self.reserved.set(self.meter.bytes());
        lua.set_memory_limit(self.limit - self.meter.bytes()).map(drop)
    }
}

/// Lua's own words for it.
pub const OUT_OF_MEMORY: &str = "not enough memory";
