//! Calls into the shared library that a C game would link.

use std::process::Command;
use std::sync::LazyLock;

use libloading::Library;

/// `cargo bench` does not build it, as no Rust can link to it.
pub static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    assert!(
        Command::new(env!("CARGO")).args(["build", "--release", "--package", "affray-c"]).status().unwrap().success()
    );
    let benchmark = std::env::current_exe().unwrap();
    let target = benchmark.ancestors().nth(3).unwrap();
    // SAFETY: it is built from this source, and runs nothing as it loads.
    unsafe { Library::new(target.join("release").join(libloading::library_filename("affray_c"))) }.unwrap()
});

/// Calls the library's function of this name, with the type that the source gives it.
macro_rules! invoke {
    ($function:ident($($argument:expr),*)) => {{
        static ADDRESS: std::sync::LazyLock<usize> = std::sync::LazyLock::new(|| {
            // SAFETY: a function's address is as wide as a `usize`.
            *unsafe { $crate::library::LIBRARY.get(stringify!($function).as_bytes()) }.unwrap()
        });
        let mut function: unsafe extern "C" fn($(invoke!(@blank $argument)),*) -> _ = $function;
        // SAFETY: the two have one type, and every pointer is to what its parameter names.
        unsafe {
            (&raw mut function).cast::<usize>().write(*ADDRESS);
            function($($argument),*)
        }
    }};
    (@blank $argument:expr) => { _ };
}

/// The same for one that must succeed. With `; out`, it gives what that writes to its last parameter.
macro_rules! c {
    ($function:ident($($argument:expr),*)) => {
        assert_eq!(invoke!($function($($argument),*)), $crate::AffrayStatus::Ok)
    };
    ($function:ident($($argument:expr),*; out)) => {{
        let mut out = std::mem::MaybeUninit::uninit();
        c!($function($($argument,)* Some(&mut out)));
        // SAFETY: it succeeded, so it wrote.
        unsafe { out.assume_init() }
    }};
}
