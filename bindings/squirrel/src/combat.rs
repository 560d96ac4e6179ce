//! `eve.Combat()`: a native function for every method of the call surface.

use std::ops::Range;
use std::rc::Rc;

use affray::arena::script::{Argument, CLASSES, Host, Method, Module, Object, Reply, Value};
use smallvec::SmallVec;

use crate::ffi::{self, SQVM};
use crate::values::Pusher;
use crate::vm::{Vm, native};
use crate::{Error, arguments, objects};

/// The slot of the object that a method is called on.
const THIS: i64 = 1;

pub fn install(vm: Vm, module: Module) -> Result<(), Error> {
    if !vm.has_wide_numbers() {
        return Err(Error::NarrowNumbers);
    }
    for class in &CLASSES {
        objects::define_class(vm, class, || {
            vm.push_table(0);
            for method in class.methods() {
                vm.set_slot(method.name, || {
                    vm.push_pointer(method);
                    vm.close_over(call);
                });
            }
            vm.set_slot("_typeof", || {
                vm.push_text(class.name);
                vm.close_over(constant);
            });
        });
    }
    vm.scoped(|| {
        vm.push_root();
        let root = vm.top();
        vm.push_text("eve");
        if !vm.fetch() || vm.kind(-1) != ffi::TABLE {
            vm.set_top(root);
            vm.set_slot("eve", || vm.push_table(1));
            vm.push_text("eve");
            vm.fetch();
        }
        vm.set_slot("Combat", || {
            objects::push(vm, &Object::Module(Rc::new(module)));
            vm.close_over(constant);
        });
    });
    Ok(())
}

/// Returns what it has closed over, which is on top already.
extern "C" fn constant(_: *mut SQVM) -> i64 {
    1
}

unsafe extern "C" fn call(vm: *mut SQVM) -> i64 {
    let body = |vm: Vm| {
        let given = THIS + 1..vm.top();
        // SAFETY: `install` closed over a method, and the arguments stay on the stack until this returns.
        let (method, arguments): (&Method, SmallVec<[Argument; 10]>) =
            unsafe { (vm.pointee(-1), given.clone().map(|index| arguments::borrowed(vm, index)).collect()) };
        let object = objects::at(vm, THIS)
            .ok_or_else(|| format!("call `{0}` on its object, as in `object.{0}(...)`", method.name))?;
        match method.call(&object, &arguments, &mut Call { vm, given }) {
            Reply::Failed(error) if method.is_plain => return Err(format!("{}: {}", method.name, error.message())),
            reply => reply.visit(&mut Pusher::new(vm, 0)),
        }
        Ok(1)
    };
    // SAFETY: Squirrel passes the VM that is running.
    unsafe { native(vm, body) }
}

/// A call that is under way.
struct Call {
    vm: Vm,
    /// The slots of its arguments.
    given: Range<i64>,
}

impl Host for Call {
    fn keep_function(&mut self) -> affray::arena::Result<()> {
        let is_function = |&index: &i64| matches!(self.vm.kind(index), ffi::CLOSURE | ffi::NATIVE_CLOSURE);
        objects::keep_function(self.vm, THIS, self.given.clone().find(is_function));
        Ok(())
    }

    fn call_function(&mut self, arguments: &[&dyn Value]) -> Result<[Argument<'static>; 2], String> {
        let vm = self.vm;
        vm.scoped(|| {
            objects::push_function(vm, THIS);
            vm.push_root();
            (2..).zip(arguments).for_each(|(taken, argument)| argument.visit(&mut Pusher::new(vm, taken)));
            // SAFETY: the function, its `this` and its arguments are on the stack.
            if unsafe { ffi::sq_call(vm.raw(), 1 + arguments.len() as i64, 1, 0) } != ffi::OK {
                return Err(vm.take_error());
            }
            // A function has one result, so a string stands for Lua's `nil, reason`.
            Ok(match arguments::owned(vm, -1) {
                reason @ Argument::Text(_) => [Argument::Nothing, reason],
                answer => [answer, Argument::Nothing],
            })
        })
    }
}
