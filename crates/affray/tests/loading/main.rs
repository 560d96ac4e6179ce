//! Loading packs, decks, teams and setups from files.

mod decks;
mod limits;
mod packs;
mod saved;
mod setups;
mod teams;

use std::path::PathBuf;

/// A temporary folder of files.
struct Folder(tempfile::TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(path, text)| folder.write(path, text));
        folder
    }

    fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        std::fs::write(self.path(path), bytes).unwrap();
    }

    fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    /// `text` without the folder's own path.
    fn relative(&self, text: impl ToString) -> String {
        text.to_string().replace(&self.path("").to_string_lossy().replace('\\', "/"), "")
    }
}

/// One line for each problem: `line:column message; help`.
fn problems(report: &affray::Report) -> Vec<String> {
    let describe = |problem: &affray::Diagnostic| {
        let affray::Location { line, column, .. } = report.locate(problem.span);
        let help = problem.help.as_ref().map(|help| format!("; {help}")).unwrap_or_default();
        format!("{line}:{column} {}{help}", problem.message)
    };
    assert!(!report.render(false).is_empty());
    report.diagnostics.iter().map(describe).collect()
}

fn card(id: u32, binding: &str, name: &str) -> String {
    format!("/**\n * @name {name}\n */\ndefine card {{\n  id {id} as {binding};\n  :drawCards(1);\n}}\n")
}
