//! Handles. Each is a slot's index under a serial number that is never used again, so a stale one, or one of another
//! type, reaches nothing.

use std::cell::{Cell, RefCell};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use parking_lot::{Mutex, ReentrantMutex};

use crate::AffrayStatus;
use crate::status::{Failure, Result};

const INDEX_BITS: u32 = 22;
const MOST_OPEN: usize = 1 << INDEX_BITS;

static SERIAL: AtomicU64 = AtomicU64::new(1);
static OPEN: AtomicUsize = AtomicUsize::new(0);

/// How many engines, battles, arenas and snapshots are open. The library holds them, so a leak checker cannot tell
/// that one was forgotten.
#[unsafe(no_mangle)]
pub extern "C" fn affray_open_handles() -> usize {
    OPEN.load(Relaxed)
}

/// The objects of one type. Slots never move, so calls on different objects share no lock.
pub struct Handles<T> {
    name: &'static str,
    slots: boxcar::Vec<ReentrantMutex<Slot<T>>>,
    free: Mutex<Vec<usize>>,
}

/// The lock is re-entrant so that a provider can read its arena. The object is borrowed while any call is in it.
struct Slot<T> {
    /// 0 while the slot is free.
    id: Cell<u64>,
    is_broken: Cell<bool>,
    object: RefCell<Option<Box<T>>>,
}

impl<T> Handles<T> {
    pub const fn new(name: &'static str) -> Self {
        Self { name, slots: boxcar::Vec::new(), free: Mutex::new(Vec::new()) }
    }

    pub fn open(&self, object: T) -> Result<u64> {
        let (index, serial) = (self.vacancy(), SERIAL.fetch_add(1, Relaxed));
        let (Some(index), Some(id)) = (index, serial.checked_mul(MOST_OPEN as u64)) else {
            return Err(Failure::new(
                AffrayStatus::Failed,
                format!("there is no handle left for another {}", self.name),
            ));
        };
        let slot = self.slots[index].lock();
        slot.id.set(id | index as u64);
        slot.object.replace(Some(Box::new(object)));
        OPEN.fetch_add(1, Relaxed);
        Ok(slot.id.get())
    }

    fn vacancy(&self) -> Option<usize> {
        let slot = || Slot { id: Cell::new(0), is_broken: Cell::new(false), object: RefCell::new(None) };
        let mut free = self.free.lock();
        free.pop().or_else(|| (self.slots.count() < MOST_OPEN).then(|| self.slots.push(ReentrantMutex::new(slot()))))
    }

    #[inline]
    fn with_slot<R>(&self, id: u64, work: impl FnOnce(&Slot<T>) -> Result<R>) -> Result<R> {
        let slot = self.slots.get(id as usize % MOST_OPEN).map(ReentrantMutex::lock);
        match slot.filter(|slot| id != 0 && slot.id.get() == id) {
            Some(slot) => work(&slot),
            None => Err(self.failure(AffrayStatus::StaleHandle, "is closed, or was never opened")),
        }
    }

    /// Uses an object, once no other thread does. A panic may leave it half changed, and so breaks it.
    #[inline]
    pub fn with<R>(&self, id: u64, work: impl FnOnce(&T) -> Result<R>) -> Result<R> {
        struct BreakOnUnwind<'a>(&'a Cell<bool>);
        impl Drop for BreakOnUnwind<'_> {
            fn drop(&mut self) {
                self.0.set(true);
            }
        }
        self.with_slot(id, |slot| match slot.object.borrow().as_deref() {
            Some(object) if !slot.is_broken.get() => {
                let guard = BreakOnUnwind(&slot.is_broken);
                let result = work(object);
                std::mem::forget(guard);
                result
            }
            _ => Err(self.failure(AffrayStatus::Internal, "met a bug in Affray, and can only be closed")),
        })
    }

    pub fn close(&self, id: u64) -> Result {
        let object = self.with_slot(id, |slot| {
            let in_use = |_| self.failure(AffrayStatus::Conflict, "cannot be closed by its own provider");
            let object = slot.object.try_borrow_mut().map_err(in_use)?.take();
            slot.id.set(0);
            slot.is_broken.set(false);
            Ok(object)
        })?;
        self.free.lock().push(id as usize % MOST_OPEN);
        OPEN.fetch_sub(1, Relaxed);
        drop(object);
        Ok(())
    }

    #[cold]
    fn failure(&self, status: AffrayStatus, problem: &str) -> Failure {
        Failure::new(status, format!("the {} {problem}", self.name))
    }
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;
    use crate::status::{affray_error_message, call};

    #[test]
    fn a_panic_is_a_status_and_breaks_only_its_object() {
        let handles = Handles::new("thing");
        let [broken, other] = [1, 2].map(|thing| handles.open(thing).ok().unwrap());
        assert_eq!(call(|| handles.with(broken, |thing| panic!("{thing} is odd"))), AffrayStatus::Internal);
        // SAFETY: the message is a C string.
        assert_eq!(unsafe { CStr::from_ptr(affray_error_message()) }, c"Affray has a bug: 1 is odd");
        assert_eq!(call(|| handles.with(broken, |_| Ok(()))), AffrayStatus::Internal);
        assert_eq!(call(|| handles.with(other, |_| Ok(()))), AffrayStatus::Ok);
        assert_eq!(call(|| handles.close(broken)), AffrayStatus::Ok);
        assert_eq!(call(|| handles.with(handles.open(3)?, |_| Ok(()))), AffrayStatus::Ok);
    }
}
