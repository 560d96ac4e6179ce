//! The stack of a running VM.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;

use crate::ffi::{self, SQVM};

/// A VM that is open for as long as this is held. Squirrel checks neither indices nor room on its stack, so this
/// crate uses only slots that it was given or has pushed, and at most [`ROOM`] of the latter.
#[derive(Clone, Copy)]
pub struct Vm(*mut SQVM);

/// The free slots that Squirrel promises a native function. `sq_reservestack` cannot add to them: in 3.1 it leaves
/// closures' open variables pointing at the old stack.
pub const ROOM: i64 = 15;

/// Runs a native function. It gives its number of results, or a message to throw. A panic is thrown too.
///
/// # Safety
/// As for [`Vm::new`].
pub unsafe fn native(vm: *mut SQVM, body: impl FnOnce(Vm) -> Result<i64, String>) -> i64 {
    if vm.is_null() {
        return ffi::ERROR;
    }
    // SAFETY: the caller's promise.
    let vm = unsafe { Vm::new(vm) };
    let top = vm.top();
    let result = catch_unwind(AssertUnwindSafe(|| body(vm))).unwrap_or_else(|_| Err("Affray has panicked".into()));
    result.unwrap_or_else(|message| {
        vm.set_top(top);
        vm.push_text(&message);
        // SAFETY: the message is on the stack.
        unsafe { ffi::sq_throwobject(vm.0) }
    })
}

// SAFETY, for each block below: the VM is open, and indices are within its stack.
impl Vm {
    /// # Safety
    /// `vm` stays open, and on this thread, while the result is in use.
    pub unsafe fn new(vm: *mut SQVM) -> Self {
        Self(vm)
    }

    pub fn raw(self) -> *mut SQVM {
        self.0
    }

    pub fn top(self) -> i64 {
        unsafe { ffi::sq_gettop(self.0) }
    }

    pub fn set_top(self, top: i64) {
        unsafe { ffi::sq_settop(self.0, top) }
    }

    /// Does something, and pops whatever that has left on the stack.
    pub fn scoped<T>(self, work: impl FnOnce() -> T) -> T {
        let (top, result) = (self.top(), work());
        self.set_top(top);
        result
    }

    pub fn kind(self, index: i64) -> u32 {
        unsafe { ffi::sq_gettype(self.0, index) & ffi::TYPE_MASK }
    }

    pub fn push_copy(self, index: i64) {
        unsafe { ffi::sq_push(self.0, index) }
    }

    pub fn push_root(self) {
        unsafe { ffi::sq_pushroottable(self.0) }
    }

    pub fn push_table(self, capacity: usize) {
        unsafe { ffi::sq_newtableex(self.0, capacity as i64) }
    }

    pub fn push_text(self, text: &str) {
        unsafe { ffi::sq_pushstring(self.0, text.as_ptr().cast(), text.len() as i64) }
    }

    pub fn push_pointer<T>(self, pointer: &T) {
        unsafe { ffi::sq_pushuserpointer(self.0, ptr::from_ref(pointer).cast()) }
    }

    /// Replaces the top value with a function, whose calls find that value after their arguments.
    pub fn close_over(self, function: ffi::Function) {
        unsafe { ffi::sq_newclosure(self.0, function, 1) }
    }

    /// Gives the table on top a slot, whose value `push` pushes.
    pub fn set_slot(self, key: &str, push: impl FnOnce()) {
        self.push_text(key);
        push();
        self.store();
    }

    /// Pops a value and a key into the table below them.
    pub fn store(self) {
        unsafe { ffi::sq_rawset(self.0, -3) };
    }

    /// Replaces the key on top with its value in the table below, or pops it and says that there is none.
    pub fn fetch(self) -> bool {
        unsafe { ffi::sq_rawget(self.0, -2) == ffi::OK }
    }

    /// A string's bytes.
    ///
    /// # Safety
    /// The slot holds a string for as long as the result is in use.
    pub unsafe fn bytes<'a>(self, index: i64) -> &'a [u8] {
        let mut start = ptr::null();
        unsafe {
            ffi::sq_getstring(self.0, index, &mut start);
            std::slice::from_raw_parts(start.cast(), ffi::sq_getsize(self.0, index) as usize)
        }
    }

    /// What the pointer in a slot points to.
    ///
    /// # Safety
    /// The slot was filled by [`Self::push_pointer`], with a `T` that outlives the result.
    pub unsafe fn pointee<'a, T>(self, index: i64) -> &'a T {
        let mut pointer = ptr::null();
        unsafe {
            ffi::sq_getuserpointer(self.0, index, &mut pointer);
            &*pointer.cast()
        }
    }

    /// A value as `tostring` gives it, unless that throws or gives no string.
    pub fn shown(self, index: i64) -> Option<Vec<u8>> {
        self.scoped(|| unsafe {
            (ffi::sq_tostring(self.0, index) == ffi::OK && self.kind(-1) == ffi::STRING).then(|| self.bytes(-1).into())
        })
    }

    /// The message of a value that was thrown.
    pub fn message(self, index: i64) -> String {
        self.shown(index).map_or("a value that has no text".into(), |text| String::from_utf8_lossy(&text).into())
    }

    /// The message of what was last thrown. The VM lets go of that value.
    pub fn take_error(self) -> String {
        self.scoped(|| {
            unsafe {
                ffi::sq_getlasterror(self.0);
                ffi::sq_reseterror(self.0);
            }
            self.message(-1)
        })
    }

    /// Whether integers and floats have 64 bits. A narrower VM reads and writes only part of each.
    pub fn has_wide_numbers(self) -> bool {
        let (mut integer, mut float) = (0, 0.0);
        self.scoped(|| unsafe {
            ffi::sq_pushinteger(self.0, i64::MAX);
            ffi::sq_pushfloat(self.0, 0.1);
            ffi::sq_getinteger(self.0, -2, &mut integer);
            ffi::sq_getfloat(self.0, -1, &mut float);
        });
        (integer, float) == (i64::MAX, 0.1)
    }
}
