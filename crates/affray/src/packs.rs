//! Finding the files of packs, in folders or in the binary.

use std::path::{Component, Path, PathBuf};

use affray_core::{Report, Source};
use affray_duel::Duel;
use affray_gts::Pack;
use include_dir::{Dir, include_dir};
use walkdir::WalkDir;

use crate::file::{read_source, shown};
use crate::{DeckFile, LoadError, MAX_FILE_BYTES, manifest};

static STARTER: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../packs/duel");

/// The text of some packs, in the order they apply: a later one may redefine what an earlier one defined.
///
/// Two values are equal if their files have the same paths and texts, so one can key a cache of compiled rules.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Packs {
    code: Vec<Vec<Source>>,
    decks: Vec<DeckFile>,
}

impl Packs {
    /// The starter pack, which is embedded in the library.
    pub fn starter() -> Self {
        let mut files = Vec::new();
        let mut folders = vec![&STARTER];
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs().filter(|folder| !is_skipped(folder.path())));
            for file in folder.files().filter(|file| !is_skipped(file.path())) {
                if let Some(role) = Role::of(file.path()) {
                    let text = file.contents_utf8().expect("the starter pack is UTF-8");
                    files.push((role, Source::new(format!("packs/duel/{}", shown(file.path())), text)));
                }
            }
        }
        let mut packs = Self::default();
        packs.add(files);
        packs
    }

    /// Reads these packs, each after the packs that it extends and each only once. A pack is a folder or one `.gts`
    /// file.
    ///
    /// # Errors
    /// If a file is unreadable, larger than [`MAX_FILE_BYTES`] or not UTF-8, a folder holds no content, or a manifest
    /// is wrong.
    pub fn read(paths: &[impl AsRef<Path>]) -> Result<Self, LoadError> {
        let mut loader = Loader::default();
        for path in paths.iter().map(AsRef::as_ref) {
            loader.load(path, path.canonicalize().map_err(|cause| LoadError::unreadable(path, cause))?)?;
        }
        Ok(loader.packs)
    }

    /// Compiles the packs together.
    ///
    /// # Errors
    /// With every error and warning, if there is an error.
    pub fn compile(&self) -> Result<Duel, Report> {
        Duel::compile(&self.sources())
    }

    /// Compiles the packs together, as content for the arena.
    ///
    /// # Errors
    /// With every error and warning, if there is an error.
    pub fn compile_arena(&self) -> Result<affray_arena::Rules, Report> {
        affray_arena::Rules::compile(&self.sources())
    }

    fn sources(&self) -> Vec<Pack> {
        self.code.iter().map(|sources| Pack { sources: sources.clone() }).collect()
    }

    /// The files in the packs' `decks` folders. One of a later pack replaces one of the same file name.
    pub fn decks(&self) -> &[DeckFile] {
        &self.decks
    }

    fn add(&mut self, mut files: Vec<(Role, Source)>) {
        files.sort_by(|(_, a), (_, b)| a.path.cmp(&b.path));
        let mut code = Vec::new();
        for (role, source) in files {
            if role == Role::Deck {
                let deck = DeckFile::new(source);
                self.decks.retain(|earlier| earlier.stem() != deck.stem());
                self.decks.push(deck);
            } else {
                code.push(source);
            }
        }
        if !code.is_empty() {
            self.code.push(code);
        }
    }
}

/// What a file is to its pack.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Definitions,
    /// TypeScript, which defines nothing by itself.
    Support,
    Deck,
}

impl Role {
    fn of(relative: &Path) -> Option<Self> {
        match relative.extension()?.to_str()? {
            "gts" => Some(Self::Definitions),
            "ts" => Some(Self::Support),
            "toml" if relative.parent() == Some(Path::new("decks")) => Some(Self::Deck),
            _ => None,
        }
    }
}

fn is_skipped(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".") || name == "node_modules")
}

/// Packs are told apart by their canonical paths, and named in messages by the paths that led to them.
#[derive(Default)]
struct Loader {
    packs: Packs,
    loading: Vec<PathBuf>,
    loaded: Vec<PathBuf>,
}

impl Loader {
    fn load(&mut self, name: &Path, identity: PathBuf) -> Result<(), LoadError> {
        if self.loaded.contains(&identity) {
            return Ok(());
        }
        let files = if identity.is_dir() {
            let extends = self.load_bases(name, &identity)?;
            let files = self.read_folder(name, &identity)?;
            if !extends && files.iter().all(|(role, _)| *role == Role::Support) {
                return Err(LoadError::Empty { path: shown(name) });
            }
            files
        } else if Role::of(name) == Some(Role::Definitions) {
            vec![(Role::Definitions, read_source(&identity, shown(name), MAX_FILE_BYTES)?)]
        } else {
            return Err(LoadError::NotAPack { path: shown(name) });
        };
        self.packs.add(files);
        self.loaded.push(identity);
        Ok(())
    }

    /// Loads what a folder's manifest extends, and says whether that is anything.
    fn load_bases(&mut self, name: &Path, folder: &Path) -> Result<bool, LoadError> {
        let path = folder.join(manifest::FILE_NAME);
        if !path.is_file() {
            return Ok(false);
        }
        let source = read_source(&path, shown(&name.join(manifest::FILE_NAME)), MAX_FILE_BYTES)?;
        self.loading.push(folder.to_owned());
        let bases = manifest::bases(&source, folder, &self.loading)?;
        let extends = !bases.is_empty();
        for base in bases {
            self.load(&join_tidily(name, &base.written), base.identity)?;
        }
        self.loading.pop();
        Ok(extends)
    }

    fn read_folder(&self, name: &Path, folder: &Path) -> Result<Vec<(Role, Source)>, LoadError> {
        let relative = |path: &Path| path.strip_prefix(folder).unwrap_or(path).to_owned();
        // A base pack may lie inside the pack that extends it.
        let is_wanted = |path: &Path| !is_skipped(path) && !self.loaded.iter().any(|pack| pack == path);
        let walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name();
        let mut files = Vec::new();
        for entry in walk.into_iter().filter_entry(|entry| is_wanted(entry.path())) {
            match entry {
                Ok(entry) => {
                    let path = relative(entry.path());
                    if let Some(role) = Role::of(&path).filter(|_| entry.file_type().is_file()) {
                        files.push((role, read_source(entry.path(), shown(&name.join(path)), MAX_FILE_BYTES)?));
                    }
                }
                // Editors leave hidden links that lead nowhere, and errors pass the filter.
                Err(error) if error.path().is_some_and(|path| path != folder && is_skipped(path)) => {}
                Err(error) => {
                    let path = name.join(relative(error.path().unwrap_or(folder)));
                    let cause = error.into_io_error().unwrap_or_else(|| std::io::Error::other("links form a loop"));
                    return Err(LoadError::unreadable(&path, cause));
                }
            }
        }
        Ok(files)
    }
}

/// Names `../base`, seen from `mods/patch`, as `mods/base`.
fn join_tidily(folder: &Path, relative: &Path) -> PathBuf {
    let mut joined = folder.to_owned();
    for component in relative.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if joined.file_name().is_some() => drop(joined.pop()),
            _ => joined.push(component),
        }
    }
    joined
}
