//! Counting the memory that objects hold, which a script's collector cannot see.

use std::cell::Cell;
use std::rc::Rc;

/// An estimate of the memory that a module's objects hold. Clones share the count.
#[derive(Clone, Default)]
pub struct Meter(Rc<Cell<usize>>);

impl Meter {
    /// The count.
    pub fn bytes(&self) -> usize {
        self.0.get()
    }

    /// Counts some more bytes, until the charge is dropped.
    pub fn charge(&self, bytes: usize) -> Charge {
        self.0.set(self.0.get() + bytes);
        Charge { meter: self.clone(), bytes: Cell::new(bytes) }
    }
}

/// One holder's part of a [`Meter`]'s count.
pub struct Charge {
    meter: Meter,
    bytes: Cell<usize>,
}

impl Charge {
    pub(super) fn meter(&self) -> &Meter {
        &self.meter
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes.get()
    }

    pub(super) fn set(&self, bytes: usize) {
        self.meter.0.set(self.meter.bytes() - self.bytes.replace(bytes) + bytes);
    }
}

impl Clone for Charge {
    fn clone(&self) -> Self {
        self.meter.charge(self.bytes())
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.set(0);
    }
}
