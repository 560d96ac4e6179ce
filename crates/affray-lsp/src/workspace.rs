//! The open documents, and the packs that they belong to.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use affray::{LoadError, Packs, RulesetName, Source};
use lsp_types::Uri;

use crate::document::Document;
use crate::uri;

const MANIFEST: &str = "affray.toml";
/// What stands at the top of a FreeKill package and of upstream's content, which have no manifest.
const ENTRIES: [&str; 2] = ["init.lua", "index.ts"];

pub struct OpenDocument {
    /// As the editor spells it.
    pub uri: Uri,
    pub version: i32,
    pub document: Document,
}

/// All paths are canonical.
#[derive(Default)]
pub struct Workspace {
    pub folders: Vec<PathBuf>,
    pub open: BTreeMap<PathBuf, OpenDocument>,
    /// The ruleset of packs that name none.
    pub default_ruleset: RulesetName,
}

impl Workspace {
    /// The folder, or the lone file, that `affray check` would be given for a file.
    pub fn pack_of(&self, file: &Path) -> PathBuf {
        let folders = || file.ancestors().skip(1);
        if let Some(pack) = folders().find(|folder| folder.join(MANIFEST).is_file()) {
            return pack.into();
        }
        let Some(top) = folders().find(|folder| self.folders.iter().any(|open| open == folder)) else {
            // Its folder may be a home or a temporary one, which is only worth searching for a reason.
            let imports = self
                .open
                .get(file)
                .is_some_and(|open| ["from \".", "from '."].iter().any(|import| open.document.text().contains(import)));
            return folders().next().filter(|_| imports).unwrap_or(file).into();
        };
        let has_entry = |folder: &&Path| ENTRIES.iter().any(|entry| folder.join(entry).is_file());
        folders().take_while(|folder| folder.starts_with(top)).filter(has_entry).last().unwrap_or(top).into()
    }

    /// A pack and those that it extends, as the editor has them, and their ruleset.
    pub fn load(&self, pack: &Path) -> Result<(Packs, RulesetName), LoadError> {
        let unsaved = self.open.iter().map(|(path, open)| (path.clone(), open.document.text())).collect();
        let packs = Packs::read_edited(&[pack], &unsaved)?;
        let ruleset = packs.implied_ruleset().unwrap_or(self.default_ruleset);
        Ok((packs, ruleset))
    }

    /// Calls `read` with the URI and the positions of a compiled file, unless it is embedded in the program.
    pub fn with_file<T>(&self, source: &Source, read: impl FnOnce(Uri, &Document) -> T) -> Option<T> {
        let path = uri::resolved(Some(Path::new(&source.path)).filter(|path| path.is_absolute())?);
        Some(match self.open.get(&path) {
            Some(open) => read(open.uri.clone(), &open.document),
            None => read(uri::from_path(&path)?, &Document::new(source.text.to_string())),
        })
    }
}
