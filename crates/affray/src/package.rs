//! FreeKill packages among packs. The Lua host reads their files itself.

use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::{LoadError, MAX_FILE_BYTES};

/// The file that a package starts from.
pub(crate) const ENTRY: &str = "init.lua";

/// A folder of Lua files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Package {
    /// Its path, as it was given.
    pub path: PathBuf,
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
        Ok(Self { path: name.to_owned(), digest: hasher.finish() })
    }
}

pub(crate) fn is_script(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "lua")
}
