//! A VM of the bundled Squirrel, and the errors that its scripts end with.

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, CString, c_char};
use std::io::{self, Write};
use std::ptr;
use std::rc::Rc;

use affray::arena::script::Module;

use crate::ffi::owned::{self, SQStackInfos};
use crate::ffi::{self, SQVM};
use crate::vm::{Vm, native};
use crate::{Error, combat};

thread_local! {
    /// The last error that no script caught, with its place. The compiler's handler takes no pointer of ours.
    static UNCAUGHT: Cell<Option<String>> = const { Cell::new(None) };
}

/// A Squirrel 3.1 VM with `eve.Combat()` and the base, math and string libraries. It has no files, processes or clock.
pub struct Machine {
    vm: Vm,
    /// `print` and `error` point to these, so they must not move.
    streams: Rc<[Stream; 2]>,
}

struct Stream {
    writer: RefCell<Box<dyn Write>>,
    failure: Cell<Option<io::Error>>,
}

impl Machine {
    /// A machine whose scripts get `module` from `eve.Combat()` and `print` to `output`. `error` writes to standard
    /// error.
    ///
    /// # Errors
    /// If Squirrel was compiled without `SQUSEDOUBLE`.
    pub fn new(module: Module, output: impl Write + 'static) -> Result<Self, Error> {
        let writers: [Box<dyn Write>; 2] = [Box::new(output), Box::new(io::stderr())];
        let streams = Rc::new(writers.map(|writer| Stream { writer: RefCell::new(writer), failure: Cell::new(None) }));
        // SAFETY: only dropping the machine closes the VM, and a machine stays on its thread.
        let machine = Self { vm: unsafe { Vm::new(owned::sq_open(1024)) }, streams };
        let vm = machine.vm;
        combat::install(vm, module)?;
        // SAFETY: each library is given the root table, and the handler its function.
        vm.scoped(|| unsafe {
            owned::sq_enabledebuginfo(vm.raw(), 1);
            owned::sq_setcompilererrorhandler(vm.raw(), note_syntax_error);
            ffi::sq_newclosure(vm.raw(), note_thrown, 0);
            owned::sq_seterrorhandler(vm.raw());
            vm.push_root();
            owned::sqstd_register_mathlib(vm.raw());
            owned::sqstd_register_stringlib(vm.raw());
            // Squirrel's own would call a variadic function, which Rust cannot define.
            for (name, stream) in ["print", "error"].into_iter().zip(&*machine.streams) {
                vm.set_slot(name, || {
                    vm.push_pointer(stream);
                    vm.close_over(write);
                });
            }
        });
        Ok(machine)
    }

    /// Runs a script, which messages will call `name`. It may start with a byte order mark and a `#!` line. The root
    /// table lasts from one run to the next.
    ///
    /// # Errors
    /// If it does not compile, throws, or cannot print.
    pub fn run(&self, name: &str, text: &str) -> Result<(), Error> {
        let (vm, text) = (self.vm, text.strip_prefix('\u{feff}').unwrap_or(text));
        // The compiler would take it for the end, and run only what comes before.
        if let Some(nul) = text.find('\0') {
            return Err(Error::Script(format!("{name}:{}: a script cannot hold NUL", text[..nul].split('\n').count())));
        }
        let source = CString::new(name).unwrap_or_default();
        UNCAUGHT.take();
        // SAFETY: the compiler leaves a function on the stack, and `enter` closes over it.
        let has_ended = vm.scoped(|| unsafe {
            if owned::sq_compilebuffer(vm.raw(), text.as_ptr().cast(), text.len() as i64, source.as_ptr(), 1) != ffi::OK
            {
                return false;
            }
            vm.close_over(enter);
            vm.push_root();
            ffi::sq_call(vm.raw(), 1, 0, 0) == ffi::OK
        });
        let flushed = self.streams[0].writer.borrow_mut().flush();
        if let Some(error) = self.streams.iter().find_map(|stream| stream.failure.take()).or(flushed.err()) {
            return Err(Error::Output(error));
        }
        if has_ended {
            return Ok(());
        }
        Err(Error::Script(UNCAUGHT.take().unwrap_or_else(|| format!("{name}: {}", vm.take_error()))))
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        // SAFETY: no script is running, and nothing else has the VM.
        unsafe { owned::sq_close(self.vm.raw()) }
    }
}

/// Runs the script that it has closed over. From a native call, a stray `suspend()` is an error and not an early end.
unsafe extern "C" fn enter(vm: *mut SQVM) -> i64 {
    // SAFETY: the script is on top, and gets the root table for `this`.
    unsafe {
        ffi::sq_pushroottable(vm);
        ffi::sq_call(vm, 1, 0, 1)
    }
}

unsafe extern "C" fn write(vm: *mut SQVM) -> i64 {
    let body = |vm: Vm| {
        if vm.top() != 3 {
            return Err("wrong number of parameters".into());
        }
        // SAFETY: `Machine::new` closed over a stream, which outlives the VM.
        let (stream, text): (&Stream, _) = (unsafe { vm.pointee(-1) }, vm.shown(2));
        let written = stream.writer.borrow_mut().write_all(&text.ok_or("the value has no text")?);
        written.map(|()| 0).map_err(|error| {
            let message = error.to_string();
            stream.failure.set(Some(error));
            message
        })
    };
    // SAFETY: Squirrel passes the VM that is running.
    unsafe { native(vm, body) }
}

unsafe extern "C" fn note_syntax_error(_: *mut SQVM, cause: *const c_char, source: *const c_char, line: i64, _: i64) {
    // SAFETY: Squirrel passes C strings.
    let [cause, source] = [cause, source].map(|text| unsafe { CStr::from_ptr(text) }.to_string_lossy());
    UNCAUGHT.set(Some(format!("{source}:{line}: {cause}")));
}

/// Runs where an error was thrown, while the stack still says where that is.
unsafe extern "C" fn note_thrown(vm: *mut SQVM) -> i64 {
    let body = |vm: Vm| {
        let mut frame = SQStackInfos { function: ptr::null(), source: ptr::null(), line: 0 };
        // SAFETY: a frame with a line is a script's, and has a source.
        unsafe {
            let mut lines = (0..).map_while(|level| {
                (owned::sq_stackinfos(vm.raw(), level, &mut frame) == ffi::OK).then_some((frame.source, frame.line))
            });
            let place = lines.find(|&(source, line)| line > 0 && !source.is_null());
            let place = place.map(|(source, line)| format!("{}:{line}", CStr::from_ptr(source).to_string_lossy()));
            UNCAUGHT.set(place.map(|place| format!("{place}: {}", vm.message(2))));
        }
        Ok(0)
    };
    // SAFETY: Squirrel passes the VM that is running.
    unsafe { native(vm, body) }
}
