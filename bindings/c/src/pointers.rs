//! What pointers bring in and take out. The caller promises that each is null, or valid for what it names.

use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;
use std::ptr;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::AffrayStatus;
use crate::status::{Failure, Result};

/// UTF-8 that the caller owns, and gives to `affray_text_free`.
#[repr(C)]
pub struct AffrayText {
    /// It ends in NUL.
    pub data: *mut c_char,
    /// In bytes, without the NUL.
    pub length: usize,
}

impl AffrayText {
    pub(crate) fn new(text: impl Into<Vec<u8>>) -> Self {
        let mut bytes = text.into();
        let length = bytes.len();
        bytes.push(0);
        Self { data: Box::into_raw(bytes.into_boxed_slice()).cast(), length }
    }

    pub(crate) fn json(value: &impl Serialize) -> Result<Self> {
        serde_json::to_vec(value).map(Self::new).map_err(|error| Failure::new(AffrayStatus::Failed, error))
    }
}

/// Frees a text and sets it to zeros. It ignores null, and a text of zeros.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn affray_text_free(text: Option<&mut AffrayText>) {
    if let Some(text) = text.filter(|text| !text.data.is_null()) {
        // SAFETY: these are the parts of the box that `AffrayText::new` gave up.
        drop(unsafe { Box::from_raw(ptr::slice_from_raw_parts_mut(text.data.cast::<u8>(), text.length + 1)) });
        *text = AffrayText { data: ptr::null_mut(), length: 0 };
    }
}

/// Text for C to borrow. A NUL would cut it short, so that is shown as an escape.
pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\\u{0}")).expect("no NUL is left")
}

#[inline]
pub fn required<T>(pointer: Option<T>, name: &str) -> Result<T> {
    pointer.ok_or_else(|| Failure::invalid(name, "is null"))
}

/// Writes what `work` makes. The work is not done if there is nowhere to write.
#[inline]
pub fn give<T>(out: Option<&mut MaybeUninit<T>>, name: &str, work: impl FnOnce() -> Result<T>) -> Result {
    required(out, name)?.write(work()?);
    Ok(())
}

#[inline]
fn check_array<T>(start: *const T, count: usize, name: &str) -> Result {
    if count > isize::MAX as usize / size_of::<T>() {
        return Err(Failure::invalid(name, format!("cannot have {count} items")));
    }
    required((!start.is_null()).then_some(()), name)
}

/// An array, which may be null if it is empty.
#[inline]
pub unsafe fn array<'a, T>(start: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    // SAFETY: the caller's promise.
    check_array(start, count, name).map(|()| unsafe { std::slice::from_raw_parts(start, count) })
}

/// The same, to fill.
#[inline]
pub unsafe fn blank_array<'a, T>(start: *mut T, count: usize, name: &str) -> Result<&'a mut [MaybeUninit<T>]> {
    if count == 0 {
        return Ok(&mut []);
    }
    // SAFETY: the caller's promise.
    check_array(start, count, name).map(|()| unsafe { std::slice::from_raw_parts_mut(start.cast(), count) })
}

pub unsafe fn optional_text<'a>(text: *const c_char, name: &str) -> Result<Option<&'a str>> {
    // SAFETY: the caller's promise.
    let text = (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) });
    text.map(|text| text.to_str().map_err(|_| Failure::invalid(name, "is not UTF-8"))).transpose()
}

pub unsafe fn text<'a>(text: *const c_char, name: &str) -> Result<&'a str> {
    // SAFETY: the caller's promise.
    required(unsafe { optional_text(text, name) }?, name)
}

pub unsafe fn json<T: DeserializeOwned>(json: *const c_char, name: &str) -> Result<T> {
    // SAFETY: the caller's promise.
    serde_json::from_str(unsafe { text(json, name) }?.trim_start_matches('\u{feff}'))
        .map_err(|error| Failure::invalid(name, format!("is malformed: {error}")))
}
