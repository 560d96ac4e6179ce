//! The `arena` ruleset.

mod error;
mod geometry;
mod names;
pub mod navigation;
mod time;
pub mod timeline;

pub use error::{Error, ErrorKind, Result};
pub use geometry::Vec2;
pub use names::{Id, Subject, Tag};
pub use time::Nanos;
