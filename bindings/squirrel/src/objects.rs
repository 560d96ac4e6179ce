//! An [`Object`] is userdata, whose delegate has the methods of its class. The registry has those delegates.

use std::ffi::c_void;
use std::ptr;

use affray::arena::script::{CLASSES, Class, Object};

use crate::ffi;
use crate::vm::Vm;

/// Its address is the key, in a runtime's own delegate, of its provider. No script can make such a key.
static FUNCTION_KEY: u8 = 0;

/// Tells our userdata from the game's.
fn type_tag() -> *const c_void {
    CLASSES.as_ptr().cast()
}

/// Makes the table that `push` pushes the delegate of a class's objects.
pub fn define_class(vm: Vm, class: &'static Class, push: impl FnOnce()) {
    vm.scoped(|| {
        // SAFETY: the VM is open.
        unsafe { ffi::sq_pushregistrytable(vm.raw()) };
        vm.push_pointer(class);
        push();
        vm.store();
    });
}

/// Pushes an object, by way of two more slots.
pub fn push(vm: Vm, object: &Object) {
    const { assert!(align_of::<Object>() <= 8, "userdata is aligned to 8 bytes") };
    // SAFETY: the userdata is filled before it gets its tag and its hook.
    unsafe {
        ffi::sq_newuserdata(vm.raw(), size_of::<Object>() as u64).cast::<Object>().write(object.clone());
        let userdata = vm.top();
        ffi::sq_settypetag(vm.raw(), userdata, type_tag());
        ffi::sq_setreleasehook(vm.raw(), userdata, release);
        ffi::sq_pushregistrytable(vm.raw());
        vm.push_pointer(object.class());
        assert!(vm.fetch(), "every class is defined before an object is made");
        ffi::sq_setdelegate(vm.raw(), userdata);
        vm.set_top(userdata);
    }
}

unsafe extern "C" fn release(data: *mut c_void, _size: i64) -> i64 {
    // SAFETY: Squirrel calls this once, for userdata that `push` filled.
    unsafe { data.cast::<Object>().drop_in_place() };
    0
}

/// The object in a slot, if it holds one.
pub fn at(vm: Vm, index: i64) -> Option<Object> {
    let (mut data, mut tag) = (ptr::null(), ptr::null());
    // SAFETY: only `push` gives userdata our tag.
    unsafe {
        let is_userdata =
            vm.kind(index) == ffi::USERDATA && ffi::sq_getuserdata(vm.raw(), index, &mut data, &mut tag) == ffi::OK;
        (is_userdata && tag == type_tag()).then(|| (*data.cast::<Object>()).clone())
    }
}

/// Makes an object hold a function, or none. Both are given by their slots, counted from the bottom.
///
/// The function goes in a copy of the delegate, where the collector sees it. A reference from Rust would be a root,
/// and a function that mentions its own runtime would keep both alive for ever.
pub fn keep_function(vm: Vm, object: i64, function: Option<i64>) {
    // SAFETY: every object has a delegate, which is a table.
    vm.scoped(|| unsafe {
        ffi::sq_getdelegate(vm.raw(), object);
        ffi::sq_clone(vm.raw(), -1);
        vm.push_pointer(&FUNCTION_KEY);
        function.map_or_else(|| ffi::sq_pushnull(vm.raw()), |function| vm.push_copy(function));
        vm.store();
        ffi::sq_setdelegate(vm.raw(), object);
    });
}

/// Pushes the function that the object in a slot holds.
pub fn push_function(vm: Vm, object: i64) {
    // SAFETY: every object has a delegate, which is a table.
    unsafe {
        ffi::sq_getdelegate(vm.raw(), object);
        vm.push_pointer(&FUNCTION_KEY);
        assert!(vm.fetch(), "a function is asked only once it is kept");
        ffi::sq_remove(vm.raw(), -2);
    }
}
