//! Squirrel's values as the call surface's arguments.

use affray::arena::script::{Argument, Fields};

use crate::vm::Vm;
use crate::{ffi, objects};

/// The value in a slot. A string is borrowed from Squirrel, not copied.
///
/// # Safety
/// The slot keeps its value for as long as the result is in use.
pub unsafe fn borrowed<'a>(vm: Vm, index: i64) -> Argument<'a> {
    let (mut boolean, mut integer, mut number) = (0, 0, 0.0);
    // SAFETY: each value is read as what it is.
    unsafe {
        match vm.kind(index) {
            ffi::NULL => Argument::Nothing,
            ffi::BOOL => {
                ffi::sq_getbool(vm.raw(), index, &mut boolean);
                Argument::Boolean(boolean != 0)
            }
            ffi::INTEGER => {
                ffi::sq_getinteger(vm.raw(), index, &mut integer);
                Argument::Integer(integer)
            }
            ffi::FLOAT => {
                ffi::sq_getfloat(vm.raw(), index, &mut number);
                Argument::Number(number)
            }
            ffi::STRING => str::from_utf8(vm.bytes(index))
                .map_or(Argument::Other("a string that is not UTF-8"), |text| Argument::Text(text.into())),
            ffi::TABLE | ffi::INSTANCE => Argument::Record(Box::new(Slots::of(vm, index))),
            ffi::CLOSURE | ffi::NATIVE_CLOSURE => Argument::Function,
            ffi::ARRAY => Argument::Other("an array"),
            ffi::CLASS => Argument::Other("a class"),
            ffi::GENERATOR | ffi::THREAD => Argument::Other("a coroutine"),
            _ => objects::at(vm, index).map_or(Argument::Other("userdata"), Argument::Object),
        }
    }
}

/// The value in a slot, which may then be popped. It must not outlive the native call.
pub fn owned(vm: Vm, index: i64) -> Argument<'static> {
    // SAFETY: only a string is borrowed, and that is copied at once.
    match unsafe { borrowed(vm, index) } {
        Argument::Text(text) => Argument::Text(text.into_owned().into()),
        other => other,
    }
}

/// A counted reference to a table or an instance.
struct Slots(Vm, ffi::SQObject);

impl Slots {
    fn of(vm: Vm, index: i64) -> Self {
        let mut object = ffi::SQObject::default();
        // SAFETY: the reference is given back on drop.
        unsafe {
            ffi::sq_getstackobj(vm.raw(), index, &mut object);
            ffi::sq_addref(vm.raw(), &mut object);
        }
        Self(vm, object)
    }
}

impl Fields for Slots {
    fn field(&self, key: &str) -> Argument<'_> {
        let Self(vm, object) = *self;
        // SAFETY: the reference keeps the object alive.
        vm.scoped(|| unsafe {
            ffi::sq_pushobject(vm.raw(), object);
            vm.push_text(key);
            if ffi::sq_get(vm.raw(), -2) == ffi::OK { owned(vm, -1) } else { Argument::Nothing }
        })
    }
}

impl Drop for Slots {
    fn drop(&mut self) {
        // SAFETY: this is the reference that `of` took.
        unsafe { ffi::sq_release(self.0.raw(), &mut self.1) };
    }
}
