//! `affray replay` and `affray play`, run as users run them.

#[cfg(unix)]
mod play;
mod replay;
#[cfg(unix)]
mod tmux;

use std::path::{Path, PathBuf};
use std::process::Command;

const AFFRAY: &str = env!("CARGO_BIN_EXE_affray");

/// Three characters with a free skill, and two cards, of which each deck has one.
const CARDS: &str = r#"
/** @name 燃烧的守夜人 */
define character { id 7100 as Ash; tags pyro, sword; health 4; energy 2; skills Jab; }
/** @name Birch */
define character { id 7101 as Birch; tags pyro, sword; health 4; energy 2; skills Jab; }
/** @name 雪松 */
define character { id 7102 as Cedar; tags pyro, sword; health 4; energy 2; skills Jab; }

/**
 * @name 直拳
 * @description 造成2点物理伤害。
 */
define skill {
  id 7110 as Jab;
  skillType normal;
  :damage(DamageType.Physical, 2);
}

/**
 * @name Plaster
 * @description It costs more than anyone has.
 */
define card { id 7120 as Plaster; cost DiceType.Void, 12; :drawCards(1); }
/** @name Dagger */
define card { id 7121 as Dagger; cost DiceType.Void, 12; :drawCards(1); }
"#;

/// A temporary working directory with the pack `duo`.
struct Workshop(tempfile::TempDir);

/// What a finished command left behind.
#[derive(Debug)]
struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Workshop {
    fn new() -> Self {
        let workshop = Self(tempfile::tempdir().unwrap());
        workshop.write("duo/cards.gts", CARDS);
        for (deck, card) in [("mine", "Plaster"), ("theirs", "Dagger")] {
            let text = format!("unofficial = true\ncharacters = [7100, 7101, 7102]\n[cards]\n{card} = 12\n");
            workshop.write(&format!("duo/decks/{deck}.toml"), &text);
        }
        workshop
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    fn write(&self, path: &str, text: &str) {
        std::fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        std::fs::write(self.path(path), text).unwrap();
    }

    fn read(&self, path: &str) -> String {
        std::fs::read_to_string(self.path(path)).unwrap()
    }

    /// Runs `affray` with these arguments, which are split at spaces, and with no terminal.
    fn run(&self, arguments: &str) -> Ran {
        run_in(self.0.path(), arguments)
    }

    /// The output of a command that must succeed.
    #[track_caller]
    fn ok(&self, arguments: &str) -> String {
        let ran = self.run(arguments);
        assert_eq!(ran.code, 0, "{arguments}: {ran:?}");
        ran.out
    }
}

fn run_in(folder: &Path, arguments: &str) -> Ran {
    let mut command = Command::new(AFFRAY);
    let output = command.args(arguments.split_whitespace()).current_dir(folder).env_remove("CLICOLOR_FORCE").output();
    let output = output.unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { code: output.status.code().unwrap(), out, err }
}

impl Ran {
    #[track_caller]
    fn assert_fails(&self, code: i32, reason: &str) {
        assert!(self.code == code && self.err.contains(reason), "expected {code} and `{reason}`: {self:?}");
    }
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no `{part}` in:\n{text}"));
}
