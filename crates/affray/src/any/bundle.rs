//! Content that travels, to a process or a machine that has not got its files.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use affray_core::Source;
use serde::{Deserialize, Serialize};

use super::{Compiled, Engine};
use crate::file::{read_source, shown};
use crate::package::{self, Package};
use crate::save::Content;
use crate::{DeckFile, Error, LoadError, MAX_FILE_BYTES, Packs, RulesetName};

/// Every file that an [`Engine`] was compiled from, as plain data. Messages about them name the same paths wherever
/// it is opened.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bundle {
    ruleset: String,
    game_version: Option<String>,
    paths: Vec<String>,
    code: Vec<Vec<Text>>,
    decks: Vec<Text>,
    teams: Vec<Text>,
    /// The packages that were named: the path that was given, and the folder among the `scripts`.
    packages: Vec<(String, String)>,
    /// The Lua files of those, and of the packages beside them that they have loaded.
    scripts: BTreeMap<String, String>,
}

/// A file's path and text.
pub(crate) type Text = (String, String);

pub(crate) fn text_of(source: &Source) -> Text {
    (source.path.clone(), source.text.to_string())
}

pub(crate) fn source_of((path, text): &Text) -> Source {
    Source::new(path, text)
}

impl Engine {
    /// Its files. FreeKill packages are read again.
    ///
    /// # Errors
    /// If one cannot be, or has been edited since it was loaded.
    pub fn bundle(&self) -> Result<Bundle, Error> {
        let (packs, content) = (self.packs(), self.content());
        let (mut scripts, mut parents) = (BTreeMap::new(), Vec::new());
        // Packages find each other by name in one folder, so those that shared a folder still do.
        let mut place = |folder: &Path| {
            let parent = folder.parent().map(Path::to_owned);
            let number = parents.iter().position(|known| *known == parent).unwrap_or_else(|| {
                parents.push(parent);
                parents.len() - 1
            });
            format!("{number}/{}", folder.file_name().unwrap_or_default().to_string_lossy())
        };
        for folder in self.package_folders() {
            for script in package::scripts_in(&folder) {
                let file = folder.join(&script);
                let text = read_source(&file, shown(&file), MAX_FILE_BYTES)?.text.to_string();
                scripts.insert(format!("{}/{}", place(&folder), shown(&script)), text);
            }
        }
        if !scripts.is_empty() && Content::of(self.ruleset(), packs, &[])?.hash != content.hash {
            return Err(Error::Usage("a package has been edited since it was loaded; load it again".into()));
        }
        let files = |files: &[DeckFile]| files.iter().map(|file| text_of(file.source())).collect();
        Ok(Bundle {
            ruleset: self.ruleset().to_string(),
            game_version: content.game_version.map(|version| version.to_string()),
            paths: content.packs.clone(),
            code: packs.sources().iter().map(|sources| sources.iter().map(text_of).collect()).collect(),
            decks: files(packs.decks()),
            teams: files(packs.teams()),
            packages: packs.package_list().iter().map(|each| (shown(&each.path), place(&each.folder))).collect(),
            scripts,
        })
    }

    fn package_folders(&self) -> Vec<PathBuf> {
        match self.compiled() {
            Compiled::Table(content) => content.package_folders(),
            _ => Vec::new(),
        }
    }
}

impl Bundle {
    /// Compiles it. FreeKill packages are put in a temporary folder, which lasts as long as the engine.
    ///
    /// # Errors
    /// If it is corrupt.
    pub fn open(&self) -> Result<Engine, Error> {
        let corrupt = |what: &str| Error::Save(format!("the bundle is corrupt: it names `{what}`"));
        let ruleset = RulesetName::find(&self.ruleset).ok_or_else(|| corrupt(&self.ruleset))?;
        let version = self.game_version.as_ref().map(|text| text.parse().map_err(|_| corrupt(text))).transpose()?;
        let unwritable = |error| Error::System(format!("cannot unpack the packages to a temporary folder: {error}"));
        let folder = (!self.packages.is_empty()).then(tempfile::tempdir).transpose().map_err(unwritable)?;
        let inside = |relative: &str| {
            let is_plain = Path::new(relative).components().all(|part| matches!(part, Component::Normal(_)));
            folder.as_ref().filter(|_| is_plain).map(|root| root.path().join(relative)).ok_or_else(|| corrupt(relative))
        };
        for (script, text) in &self.scripts {
            let file = inside(script)?;
            let written = fs::create_dir_all(file.parent().unwrap_or(&file)).and_then(|()| fs::write(&file, text));
            written.map_err(unwritable)?;
        }
        let mut packages = Vec::new();
        for (path, place) in &self.packages {
            let place = inside(place)?;
            let place = place.canonicalize().map_err(|cause| LoadError::unreadable(&place, cause))?;
            packages.push(Package::read(Path::new(path), &place, &package::scripts_in(&place))?);
        }
        let files = |files: &[Text]| files.iter().map(|file| DeckFile::new(source_of(file))).collect();
        let code = self.code.iter().map(|sources| sources.iter().map(source_of).collect()).collect();
        let packs = Packs::assemble(code, files(&self.decks), files(&self.teams), packages).as_of(version);
        let paths: Vec<_> = self.paths.iter().map(PathBuf::from).collect();
        Engine::compile_keeping(packs, ruleset, &paths, folder)
    }
}
