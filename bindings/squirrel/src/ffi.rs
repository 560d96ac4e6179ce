//! The part of `squirrel.h` that this host uses, as it reads with `_SQ64` and `SQUSEDOUBLE`.
//!
//! The `squirrel` crate only builds the VM: a game that brings its own does without that crate.

use std::ffi::{c_char, c_void};

/// A Squirrel VM, or one of its threads. `HSQUIRRELVM` points to one.
#[repr(C)]
pub struct SQVM([u8; 0]);

pub type Function = unsafe extern "C" fn(*mut SQVM) -> i64;
pub type ReleaseHook = unsafe extern "C" fn(*mut c_void, i64) -> i64;

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SQObject {
    kind: u32,
    value: u64,
}

pub const OK: i64 = 0;
pub const ERROR: i64 = -1;

pub const TYPE_MASK: u32 = 0x00ff_ffff;
pub const NULL: u32 = 0x1;
pub const INTEGER: u32 = 0x2;
pub const FLOAT: u32 = 0x4;
pub const BOOL: u32 = 0x8;
pub const STRING: u32 = 0x10;
pub const TABLE: u32 = 0x20;
pub const ARRAY: u32 = 0x40;
pub const USERDATA: u32 = 0x80;
pub const CLOSURE: u32 = 0x100;
pub const NATIVE_CLOSURE: u32 = 0x200;
pub const GENERATOR: u32 = 0x400;
pub const THREAD: u32 = 0x1000;
pub const CLASS: u32 = 0x4000;
pub const INSTANCE: u32 = 0x8000;

unsafe extern "C" {
    pub fn sq_gettop(vm: *mut SQVM) -> i64;
    pub fn sq_settop(vm: *mut SQVM, top: i64);
    pub fn sq_push(vm: *mut SQVM, index: i64);
    pub fn sq_remove(vm: *mut SQVM, index: i64);

    pub fn sq_pushnull(vm: *mut SQVM);
    pub fn sq_pushbool(vm: *mut SQVM, value: u64);
    pub fn sq_pushinteger(vm: *mut SQVM, value: i64);
    pub fn sq_pushfloat(vm: *mut SQVM, value: f64);
    pub fn sq_pushstring(vm: *mut SQVM, text: *const c_char, length: i64);
    pub fn sq_pushuserpointer(vm: *mut SQVM, pointer: *const c_void);
    pub fn sq_pushroottable(vm: *mut SQVM);
    pub fn sq_pushregistrytable(vm: *mut SQVM);
    pub fn sq_newtableex(vm: *mut SQVM, capacity: i64);
    pub fn sq_newarray(vm: *mut SQVM, length: i64);
    pub fn sq_newclosure(vm: *mut SQVM, function: Function, free_variables: u64);
    pub fn sq_newuserdata(vm: *mut SQVM, size: u64) -> *mut c_void;

    pub fn sq_gettype(vm: *mut SQVM, index: i64) -> u32;
    pub fn sq_getsize(vm: *mut SQVM, index: i64) -> i64;
    pub fn sq_getbool(vm: *mut SQVM, index: i64, value: &mut u64) -> i64;
    pub fn sq_getinteger(vm: *mut SQVM, index: i64, value: &mut i64) -> i64;
    pub fn sq_getfloat(vm: *mut SQVM, index: i64, value: &mut f64) -> i64;
    pub fn sq_getstring(vm: *mut SQVM, index: i64, text: &mut *const c_char) -> i64;
    pub fn sq_getuserpointer(vm: *mut SQVM, index: i64, pointer: &mut *const c_void) -> i64;
    pub fn sq_getuserdata(vm: *mut SQVM, index: i64, data: &mut *const c_void, tag: &mut *const c_void) -> i64;
    pub fn sq_tostring(vm: *mut SQVM, index: i64) -> i64;

    pub fn sq_get(vm: *mut SQVM, index: i64) -> i64;
    pub fn sq_rawget(vm: *mut SQVM, index: i64) -> i64;
    pub fn sq_rawset(vm: *mut SQVM, index: i64) -> i64;
    pub fn sq_arrayappend(vm: *mut SQVM, index: i64) -> i64;
    pub fn sq_clone(vm: *mut SQVM, index: i64) -> i64;
    pub fn sq_getdelegate(vm: *mut SQVM, index: i64) -> i64;
    pub fn sq_setdelegate(vm: *mut SQVM, index: i64) -> i64;
    pub fn sq_settypetag(vm: *mut SQVM, index: i64, tag: *const c_void) -> i64;
    pub fn sq_setreleasehook(vm: *mut SQVM, index: i64, hook: ReleaseHook);

    pub fn sq_call(vm: *mut SQVM, arguments: i64, has_result: u64, calls_handler: u64) -> i64;
    pub fn sq_throwobject(vm: *mut SQVM) -> i64;
    pub fn sq_getlasterror(vm: *mut SQVM);
    pub fn sq_reseterror(vm: *mut SQVM);

    pub fn sq_getstackobj(vm: *mut SQVM, index: i64, object: &mut SQObject) -> i64;
    pub fn sq_pushobject(vm: *mut SQVM, object: SQObject);
    pub fn sq_addref(vm: *mut SQVM, object: &mut SQObject);
    pub fn sq_release(vm: *mut SQVM, object: &mut SQObject) -> u64;
}

/// What only a host that owns its VM uses.
#[cfg(feature = "bundled")]
pub mod owned {
    extern crate squirrel;

    use super::{SQVM, c_char};

    pub type CompilerErrorHandler = unsafe extern "C" fn(*mut SQVM, *const c_char, *const c_char, i64, i64);

    #[repr(C)]
    pub struct SQStackInfos {
        pub function: *const c_char,
        pub source: *const c_char,
        pub line: i64,
    }

    unsafe extern "C" {
        pub safe fn sq_open(stack_size: i64) -> *mut SQVM;
        pub fn sq_close(vm: *mut SQVM);
        pub fn sq_compilebuffer(
            vm: *mut SQVM,
            text: *const c_char,
            length: i64,
            name: *const c_char,
            calls_handler: u64,
        ) -> i64;
        pub fn sq_enabledebuginfo(vm: *mut SQVM, is_on: u64);
        pub fn sq_setcompilererrorhandler(vm: *mut SQVM, handler: CompilerErrorHandler);
        pub fn sq_seterrorhandler(vm: *mut SQVM);
        pub fn sq_stackinfos(vm: *mut SQVM, level: i64, frame: &mut SQStackInfos) -> i64;
    }

    // The `squirrel` crate builds this beside the VM, but does not link it.
    #[link(name = "sqstdlib_static", kind = "static")]
    unsafe extern "C" {
        pub fn sqstd_register_mathlib(vm: *mut SQVM) -> i64;
        pub fn sqstd_register_stringlib(vm: *mut SQVM) -> i64;
    }
}
