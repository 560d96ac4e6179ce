//! The calls that scripts make, declared once for every language.
//!
//! [`CLASSES`] lists each sort of [`Object`] with its [`Method`]s: their names, parameters and documentation. A host
//! turns its language's values into [`Argument`]s, calls [`Method::call`], and shows the [`Reply`] through a
//! [`Visitor`]. Every check and every error's path is on this side, so a host holds no rule. [`json`] is such a host.

mod argument;
mod attributes;
pub mod json;
mod meter;
mod method;
mod module;
mod navigation;
mod object;
mod reply;
mod runtime;
mod value;

pub use argument::{Argument, Fields, Kind};
pub use attributes::AttributeSet;
pub use meter::{Charge, Meter};
pub use method::{Class, Host, Method, Parameter};
pub use module::Module;
pub use navigation::{Pathfinder, Provider};
pub use object::{CLASSES, Object};
pub use reply::{Reply, Success};
pub use runtime::{Runtime, SavedState};
pub use value::{List, Value, Visitor};
