//! Finding the files of packs, in folders or in the binary.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use affray_core::Source;
use affray_duel::{Duel, GameVersion};
use affray_gts::Pack;
use walkdir::WalkDir;

use crate::file::{read_source, shown};
use crate::manifest::{self, Claim, Manifest};
use crate::package::{self, Package};
use crate::{DeckFile, Error, LoadError, MAX_FILE_BYTES, RulesetName, TableContent};

/// The text of some packs, in the order they apply: a later one may redefine what an earlier one defined.
///
/// Two values are equal if their files have the same paths and texts, so one can key a cache of compiled rules.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Packs {
    code: Vec<Vec<Source>>,
    /// The test files of the packs that were asked for, and not of those that they extend.
    tests: Vec<Source>,
    /// The canonical path of every pack that was read.
    origins: Vec<PathBuf>,
    decks: Vec<DeckFile>,
    teams: Vec<DeckFile>,
    packages: Vec<Package>,
    /// That of the first manifest to name a ruleset.
    claim: Option<Claim>,
    game_version: Option<GameVersion>,
}

impl Packs {
    /// The duel's starter pack, which is embedded in the library.
    pub fn starter() -> Self {
        Self::starter_of(RulesetName::Duel)
    }

    /// A ruleset's starter pack, which is embedded in the library.
    pub fn starter_of(ruleset: RulesetName) -> Self {
        let mut files = Vec::new();
        let mut folders = vec![match ruleset {
            RulesetName::Duel => &affray_packs::DUEL,
            RulesetName::Arena => &affray_packs::ARENA,
            RulesetName::Table => &affray_packs::TABLE,
        }];
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs().filter(|folder| !is_skipped(folder.path())));
            for file in folder.files().filter(|file| !is_skipped(file.path())) {
                if let Some(role) = Role::of(file.path()) {
                    let text = file.contents_utf8().expect("the starter pack is UTF-8");
                    files.push((role, Source::new(format!("packs/{ruleset}/{}", shown(file.path())), text)));
                }
            }
        }
        let mut packs = Self::default();
        packs.tests = packs.add(files);
        packs
    }

    /// Reads these packs, each after the packs that it extends and each only once. A pack is a folder or one `.gts`
    /// file. A folder of Lua files is a FreeKill package, unless a manifest names another ruleset than `table`.
    /// A `.test.gts` file stands for the pack that it is in, without the pack's other tests.
    ///
    /// # Errors
    /// If a file is unreadable, larger than [`MAX_FILE_BYTES`] or not UTF-8, a folder holds no content, a manifest
    /// is wrong, or the packs are for different rulesets.
    pub fn read(paths: &[impl AsRef<Path>]) -> Result<Self, LoadError> {
        Self::read_edited(paths, &BTreeMap::new())
    }

    /// Like [`Self::read`], with the texts that an editor holds for the files at some canonical paths. Those need not
    /// exist yet. Lua files are always read from disk.
    ///
    /// # Errors
    /// The same.
    pub fn read_edited(paths: &[impl AsRef<Path>], edits: &BTreeMap<PathBuf, &str>) -> Result<Self, LoadError> {
        Self::read_with(Loader { edits: edits.clone(), ..Loader::default() }, paths)
    }

    /// Like [`Self::read`], for the [game of your own](crate::kit) that manifests call `game`.
    ///
    /// # Errors
    /// The same.
    pub fn read_own(game: &str, paths: &[impl AsRef<Path>]) -> Result<Self, LoadError> {
        Self::read_with(Loader { own_game: Some(game), ..Loader::default() }, paths)
    }

    /// One pack of these files, such as those that a program embeds. Their paths are from the pack's folder.
    pub fn of(files: impl IntoIterator<Item = Source>) -> Self {
        let mut packs = Self::default();
        let role = |file: &Source| Role::of(Path::new(&file.path)).unwrap_or(Role::Definitions);
        packs.tests = packs.add(files.into_iter().map(|file| (role(&file), file)).collect());
        packs
    }

    fn read_with(mut loader: Loader<'_>, paths: &[impl AsRef<Path>]) -> Result<Self, LoadError> {
        for path in paths.iter().map(AsRef::as_ref) {
            let identity = if loader.edits.contains_key(path) { Ok(path.to_owned()) } else { path.canonicalize() };
            loader.load_with_tests(path, identity.map_err(|cause| LoadError::unreadable(path, cause))?)?;
        }
        if let Some(claim) = &loader.packs.claim {
            loader.packs.refuse_packages(claim.ruleset, &format!("{} says", claim.manifest.path))?;
        }
        Ok(loader.packs)
    }

    /// The packs at `paths`, or with none a starter pack, as of a version of the game; and their ruleset, which is
    /// `wanted`, or else the [implied](Self::implied_ruleset) one, or else `duel`.
    ///
    /// # Errors
    /// As for [`Self::read`], or if the packs are not for that ruleset, or it has no versions.
    pub fn choose(
        paths: &[PathBuf],
        wanted: Option<RulesetName>,
        game_version: Option<GameVersion>,
    ) -> Result<(Self, RulesetName), Error> {
        let packs = if paths.is_empty() { Self::starter_of(wanted.unwrap_or_default()) } else { Self::read(paths)? };
        let ruleset = wanted.or(packs.implied_ruleset()).unwrap_or_default();
        let misfit = |cause| Err(Error::option("ruleset", format!("is `{ruleset}`, but {cause}")));
        if let Some(package) = packs.packages().next().filter(|_| ruleset != RulesetName::Table) {
            return misfit(format!("{} is a FreeKill package, for `table`", package.display()));
        }
        if let Some((named, manifest)) = packs.ruleset().filter(|&(named, _)| named != ruleset) {
            return misfit(format!("{manifest} says that its pack is for `{named}`"));
        }
        if game_version.is_some() && ruleset != RulesetName::Duel {
            return Err(Error::option("game_version", format!("is for `duel`, and the ruleset is `{ruleset}`")));
        }
        Ok((packs.as_of(game_version), ruleset))
    }

    /// Packs that have been read before.
    pub(crate) fn assemble(
        code: Vec<Vec<Source>>,
        decks: Vec<DeckFile>,
        teams: Vec<DeckFile>,
        packages: Vec<Package>,
    ) -> Self {
        Self { code, decks, teams, packages, ..Self::default() }
    }

    /// Whether they are a ruleset's starter pack and nothing else.
    pub(crate) fn is_starter_of(&self, ruleset: RulesetName) -> bool {
        self.origins.is_empty() && self.packages.is_empty() && self.code == Self::starter_of(ruleset).code
    }

    pub(crate) fn package_list(&self) -> &[Package] {
        &self.packages
    }

    /// The same packs, to be compiled for duels of an earlier version of the game, or with `None` of the current one.
    #[must_use]
    pub fn as_of(self, game_version: Option<GameVersion>) -> Self {
        Self { game_version, ..self }
    }

    /// The version of the game that they are to be compiled for, unless that is the current one.
    pub fn game_version(&self) -> Option<GameVersion> {
        self.game_version
    }

    /// The GamingTS and TypeScript files of each pack that has any.
    pub(crate) fn sources(&self) -> &[Vec<Source>] {
        &self.code
    }

    /// The ruleset that the packs' manifests name, if any does, and the path of the first that does.
    pub fn ruleset(&self) -> Option<(RulesetName, &str)> {
        self.claim.as_ref().map(|claim| (claim.ruleset, &*claim.manifest.path))
    }

    /// The ruleset that the packs are for, if a manifest names one or one of them is a FreeKill package.
    pub fn implied_ruleset(&self) -> Option<RulesetName> {
        self.ruleset().map(|(named, _)| named).or(self.packages.first().map(|_| RulesetName::Table))
    }

    /// The paths of those that are FreeKill packages, which only a table plays.
    pub fn packages(&self) -> impl Iterator<Item = &Path> {
        self.packages.iter().map(|package| &*package.path)
    }

    /// The folders and files that the packs were read from, with those of the packs that they extend.
    pub fn origins(&self) -> &[PathBuf] {
        &self.origins
    }

    /// The `.test.gts` files, which [`Suite`](crate::scenario::Suite) compiles. Those of a pack that is only extended
    /// are left out, since a patch is meant to change what they expect.
    pub fn test_files(&self) -> &[Source] {
        &self.tests
    }

    /// The code, for tests to import from, and then the tests.
    pub(crate) fn code_with_tests(&self) -> Vec<Pack> {
        self.code.iter().chain([&self.tests]).map(|sources| Pack { sources: sources.clone() }).collect()
    }

    /// The same packs under one more file.
    pub(crate) fn with_code(mut self, source: Source) -> Self {
        self.code.push(vec![source]);
        self
    }

    /// Compiles the packs together, for duels.
    ///
    /// # Errors
    /// With every error and warning, if there is an error or a pack is for another ruleset.
    pub fn compile(&self) -> Result<Duel, LoadError> {
        Ok(Duel::compile_as_of(&self.code_for(RulesetName::Duel)?, self.game_version)?)
    }

    /// Compiles the packs together, for arenas.
    ///
    /// # Errors
    /// With every error and warning, if there is an error or a pack is for another ruleset.
    pub fn compile_arena(&self) -> Result<affray_arena::Rules, LoadError> {
        Ok(affray_arena::Rules::compile(&self.code_for(RulesetName::Arena)?)?)
    }

    /// Compiles the packs for tables, on top of the starter pack: first all GamingTS, and then the packages.
    ///
    /// # Errors
    /// If the GamingTS has an error, a package fails as it loads, or a manifest names another ruleset.
    pub fn compile_table(&self) -> Result<TableContent, LoadError> {
        self.compile_table_with(false)
    }

    /// Like [`Self::compile_table`], and loads the packages' tests too.
    ///
    /// # Errors
    /// The same, or if a file of tests fails as it loads.
    pub fn compile_table_with_tests(&self) -> Result<TableContent, LoadError> {
        self.compile_table_with(true)
    }

    fn compile_table_with(&self, with_tests: bool) -> Result<TableContent, LoadError> {
        let starter = Self::starter_of(RulesetName::Table);
        let code = if self.is_starter_of(RulesetName::Table) { Vec::new() } else { self.code_for(RulesetName::Table)? };
        TableContent::compile(&starter.code_for(RulesetName::Table)?, &code, &self.packages, with_tests)
    }

    fn refuse_packages(&self, wanted: RulesetName, why: &str) -> Result<(), LoadError> {
        let misplaced = self.packages().next().filter(|_| wanted != RulesetName::Table);
        misplaced.map_or(Ok(()), |path| Err(LoadError::MisplacedPackage { path: shown(path), why: why.into(), wanted }))
    }

    fn code_for(&self, ruleset: RulesetName) -> Result<Vec<Pack>, LoadError> {
        if self.game_version.is_some() && ruleset != RulesetName::Duel {
            return Err(LoadError::Unversioned(ruleset));
        }
        self.refuse_packages(ruleset, "it is being loaded for")?;
        self.claim.iter().try_for_each(|claim| claim.require(ruleset, "it is being loaded for"))?;
        Ok(self.code())
    }

    /// The GamingTS of each pack that has any.
    pub fn code(&self) -> Vec<Pack> {
        self.code.iter().map(|sources| Pack { sources: sources.clone() }).collect()
    }

    /// The files in the packs' `decks` folders. One of a later pack replaces one of the same file name.
    pub fn decks(&self) -> &[DeckFile] {
        &self.decks
    }

    /// The same for their `teams` folders.
    pub fn teams(&self) -> &[DeckFile] {
        &self.teams
    }

    /// Adds the files of one pack, and gives back its tests.
    fn add(&mut self, mut files: Vec<(Role, Source)>) -> Vec<Source> {
        files.sort_by(|(_, a), (_, b)| a.path.cmp(&b.path));
        let (mut code, mut tests) = (Vec::new(), Vec::new());
        for (role, source) in files {
            match role {
                Role::Deck => lay_over(&mut self.decks, DeckFile::new(source)),
                Role::Team => lay_over(&mut self.teams, DeckFile::new(source)),
                Role::Definitions | Role::Support => code.push(source),
                Role::Test => tests.push(source),
            }
        }
        if !code.is_empty() {
            self.code.push(code);
        }
        tests
    }
}

