//! Reading one file, and what can go wrong in loading any.

use std::fs::File;
use std::io::{self, Read};
use std::path::{MAIN_SEPARATOR, Path};

use affray_core::{Location, Report, Source, printable};

use crate::RulesetName;

/// The largest file of content, manifest or deck that is read: 8 MiB.
pub const MAX_FILE_BYTES: u64 = 8 << 20;

/// Why packs, a deck or a list of setups could not be loaded.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    /// The system does not let a file or a folder be read.
    #[error("cannot read {}: {cause}", printable(path))]
    Unreadable {
        /// The path, as it was given.
        path: String,
        /// What the system says.
        cause: io::Error,
    },
    /// A file is past its limit.
    #[error("{} is larger than the limit of {} MiB", printable(path), limit >> 20)]
    TooLarge {
        /// The path, as it was given.
        path: String,
        /// The limit, in bytes.
        limit: u64,
    },
    /// A file has another encoding.
    #[error("{}:{line}: the file is not UTF-8 text; save it as UTF-8", printable(path))]
    NotUtf8 {
        /// The path, as it was given.
        path: String,
        /// The line of the first byte that is no UTF-8, from 1.
        line: usize,
    },
    /// A folder has nothing of a pack.
    #[error(
        "{} holds no content: a pack needs .gts or .lua files, decks, teams or an `extends` in affray.toml",
        printable(path)
    )]
    Empty {
        /// The path, as it was given.
        path: String,
    },
    /// A path is neither a folder nor a `.gts` file.
    #[error("{} is not a pack: give a folder or a .gts file", printable(path))]
    NotAPack {
        /// The path, as it was given.
        path: String,
    },
    /// A FreeKill package is among the packs of another ruleset.
    #[error("{} is a FreeKill package, for `table`, but {} `{wanted}`", printable(path), printable(why))]
    MisplacedPackage {
        /// The path, as it was given.
        path: String,
        /// What makes that ruleset wanted.
        why: String,
        /// That ruleset.
        wanted: RulesetName,
    },
    /// A game version is asked of this ruleset, which has none.
    #[error("only `duel` has game versions, and the packs are being loaded for `{0}`")]
    Unversioned(RulesetName),
    /// A package failed as it loaded, or there is more content than a table holds.
    #[error("{}{}", location.as_ref().map_or(String::new(), |place| format!("{place}: ")), printable(message))]
    Table {
        /// The code at fault, if there is any.
        location: Option<Location>,
        /// What went wrong.
        message: String,
    },
    /// Content, a manifest or a list of setups has mistakes in it.
    #[error(transparent)]
    Invalid(#[from] Report),
}

impl LoadError {
    pub(crate) fn unreadable(path: &Path, cause: io::Error) -> Self {
        Self::Unreadable { path: shown(path), cause }
    }
}

/// A path as messages and imports know it.
pub(crate) fn shown(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// Reads a script.
///
/// # Errors
/// If the file is unreadable, larger than [`MAX_FILE_BYTES`] or not UTF-8.
pub fn read_script(path: &Path) -> Result<Source, LoadError> {
    read_source(path, shown(path), MAX_FILE_BYTES)
}

/// Reads the text at `path`, which messages will call `name`.
pub(crate) fn read_source(path: &Path, name: String, limit: u64) -> Result<Source, LoadError> {
    let mut bytes = Vec::new();
    if let Err(cause) = File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes)) {
        return Err(LoadError::Unreadable { path: name, cause });
    }
    if bytes.len() as u64 > limit {
        return Err(LoadError::TooLarge { path: name, limit });
    }
    match str::from_utf8(&bytes) {
        Ok(text) => Ok(Source::new(name, text)),
        Err(error) => {
            let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
            Err(LoadError::NotUtf8 { path: name, line })
        }
    }
}
