//! Affray as a C library. It converts arguments and guards the boundary, and holds no rule of its own.
//!
//! The documentation of the public items is that of `include/affray.h`, which cbindgen writes from them.
#![allow(clippy::missing_safety_doc, reason = "there is one promise: a pointer is null, or valid for what it names")]

mod arena;
mod battle;
mod engine;
mod handles;
mod pointers;
mod stack;
mod status;

pub use arena::*;
pub use battle::*;
pub use engine::*;
pub use handles::affray_open_handles;
pub use pointers::{AffrayText, affray_text_free};
pub use status::{AffrayStatus, affray_error_json, affray_error_message};

/// The library's version, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn affray_version() -> *const std::ffi::c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
