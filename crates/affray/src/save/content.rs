//! Which content a game was played with.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use affray_duel::GameVersion;

use super::digest::Digest;
use crate::file::shown;
use crate::{LoadError, MAX_FILE_BYTES, Packs, RulesetName, package};

/// Where a game's content was found, and what it was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Content<N = RulesetName> {
    /// The rules that play it.
    pub ruleset: N,
    /// The paths of the packs as they were given, or none for the starter pack.
    pub packs: Vec<String>,
    /// The earlier version of the game that a duel was played as.
    pub game_version: Option<GameVersion>,
    /// A SHA-256 over the packs' code. Their places, line endings, decks and teams do not count.
    pub hash: String,
}

impl Content {
    /// Describes packs that were read from `paths`, or with none a starter pack. It reads FreeKill packages again, so
    /// call it once for a batch.
    ///
    /// # Errors
    /// If a package cannot be read.
    pub fn of(ruleset: RulesetName, packs: &Packs, paths: &[PathBuf]) -> Result<Self, LoadError> {
        let base = (ruleset == RulesetName::Table && !packs.is_starter_of(ruleset)).then(|| Packs::starter_of(ruleset));
        Self::over(base.as_ref(), ruleset, packs, paths)
    }
}

impl Content<String> {
    /// Describes the packs of a game of your own. They have no paths, since the game knows where its content is.
    ///
    /// # Errors
    /// If one is a FreeKill package that cannot be read.
    pub fn own(game: &str, packs: &Packs) -> Result<Self, LoadError> {
        Self::over(None, game.into(), packs, &[])
    }
}

impl<N> Content<N> {
    fn over(base: Option<&Packs>, ruleset: N, packs: &Packs, paths: &[PathBuf]) -> Result<Self, LoadError> {
        let mut digest = Digest::default();
        digest.text(&packs.game_version().map(|version| version.to_string()).unwrap_or_default());
        for sources in base.into_iter().chain([packs]).flat_map(Packs::sources) {
            digest.list(sources, |digest, source| add_code(digest, source.text.as_bytes()));
        }
        packs.package_list().iter().try_for_each(|package| add_package(&mut digest, &package.folder))?;
        let paths = paths.iter().map(|path| shown(path)).collect();
        Ok(Self { ruleset, packs: paths, game_version: packs.game_version(), hash: digest.hex(32) })
    }

    /// Where the packs of the save at `file` are now. A relative path is looked for from the current folder, and then
    /// from the file's folder and those above it.
    pub fn locate_packs(&self, file: &Path) -> Vec<PathBuf> {
        let file = std::path::absolute(file).unwrap_or_default();
        let locate = |written: &String| {
            let mut places = [Path::new("")].into_iter().chain(file.ancestors().skip(1)).map(|from| from.join(written));
            places.find(|place| place.exists()).unwrap_or_else(|| written.into())
        };
        self.packs.iter().map(locate).collect()
    }
}

fn add_code(digest: &mut Digest, code: &[u8]) {
    let code = code.strip_prefix("\u{feff}".as_bytes()).unwrap_or(code);
    digest.bytes(&code.iter().copied().filter(|&byte| byte != b'\r').collect::<Vec<_>>());
}

fn add_package(digest: &mut Digest, folder: &Path) -> Result<(), LoadError> {
    for script in package::scripts_in(folder) {
        let (path, mut code) = (folder.join(&script), Vec::new());
        let read = File::open(&path).and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut code));
        read.map_err(|cause| LoadError::unreadable(&path, cause))?;
        digest.text(&shown(&script));
        add_code(digest, &code);
    }
    Ok(())
}
