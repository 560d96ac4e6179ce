//! The call surface's values as Squirrel's.

use affray::arena::script::{List, Object, Value, Visitor};

use crate::vm::{ROOM, Vm};
use crate::{ffi, objects};

/// Pushes each value that it visits.
pub struct Pusher {
    vm: Vm,
    /// The slots that the tables and arrays under way have not taken.
    room: i64,
}

/// What the largest leaf, an object, takes while it is made.
const LEAF_SLOTS: i64 = 3;

impl Pusher {
    /// For a native function that has pushed `taken` values.
    pub fn new(vm: Vm, taken: i64) -> Self {
        Self { vm, room: ROOM - taken }
    }

    fn inside(&self, slots: i64) -> Self {
        assert!(self.room - slots >= LEAF_SLOTS, "no value of the call surface is this deep");
        Self { vm: self.vm, room: self.room - slots }
    }

    fn array(&self, length: usize, push_item: impl Fn(usize, &mut Self)) {
        let mut items = self.inside(1);
        // SAFETY: the array stays just below each item.
        unsafe {
            ffi::sq_newarray(self.vm.raw(), 0);
            for index in 0..length {
                push_item(index, &mut items);
                ffi::sq_arrayappend(self.vm.raw(), -2);
            }
        }
    }
}

// SAFETY, for each block below: the VM is open, and `inside` has seen to room.
impl Visitor for Pusher {
    fn nothing(&mut self) {
        unsafe { ffi::sq_pushnull(self.vm.raw()) }
    }

    fn boolean(&mut self, value: bool) {
        unsafe { ffi::sq_pushbool(self.vm.raw(), value.into()) }
    }

    fn integer(&mut self, value: i64) {
        unsafe { ffi::sq_pushinteger(self.vm.raw(), value) }
    }

    fn number(&mut self, value: f64) {
        unsafe { ffi::sq_pushfloat(self.vm.raw(), value) }
    }

    fn text(&mut self, value: &str) {
        self.vm.push_text(value);
    }

    /// A field without a value is a null slot, as reading a missing slot would throw.
    fn record(&mut self, keys: &'static [&'static str], fields: &[&dyn Value]) {
        let mut inner = self.inside(2);
        self.vm.push_table(keys.len());
        keys.iter().zip(fields).for_each(|(key, field)| self.vm.set_slot(key, || field.visit(&mut inner)));
    }

    fn short_list(&mut self, items: &[&dyn Value]) {
        self.array(items.len(), |index, pusher| items[index].visit(pusher));
    }

    fn list(&mut self, list: &List) {
        self.array(list.len(), |index, pusher| list.visit_item(index, pusher));
    }

    fn object(&mut self, object: &Object) {
        objects::push(self.vm, object);
    }
}
