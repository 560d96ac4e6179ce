//! Room on a thread whose stack the host chose. Where there is too little, a call maps a stack of its own, which costs
//! some microseconds.

use affray::sim::STACK_BYTES;

/// Enough to read nested JSON, and to spare GamingTS from mapping a stack for each handler. A battle asks for what it
/// needs beyond that.
const NEEDED: usize = 384 << 10;

#[inline]
pub fn with_room<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(NEEDED, STACK_BYTES, work)
}
