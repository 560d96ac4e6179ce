//! The files of the starter packs. They are a crate so that they are packaged with the library.

use include_dir::{Dir, include_dir};

/// The starter pack of `duel`.
pub static DUEL: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/duel");
/// The starter pack of `arena`.
pub static ARENA: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/arena");
/// The starter pack of `table`.
pub static TABLE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/table");
