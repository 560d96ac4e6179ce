//! The `table` ruleset's packs, compiled: GamingTS on top of the starter pack, and FreeKill packages on top of that.

use std::sync::Arc;

use affray_gts::Pack;
use affray_table::{Catalog, Setup, Table};

use crate::LoadError;
use crate::package::Package;

/// Rules for tables, with what is known of the packs that they came from.
pub struct TableContent {
    table: Arc<Table>,
    own_generals: Vec<String>,
    #[cfg(feature = "lua")]
    packages: Option<affray_lua::freekill::Loaded>,
}

impl TableContent {
    /// The roles. Their positions are their numbers among a game's [groups](affray_sim::FinishedGame::groups).
    pub const ROLES: [&str; 4] = ["lord", "loyalist", "rebel", "renegade"];

    /// The group of the general at a position in the catalog: in any role, or in the one at a position in
    /// [`Self::ROLES`].
    pub fn group_of(general: usize, role: Option<usize>) -> usize {
        let roles = Self::ROLES.len();
        roles + general * (roles + 1) + role.map_or(0, |role| role + 1)
    }

    pub(crate) fn compile(
        starter: &[Pack],
        code: &[Pack],
        packages: &[Package],
        with_tests: bool,
    ) -> Result<Self, LoadError> {
        let catalog = Catalog::compile(&[starter, code].concat())?;
        let mut own_generals = Vec::new();
        if !code.is_empty() {
            let embedded = Catalog::compile(starter)?;
            let is_new = |key: &&str| embedded.symbols.get(key).and_then(|key| embedded.find_general(key)).is_none();
            own_generals.extend(dealt_keys(&catalog, 0..catalog.generals.len()).filter(is_new).map(String::from));
        }
        if !packages.is_empty() {
            return Self::load_packages(catalog, own_generals, packages, with_tests);
        }
        let table = catalog.link(None).map_err(|message| LoadError::Table { location: None, message })?;
        Ok(Self {
            table: Arc::new(table),
            own_generals,
            #[cfg(feature = "lua")]
            packages: None,
        })
    }

    #[cfg(feature = "lua")]
    fn load_packages(
        catalog: Catalog,
        mut own_generals: Vec<String>,
        paths: &[Package],
        with_tests: bool,
    ) -> Result<Self, LoadError> {
        use affray_lua::freekill::{Packages, Problem};

        let folders = paths.iter().map(|package| (package.path.clone(), package.folder.clone()));
        let loaded = Packages::open_as(folders).and_then(|packages| packages.load(catalog, with_tests));
        let loaded = loaded.map_err(|Problem { location, message }| LoadError::Table { location, message })?;
        own_generals.extend(dealt_keys(loaded.table.catalog(), loaded.generals.iter().copied()).map(String::from));
        own_generals.sort_unstable();
        own_generals.dedup();
        Ok(Self { table: loaded.table.clone(), own_generals, packages: Some(loaded) })
    }

    #[cfg(not(feature = "lua"))]
    fn load_packages(_: Catalog, _: Vec<String>, paths: &[Package], _: bool) -> Result<Self, LoadError> {
        let path = crate::file::shown(&paths[0].path);
        let message = format!("{path} is a FreeKill package, which needs the `lua` feature of `affray`");
        Err(LoadError::Table { location: None, message })
    }

    /// The rules that a [`Battle`](crate::Battle) starts from.
    pub fn table(&self) -> &Arc<Table> {
        &self.table
    }

    /// The FreeKill packages, if there are any.
    #[cfg(feature = "lua")]
    pub fn packages(&self) -> Option<&affray_lua::freekill::Loaded> {
        self.packages.as_ref()
    }

    /// Those of the packages, and of the ones beside them that they have loaded.
    pub(crate) fn package_folders(&self) -> Vec<std::path::PathBuf> {
        #[cfg(feature = "lua")]
        if let Some(packages) = &self.packages {
            return packages.folders();
        }
        Vec::new()
    }

    /// The keys of the generals that the packs add to the starter pack's, or that packages define. Hidden ones are
    /// left out.
    pub fn own_generals(&self) -> &[String] {
        &self.own_generals
    }

    /// The same setup, which deals the [packs' own generals](Self::own_generals) before the starter pack's.
    pub fn prefer_own_generals(&self, mut setup: Setup) -> Setup {
        setup.pools.push(self.own_generals.clone());
        setup
    }
}

impl std::fmt::Debug for TableContent {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("TableContent").field("own_generals", &self.own_generals).finish_non_exhaustive()
    }
}

fn dealt_keys(catalog: &Catalog, positions: impl Iterator<Item = usize>) -> impl Iterator<Item = &str> {
    let generals = positions.map(|position| &catalog.generals[position]);
    generals.filter(|general| !general.is_hidden).map(|general| catalog.symbols.text(general.key))
}
