//! A temporary folder of packages.

use std::fs;
use std::path::PathBuf;

use affray_lua::freekill::{Loaded, Packages, Problem};
use affray_sim::STACK_BYTES;
use affray_table::Catalog;
use tempfile::TempDir;

pub struct Shelf(TempDir);

impl Shelf {
    /// Each file's path starts with its package's name.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let shelf = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(path, text)| shelf.write(path, text));
        shelf
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join("packages").join(path)
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), contents).unwrap();
    }

    pub fn load(&self, package: &str) -> Result<Loaded, Problem> {
        let packages = Packages::open(&[self.path(package)])?;
        with_stack(|| packages.load(Catalog::compile(&[]).unwrap(), true))
    }
}

/// Runs `work` on this thread, with the stack that battles need.
pub fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::grow(STACK_BYTES, work)
}

/// Loads a package that is only this `init.lua`.
pub fn load(text: &str) -> Result<Loaded, Problem> {
    Shelf::with(&[("lamp/init.lua", text)]).load("lamp")
}

#[track_caller]
pub fn assert_at(location: Option<&affray_core::Location>, file: &str, line: usize) {
    let location = location.expect("there is a place");
    assert!(location.path.replace('\\', "/").ends_with(file) && location.line == line, "{location}");
}
