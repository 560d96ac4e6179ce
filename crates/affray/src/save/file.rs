//! Recordings on disk.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use affray_core::printable;

use super::{FormatError, Recording};
use crate::file::shown;

/// What the names of saves and recordings usually end with.
pub const EXTENSION: &str = "affray";

/// The largest save that is read or written: 256 MiB.
pub const MAX_SAVE_BYTES: u64 = 256 << 20;

/// Why a save was not read or written.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    /// The file cannot be read.
    #[error("cannot read {}: {cause}", printable(path))]
    Unreadable {
        /// The path, as it was given.
        path: String,
        /// What the system says.
        cause: io::Error,
    },
    /// The file is no sound save.
    #[error("cannot load {}: {cause}", printable(path))]
    Refused {
        /// The path, as it was given.
        path: String,
        /// What is wrong with it.
        cause: FormatError,
    },
    /// The file to be replaced is no sound save, and so is kept.
    #[error("will not overwrite {}: {cause}", printable(path))]
    Occupied {
        /// The path, as it was given.
        path: String,
        /// What is wrong with it.
        cause: FormatError,
    },
    /// The file cannot be written.
    #[error("cannot write {}: {cause}", printable(path))]
    Unwritable {
        /// The path, as it was given.
        path: String,
        /// What the system says.
        cause: io::Error,
    },
}

impl Recording {
    /// Reads a save.
    ///
    /// # Errors
    /// If the file is unreadable, larger than [`MAX_SAVE_BYTES`], truncated, corrupt, newer or no save.
    pub fn read(path: &Path) -> Result<Self, SaveError> {
        read_with(path, Self::from_bytes)
    }

    /// Checks that `path` is free, or holds a sound save, in a folder that exists.
    ///
    /// # Errors
    /// If [`Self::write`] would refuse it.
    pub fn check_destination(path: &Path) -> Result<(), SaveError> {
        let unwritable = |cause| SaveError::Unwritable { path: shown(path), cause };
        match Recording::read_own(path) {
            Ok(_) => Ok(()),
            Err(SaveError::Unreadable { cause, .. }) if cause.kind() == ErrorKind::NotFound => {
                fs::metadata(folder_of(path)).map(drop).map_err(unwritable)
            }
            Err(SaveError::Unreadable { cause, .. }) => Err(unwritable(cause)),
            Err(SaveError::Refused { path, cause }) => Err(SaveError::Occupied { path, cause }),
            Err(other) => Err(other),
        }
    }
}

impl Recording<String> {
    /// Like [`Recording::read`], for a game of any name.
    ///
    /// # Errors
    /// The same.
    pub fn read_own(path: &Path) -> Result<Self, SaveError> {
        read_with(path, Self::own_from_bytes)
    }
}

impl<N: std::fmt::Display> Recording<N> {
    /// Writes a save, whole or not at all. It replaces a sound save, and nothing else.
    ///
    /// # Errors
    /// If `path` holds anything that [`Recording::read_own`] refuses, or the system does not let it be written.
    pub fn write(&self, path: &Path) -> Result<(), SaveError> {
        Recording::check_destination(path)?;
        // A link is written through, and not replaced.
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        replace(&target, &self.to_text()).map_err(|cause| SaveError::Unwritable { path: shown(path), cause })
    }
}

fn read_with<T>(path: &Path, decode: fn(&[u8]) -> Result<T, FormatError>) -> Result<T, SaveError> {
    let bytes = read_bytes(path).map_err(|cause| SaveError::Unreadable { path: shown(path), cause })?;
    decode(&bytes).map_err(|cause| SaveError::Refused { path: shown(path), cause })
}

fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    // Opening a pipe would wait for its other end.
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    check_size(metadata.len())?;
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_SAVE_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn check_size(bytes: u64) -> io::Result<()> {
    let too_large = || io::Error::other(format!("it is larger than the limit of {} MiB", MAX_SAVE_BYTES >> 20));
    if bytes > MAX_SAVE_BYTES { Err(too_large()) } else { Ok(()) }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    check_size(text.len() as u64)?;
    // Made by `create_new`, it has the permissions of any new file, where a temporary one would be private.
    let mut draft = tempfile::Builder::new().make_in(folder_of(path), |draft| File::create_new(draft))?;
    draft.write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failed| failed.error)
}
