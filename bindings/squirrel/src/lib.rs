//! The Squirrel host. It projects the arena's [call surface](affray::arena::script) as `eve.Combat()`, and holds no
//! rule of its own.
//!
//! A game that has a Squirrel 3 VM gives it to [`install`], or from C++ to [`affray_squirrel_install`]. The `bundled`
//! feature builds a Squirrel, and adds `Machine` and the `affray-squirrel` command, which run scripts on it.

mod arguments;
mod combat;
mod ffi;
#[cfg(feature = "bundled")]
mod machine;
mod objects;
mod values;
mod vm;

use std::ffi::{CStr, c_char};
use std::io;
use std::sync::Arc;

use affray::Packs;
use affray::arena::script::Module;

pub use crate::ffi::SQVM;
#[cfg(feature = "bundled")]
pub use crate::machine::Machine;
use crate::vm::Vm;

/// Why `eve.Combat()` could not be installed, or a script did not run to its end.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The VM would narrow the arena's numbers.
    #[error(
        "this Squirrel lacks 64-bit numbers: compile it with `-D_SQ64 -DSQUSEDOUBLE`; \
         for the bundled one, set CXXFLAGS=-DSQUSEDOUBLE and run `cargo clean -p squirrel`"
    )]
    NarrowNumbers,
    /// The script does not compile, or it threw. The message starts with its name and line.
    #[error("{0}")]
    Script(String),
    /// What it printed could not be written.
    #[error("cannot write the script's output: {0}")]
    Output(io::Error),
}

/// Gives a VM `eve.Combat()`, which returns `module`. A table that is already called `eve` keeps its other slots.
///
/// # Errors
/// If the VM's integers or floats have fewer than 64 bits.
///
/// # Safety
/// `vm` is an open Squirrel 3 VM with one-byte characters, and with room for 8 more values on its stack. It and its
/// friends run on one thread at a time, and so does whatever shares `module`'s meter.
pub unsafe fn install(vm: *mut SQVM, module: Module) -> Result<(), Error> {
    // SAFETY: the caller's promise.
    combat::install(unsafe { Vm::new(vm) }, module)
}

/// [`install`] for C and C++, with the content of `pack_count` packs. It gives `SQ_OK`, or `SQ_ERROR` with the reason
/// as the VM's last error.
///
/// # Safety
/// As for [`install`], and `packs` points to `pack_count` C strings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn affray_squirrel_install(vm: *mut SQVM, packs: *const *const c_char, pack_count: usize) -> i64 {
    let path = |index| {
        // SAFETY: the caller's promise.
        let path = unsafe { CStr::from_ptr(packs.as_ref().and_then(|_| packs.add(index).read().as_ref())?) };
        path.to_str().ok()
    };
    // SAFETY: the caller's promise.
    unsafe {
        vm::native(vm, |vm| {
            let paths: Option<Vec<_>> = (0..pack_count).map(path).collect();
            let packs = Packs::read(&paths.ok_or("a pack's path is null, or not UTF-8")?);
            let rules = packs.and_then(|packs| packs.compile_arena()).map_err(|error| error.to_string())?;
            combat::install(vm, Module::new(Arc::new(rules))).map_err(|error| error.to_string())?;
            Ok(0)
        })
    }
}
