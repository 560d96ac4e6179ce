//! The files that packages may run: those in their own folders and in those of the packages beside them.
//!
//! Everything is read once, so every thread's machine loads the same text.

use std::fs;
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::Problem;
use super::analysis::Analysis;

const MAX_FILE_BYTES: u64 = 16 << 20;

pub(super) struct File {
    /// The path as messages give it.
    pub path: String,
    pub text: String,
    /// The position of its package. Those that the user named come first.
    pub package: usize,
    analysis: OnceLock<Analysis>,
}

impl File {
    pub fn analysis(&self) -> &Analysis {
        self.analysis.get_or_init(|| Analysis::of(&self.text))
    }
}

/// A file, none, or why it cannot be read.
type Found = Result<Option<Arc<File>>, String>;

pub(super) struct Folder {
    pub name: String,
    shown: PathBuf,
    pub real: PathBuf,
}

#[derive(Default)]
pub(super) struct Library {
    pub folders: Vec<Folder>,
    /// How many of the folders the user named.
    pub named: usize,
    /// The files that have been read, by their paths.
    pub files: FxHashMap<String, Arc<File>>,
    found: FxHashMap<(usize, String), Found>,
    listed: FxHashMap<(usize, String), Option<Vec<String>>>,
}

impl Library {
    pub fn open(folders: impl IntoIterator<Item = (PathBuf, PathBuf)>) -> Result<Self, Problem> {
        let mut library = Self::default();
        for (shown, real) in folders {
            if !has_lua(&real) {
                return Err(Problem::new(format!(
                    "{} is no package: it is no folder with an init.lua",
                    shown.display()
                )));
            }
            library.position_of(shown.components().collect(), real);
        }
        library.named = library.folders.len();
        Ok(library)
    }

    fn position_of(&mut self, shown: PathBuf, real: PathBuf) -> usize {
        self.folders.iter().position(|folder| folder.real == real).unwrap_or_else(|| {
            let name = shown.file_name().or(real.file_name()).unwrap_or_default().to_string_lossy().into();
            self.folders.push(Folder { name, shown, real });
            self.folders.len() - 1
        })
    }

    /// The package and the real path that `packages/<name>/...` names for the package `asker`, if that exists and
    /// lies within the package.
    fn resolve(&mut self, asker: usize, path: &str) -> Option<(usize, PathBuf, PathBuf)> {
        let parts = Path::new(path).components().filter(|part| *part != Component::CurDir);
        let parts = parts.map(|part| if let Component::Normal(part) = part { part.to_str() } else { None });
        let parts = parts.collect::<Option<Vec<_>>>()?;
        let (&name, rest) = parts.strip_prefix(&["packages"]).unwrap_or(&parts).split_first()?;
        let own = self.folders.get(asker)?;
        let sibling =
            own.real.with_file_name(name).canonicalize().ok().filter(|real| !name.starts_with('.') && has_lua(real));
        let package = match self.folders[..self.named].iter().position(|folder| folder.name == name) {
            _ if own.name == name => asker,
            _ if sibling.is_some() => {
                let beside = if own.shown.file_name().is_some() {
                    own.shown.with_file_name(name)
                } else {
                    own.shown.join("..").join(name)
                };
                self.position_of(beside, sibling?)
            }
            Some(named) => named,
            // A clone's folder need not have its package's name, but it does not stand in for a missing package.
            None if rest.is_empty() || rest == ["init.lua"] => return None,
            None => asker,
        };
        let (folder, relative) = (&self.folders[package], rest.iter().collect::<PathBuf>());
        let real = folder.real.join(&relative).canonicalize().ok().filter(|real| real.starts_with(&folder.real))?;
        Some((package, folder.shown.join(relative), real))
    }

    /// A file, if there is one that the package `asker` may read.
    pub fn find(&mut self, asker: usize, path: &str) -> Found {
        if let Some(found) = self.found.get(&(asker, path.into())) {
            return found.clone();
        }
        let resolved = self.resolve(asker, path).filter(|(_, _, real)| real.is_file());
        let found = resolved
            .map(|(package, shown, real)| self.read(package, shown.to_string_lossy().into(), &real))
            .transpose();
        self.found.insert((asker, path.into()), found.clone());
        found
    }

    fn read(&mut self, package: usize, path: String, real: &Path) -> Result<Arc<File>, String> {
        if let Some(file) = self.files.get(&path) {
            return Ok(file.clone());
        }
        let mut bytes = Vec::new();
        let read = fs::File::open(real).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
        if read.map_err(|error| format!("cannot read {path}: {error}"))? as u64 > MAX_FILE_BYTES {
            return Err(format!("{path} is larger than {} MiB", MAX_FILE_BYTES >> 20));
        }
        let text = str::from_utf8(&bytes).map_err(|error| {
            let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
            format!("{path}:{line}: the file is not UTF-8 text; save it as UTF-8")
        })?;
        let text = crate::machine::code_of(text).into();
        let file = Arc::new(File { path: path.clone(), text, package, analysis: OnceLock::new() });
        self.files.insert(path, file.clone());
        Ok(file)
    }

    /// The Lua files and the folders in a folder, in order.
    pub fn list(&mut self, asker: usize, path: &str) -> Option<Vec<String>> {
        if let Some(listed) = self.listed.get(&(asker, path.into())) {
            return listed.clone();
        }
        let listed = self.resolve(asker, path).and_then(|(_, _, real)| {
            let entries =
                fs::read_dir(real).ok()?.flatten().filter(|entry| is_lua(&entry.path()) || entry.path().is_dir());
            let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
            let mut names: Vec<_> = names.filter(|name| !name.starts_with('.')).collect();
            names.sort();
            Some(names)
        });
        self.listed.insert((asker, path.into()), listed.clone());
        listed
    }
}

fn is_lua(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "lua")
}

fn has_lua(folder: &Path) -> bool {
    fs::read_dir(folder).is_ok_and(|entries| entries.flatten().any(|entry| is_lua(&entry.path())))
}
