//! The `arena` ruleset.

pub mod attributes;
mod document;
mod error;
mod geometry;
mod names;
pub mod navigation;
mod payload;
mod time;
pub mod timeline;

pub use error::{Error, ErrorKind, Result};
pub use geometry::Vec2;
pub use names::{Id, Subject, Tag};
pub use payload::DamagePayload;
pub use time::Nanos;
