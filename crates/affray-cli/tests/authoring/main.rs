//! `affray new`, scenario tests and the tutorial, run as authors run them.

mod failures;
mod manual;
mod new;
mod packs;
mod scripts;
mod tutorial;
mod watch;

use std::path::PathBuf;
use std::process::Command;

/// A temporary working directory.
struct Desk(tempfile::TempDir);

/// What a finished command left behind.
#[derive(Debug)]
struct Ran {
    code: i32,
    /// Standard error, and then standard output.
    text: String,
}

impl Desk {
    fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(path, text)| desk.write(path, text));
        desk
    }

    /// A desk with `pack`, as `affray new` makes it.
    fn with_new(ruleset: &str) -> Self {
        let desk = Self::with(&[]);
        desk.run(&format!("new pack --ruleset {ruleset}")).assert(0, &[]);
        desk
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    fn read(&self, path: &str) -> String {
        std::fs::read_to_string(self.path(path)).unwrap()
    }

    fn write(&self, path: &str, text: &str) {
        std::fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        std::fs::write(self.path(path), text).unwrap();
    }

    /// `affray` with these arguments, which are split at spaces.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_affray"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).env_remove("CLICOLOR_FORCE");
        command
    }

    fn run(&self, arguments: &str) -> Ran {
        let output = self.command(arguments).output().unwrap();
        Ran {
            code: output.status.code().unwrap(),
            text: String::from_utf8([output.stderr, output.stdout].concat()).unwrap(),
        }
    }

    /// Runs one test with this block in `pack`.
    fn try_test(&self, block: &str) -> Ran {
        self.write("pack/one.test.gts", &format!("define test \"one\" {{\n{block}\n}}\n"));
        self.run("test pack/one.test.gts")
    }
}

impl Ran {
    /// Asserts the exit code, and that the output has these parts in this order.
    #[track_caller]
    fn assert(&self, code: i32, parts: &[&str]) {
        let mut rest = &*self.text;
        for part in parts {
            rest = rest.split_once(part).unwrap_or_else(|| panic!("`{part}` is missing from:\n{}", self.text)).1;
        }
        assert_eq!(self.code, code, "{}", self.text);
    }
}

/// The fenced blocks of a page: the text before each, its language, and its lines.
fn blocks(page: &str) -> Vec<(String, String, String)> {
    let page = page.replace("\r\n", "\n");
    let pieces: Vec<_> = page.split("```").collect();
    let block = |pair: &[&str]| {
        let (language, lines) = pair[1].split_once('\n').unwrap();
        (pair[0].into(), language.into(), lines.into())
    };
    pieces.chunks_exact(2).map(block).collect()
}
