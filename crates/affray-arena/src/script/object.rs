//! The things that have methods.

use std::rc::Rc;

use super::navigation::GridCopies;
use super::{AttributeSet, Class, Module, Pathfinder, Provider, Runtime, SavedState};
use super::{attributes, module, navigation, runtime};

/// Something that a script holds and calls methods on. Clones are the same object, which lives until the last is gone.
#[derive(Clone)]
pub enum Object {
    /// What `eve.Combat()` gives.
    Module(Rc<Module>),
    /// An arena and its navigation.
    Runtime(Rc<Runtime>),
    /// A set of attributes.
    Attributes(Rc<AttributeSet>),
    /// A grid.
    Pathfinder(Rc<Pathfinder>),
    /// A way to steer fighters.
    Provider(Provider),
    /// A runtime's state at one moment.
    Snapshot(Rc<SavedState>),
}

/// Every class, in the order of [`Object`]'s variants.
pub static CLASSES: [Class; 6] = [
    Class { name: "Combat", description: "the module", groups: &[module::METHODS] },
    Class { name: "Runtime", description: "a runtime", groups: runtime::METHODS },
    Class { name: "Attributes", description: "an attribute set", groups: &[attributes::METHODS] },
    Class { name: "Pathfinder", description: "a pathfinder", groups: &[navigation::PATHFINDER_METHODS] },
    Class { name: "Provider", description: "a navigation provider", groups: &[] },
    Class { name: "Snapshot", description: "a snapshot", groups: &[] },
];

impl Object {
    /// The position of its class in [`CLASSES`].
    pub fn class_index(&self) -> usize {
        match self {
            Self::Module(_) => 0,
            Self::Runtime(_) => 1,
            Self::Attributes(_) => 2,
            Self::Pathfinder(_) => 3,
            Self::Provider(_) => 4,
            Self::Snapshot(_) => 5,
        }
    }

    /// Its class.
    pub fn class(&self) -> &'static Class {
        &CLASSES[self.class_index()]
    }

    /// An independent copy. Objects that share a grid, and are copied with the same `grids`, share its copy.
    pub(super) fn fork(&self, grids: &mut GridCopies) -> Self {
        match self {
            Self::Module(_) | Self::Snapshot(_) => self.clone(),
            Self::Runtime(runtime) => Self::Runtime(Rc::new(runtime.fork(grids))),
            Self::Attributes(set) => Self::Attributes(Rc::new(AttributeSet::clone(set))),
            Self::Pathfinder(pathfinder) => Self::Pathfinder(grids.of(pathfinder)),
            Self::Provider(provider) => Self::Provider(provider.fork(grids)),
        }
    }
}
