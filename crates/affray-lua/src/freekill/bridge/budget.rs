//! What Lua's work counts as. One instruction can copy or search any amount, so that counts as further instructions.

use std::ffi::{c_int, c_void};

use affray_core::{Flow, fail};
use mlua::ffi;

use super::entry::{bridge, bridge_of, finish};
use super::{Bridge, INSTRUCTION_LIMIT, State};

/// The instructions between two looks at the limits.
const INSTRUCTIONS_PER_TICK: c_int = 5000;
/// How many bytes that are made or searched count as one instruction.
const BYTES_PER_INSTRUCTION: usize = 16;
/// A smaller block costs no more than the instruction that makes it.
const SMALLEST_COUNTED_BLOCK: usize = 1024;
/// After this many bytes the limits are looked at without waiting for the tick.
const BYTES_PER_TICK: usize = 16 << 20;

impl Bridge {
    /// Starts to count instructions and allocations.
    pub(super) unsafe fn start_counting(&self) {
        unsafe {
            ffi::lua_sethook(self.state, Some(tick), ffi::LUA_MASKCOUNT, INSTRUCTIONS_PER_TICK);
            ffi::lua_setallocf(self.state, allocate, std::ptr::from_ref(self).cast_mut().cast());
        }
    }

    #[inline]
    fn spend(&self, instructions: u64) -> Flow {
        self.instructions.set(self.instructions.get().saturating_add(instructions));
        if self.instructions.get() > INSTRUCTION_LIMIT { out_of_instructions() } else { Ok(()) }
    }
}

impl Drop for Bridge {
    fn drop(&mut self) {
        // SAFETY: the state is still open. It closes with mlua's allocator, which made every block.
        unsafe { ffi::lua_setallocf(self.state, self.allocator.0, self.allocator.1) }
    }
}

#[cold]
fn out_of_instructions() -> Flow {
    fail(format!("Lua has done the work of {INSTRUCTION_LIMIT} instructions at one go, so it may never end"))
}

/// An allocator must not raise an error, so it has the next instruction tick. Lua lets a hook be set at any moment.
unsafe extern "C" fn allocate(bridge: *mut c_void, block: *mut c_void, old_size: usize, size: usize) -> *mut c_void {
    unsafe {
        let bridge = &*bridge.cast::<Bridge>();
        let (allocate, data) = bridge.allocator;
        let made = allocate(data, block, old_size, size);
        if size >= SMALLEST_COUNTED_BLOCK && !made.is_null() {
            bridge.allocated.set(bridge.allocated.get().saturating_add(size));
            if bridge.allocated.get() > BYTES_PER_TICK {
                ffi::lua_sethook(bridge.state, Some(tick), ffi::LUA_MASKCOUNT, 1);
            }
        }
        made
    }
}

unsafe extern "C-unwind" fn tick(state: State, _: *mut ffi::lua_Debug) {
    unsafe {
        let (bridge, ran) = (bridge_of(state), ffi::lua_gethookcount(state));
        if ran != INSTRUCTIONS_PER_TICK {
            ffi::lua_sethook(state, Some(tick), ffi::LUA_MASKCOUNT, INSTRUCTIONS_PER_TICK);
        }
        let work = ran as usize + bridge.allocated.take() / BYTES_PER_INSTRUCTION;
        finish(bridge, bridge.spend(work as u64).and_then(|()| bridge.check_memory()));
    }
}

/// `spend(instructions)`
pub(super) unsafe extern "C-unwind" fn spend(state: State) -> c_int {
    unsafe { finish(bridge(state), bridge(state).spend(ffi::lua_tonumber(state, 1) as u64)) };
    0
}

/// `counted(f, least)`: a library function that has no upvalue, made to pay for going through its first argument. With
/// `least` it shifts the items from the position in its second argument on, if it has that many arguments.
pub(super) unsafe extern "C-unwind" fn counted(state: State) -> c_int {
    unsafe {
        ffi::lua_settop(state, 2);
        ffi::lua_pushvalue(state, ffi::lua_upvalueindex(1));
        ffi::lua_insert(state, 1);
        ffi::lua_pushcclosure(state, call_counted, 3);
    }
    1
}

/// The function runs in this frame, so that it costs no second call and its errors keep their place.
unsafe extern "C-unwind" fn call_counted(state: State) -> c_int {
    unsafe {
        let least = ffi::lua_tointeger(state, ffi::lua_upvalueindex(3));
        let work = match ffi::lua_type(state, 1) {
            _ if i64::from(ffi::lua_gettop(state)) < least => 0,
            ffi::LUA_TSTRING => (ffi::lua_rawlen(state, 1) / BYTES_PER_INSTRUCTION) as i64,
            ffi::LUA_TTABLE if least > 0 => ffi::luaL_len(state, 1).saturating_sub(ffi::lua_tointeger(state, 2)),
            ffi::LUA_TTABLE => ffi::lua_rawlen(state, 1) as i64,
            _ => 0,
        };
        if work > 0 {
            finish(bridge(state), bridge(state).spend(work as u64));
        }
        ffi::lua_tocfunction(state, ffi::lua_upvalueindex(2)).map_or(0, |function| function(state))
    }
}
