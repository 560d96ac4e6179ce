//! FreeKill packages among packs. The Lua host reads their files itself.

use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Read;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::{LoadError, MAX_FILE_BYTES};

/// The file that a package starts from.
pub(crate) const ENTRY: &str = "init.lua";

/// A folder of Lua files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Package {
    /// Its path, as it was given.
    pub path: PathBuf,
    /// Its canonical path.
    pub folder: PathBuf,
    /// Changes when one of its scripts does.
    digest: u64,
}

impl Package {
    /// The package that messages call `name`, which has `scripts` in `folder`.
    pub fn read(name: &Path, folder: &Path, scripts: &[PathBuf]) -> Result<Self, LoadError> {
        let (mut hasher, mut bytes) = (DefaultHasher::new(), Vec::new());
        for script in scripts {
            bytes.clear();
            let read =
                File::open(folder.join(script)).and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut bytes));
            read.map_err(|cause| LoadError::unreadable(&name.join(script), cause))?;
            (script, &bytes).hash(&mut hasher);
        }
        Ok(Self { path: name.to_owned(), folder: folder.to_owned(), digest: hasher.finish() })
    }
}

pub(crate) fn is_script(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "lua")
}

/// The Lua files below a folder, in order and by their paths from it.
pub(crate) fn scripts_in(folder: &Path) -> Vec<PathBuf> {
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
    // What cannot be listed was refused or passed over when the packs were read.
    let entries = walk.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")).flatten();
    let scripts = entries.filter(|entry| entry.file_type().is_file() && is_script(entry.path()));
    scripts.map(|entry| entry.path().strip_prefix(folder).unwrap_or(entry.path()).to_owned()).collect()
}