fn lay_over(files: &mut Vec<DeckFile>, file: DeckFile) {
    files.retain(|earlier| earlier.stem() != file.stem());
    files.push(file);
}

/// What a file is to its pack.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Definitions,
    /// TypeScript, which defines nothing by itself.
    Support,
    Test,
    Deck,
    Team,
}

impl Role {
    fn of(relative: &Path) -> Option<Self> {
        let is_in = |name| relative.parent().is_some_and(|folder| folder.as_os_str().eq_ignore_ascii_case(name));
        match relative.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "gts" if is_test(&relative.to_string_lossy()) => Some(Self::Test),
            "gts" => Some(Self::Definitions),
            "ts" => Some(Self::Support),
            "toml" if is_in("decks") => Some(Self::Deck),
            "toml" if is_in("teams") => Some(Self::Team),
            _ => None,
        }
    }
}

/// Whether a file holds scenario tests.
pub(crate) fn is_test(path: &str) -> bool {
    path.to_ascii_lowercase().ends_with(".test.gts")
}

fn is_skipped(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".") || name == "node_modules")
}

/// What a pack's folder holds.
struct Folder {
    files: Vec<(Role, Source)>,
    /// The paths of its Lua files, from the folder.
    scripts: Vec<PathBuf>,
}

/// Packs are told apart by their canonical paths, and named in messages by the paths that led to them.
#[derive(Default)]
struct Loader<'e> {
    edits: BTreeMap<PathBuf, &'e str>,
    /// The only ruleset that manifests may name, if that is none of the library's.
    own_game: Option<&'e str>,
    packs: Packs,
    loading: Vec<PathBuf>,
    /// Every test file that has been read: its pack's canonical path, its own, and its text.
    tests: Vec<(PathBuf, PathBuf, Source)>,
}

