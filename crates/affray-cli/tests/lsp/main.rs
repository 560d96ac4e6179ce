//! `affray lsp`, over the real protocol.

mod completion;
mod diagnostics;
mod editor;
mod meaning;
mod protocol;
mod scenarios;

use std::path::PathBuf;

use editor::{Editor, position_after, uri};
use serde_json::Value;

/// A pack on disk, under a path that needs escaping, and an editor that has its parent open.
struct Project {
    editor: Editor,
    pack: PathBuf,
    _folder: tempfile::TempDir,
}

impl Project {
    fn new(ruleset: &str, files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let top = folder.path().canonicalize().unwrap();
        let project = Self { editor: Editor::start(Some(&top), &[]), pack: top.join("my 卡包 #1"), _folder: folder };
        project.write("affray.toml", &format!("ruleset = \"{ruleset}\"\n"));
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.pack.join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }

    fn uri(&self, name: &str) -> String {
        uri(&self.pack.join(name))
    }

    fn open(&mut self, name: &str, text: &str) -> Vec<Value> {
        self.editor.open(&self.uri(name), text)
    }

    /// Opens a text as `main.gts`, and asks a question where it has a `‸`.
    fn ask(&mut self, question: &str, marked: &str) -> Value {
        self.ask_in("main.gts", question, marked)
    }

    fn ask_in(&mut self, name: &str, question: &str, marked: &str) -> Value {
        let (before, after) = marked.split_once('‸').unwrap();
        self.open(name, &[before, after].concat());
        self.editor.ask(question, &self.uri(name), position_after(before))
    }
}

/// A range as its line, its first column and its last.
fn columns(range: &Value) -> [u64; 3] {
    [&range["start"]["line"], &range["start"]["character"], &range["end"]["character"]].map(|n| n.as_u64().unwrap())
}