impl Loader<'_> {
    fn read(&self, path: &Path, name: String) -> Result<Source, LoadError> {
        let is_namesake = self.edits.keys().any(|edited| edited.file_name() == path.file_name());
        match is_namesake.then(|| self.edits.get(&path.canonicalize().unwrap_or(path.into()))).flatten() {
            Some(text) if text.len() as u64 <= MAX_FILE_BYTES => Ok(Source::new(name, text)),
            Some(_) => Err(LoadError::TooLarge { path: name, limit: MAX_FILE_BYTES }),
            None => read_source(path, name, MAX_FILE_BYTES),
        }
    }

    /// Loads a pack that was asked for, or the pack of a test file that was.
    fn load_with_tests(&mut self, name: &Path, identity: PathBuf) -> Result<(), LoadError> {
        if identity.is_file() && Role::of(name) == Some(Role::Test) {
            let (pack_name, pack) = enclosing_pack(name, &identity);
            self.load(&pack_name, pack)?;
        } else {
            self.load(name, identity.clone())?;
        }
        let wanted = self.tests.extract_if(.., |(pack, file, _)| *pack == identity || *file == identity);
        self.packs.tests.extend(wanted.map(|(.., source)| source));
        Ok(())
    }

    fn load(&mut self, name: &Path, identity: PathBuf) -> Result<(), LoadError> {
        if self.packs.origins.contains(&identity) {
            return Ok(());
        }
        let files = if identity.is_dir() {
            let (named, extends) = self.load_bases(name, &identity)?;
            let Folder { files, scripts } = self.read_folder(name, &identity)?;
            let is_bare = !extends && files.iter().all(|(role, _)| matches!(role, Role::Support | Role::Test));
            let has_tests = files.iter().any(|(role, _)| *role == Role::Test);
            // Other packs may keep scripts for `affray run`, and a package that only others load has no entry.
            let is_package = self.own_game.is_none()
                && named.is_none_or(|named| named == RulesetName::Table)
                && scripts.iter().any(|script| is_bare || script == Path::new(package::ENTRY));
            if is_package {
                self.packs.packages.push(Package::read(name, &identity, &scripts)?);
            } else if is_bare && !has_tests {
                return Err(LoadError::Empty { path: shown(name) });
            }
            files
        } else if Role::of(name) == Some(Role::Definitions) {
            vec![(Role::Definitions, self.read(&identity, shown(name))?)]
        } else {
            return Err(LoadError::NotAPack { path: shown(name) });
        };
        for test in self.packs.add(files) {
            let file = identity.join(Path::new(&test.path).strip_prefix(name).unwrap_or(Path::new(&test.path)));
            self.tests.push((identity.clone(), file.canonicalize().unwrap_or(file), test));
        }
        self.packs.origins.push(identity);
        Ok(())
    }

    /// Loads what a folder's manifest extends. Gives the ruleset that it names, and whether it extends anything.
    fn load_bases(&mut self, name: &Path, folder: &Path) -> Result<(Option<RulesetName>, bool), LoadError> {
        let Some(path) = manifest::find(folder) else { return Ok((None, false)) };
        let source = self.read(&path, shown(&name.join(path.file_name().unwrap_or_default())))?;
        self.loading.push(folder.to_owned());
        let Manifest { claim, bases } = manifest::read(&source, folder, &self.loading, self.own_game)?;
        let named = claim.as_ref().map(|claim| claim.ruleset);
        match (&self.packs.claim, claim) {
            (Some(first), Some(claim)) => claim.require(first.ruleset, &format!("{} says", first.manifest.path))?,
            (None, claim) => self.packs.claim = claim,
            (Some(_), None) => {}
        }
        let extends = !bases.is_empty();
        for base in bases {
            self.load(&join_tidily(name, &base.written), base.identity)?;
        }
        self.loading.pop();
        Ok((named, extends))
    }

    fn read_folder(&self, name: &Path, folder: &Path) -> Result<Folder, LoadError> {
        let relative = |path: &Path| path.strip_prefix(folder).unwrap_or(path).to_owned();
        // A base pack may lie inside the pack that extends it.
        let is_wanted = |path: &Path| !is_skipped(path) && !self.packs.origins.iter().any(|pack| pack == path);
        let walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name();
        let (mut files, mut scripts) = (Vec::new(), Vec::new());
        for entry in walk.into_iter().filter_entry(|entry| is_wanted(entry.path())) {
            match entry {
                Ok(entry) if !entry.file_type().is_file() => {}
                Ok(entry) => {
                    let path = relative(entry.path());
                    if let Some(role) = Role::of(&path) {
                        files.push((role, self.read(entry.path(), shown(&name.join(path)))?));
                    } else if package::is_script(&path) {
                        scripts.push(path);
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
        for path in self.edits.keys().filter(|path| path.starts_with(folder) && !path.exists()) {
            let is_wanted = path.ancestors().take_while(|&step| step != folder).all(is_wanted);
            if let Some(role) = Role::of(&relative(path)).filter(|_| is_wanted) {
                files.push((role, self.read(path, shown(&name.join(relative(path))))?));
            }
        }
        Ok(Folder { files, scripts })
    }
}

/// The nearest folder above a file that has a manifest, or else the file's own: its name and its canonical path.
fn enclosing_pack(name: &Path, file: &Path) -> (PathBuf, PathBuf) {
    let folders = || file.ancestors().skip(1);
    let height = folders().position(|folder| manifest::find(folder).is_some()).unwrap_or(0);
    let way_up: PathBuf = std::iter::repeat_n(Component::ParentDir, height + 1).collect();
    let pack_name = Some(join_tidily(name, &way_up)).filter(|name| !name.as_os_str().is_empty());
    (pack_name.unwrap_or_else(|| ".".into()), folders().nth(height).unwrap_or(file).to_owned())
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
