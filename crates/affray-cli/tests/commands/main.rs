//! The `affray` binary, run as users run it.

mod check;
mod check_table;
mod deck;
mod packages;
mod run;
mod serve;
mod serve_arena;
mod serve_search;
mod serve_table;
mod sim;
mod sim_arena;
mod sim_table;
mod test;
mod versions;

use std::process::{Command, Stdio};

use serde_json::{Value, json};

/// A temporary working directory.
struct Workshop(tempfile::TempDir);

/// What a finished command left behind.
#[derive(Debug)]
struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Workshop {
    fn with(files: &[(&str, &str)]) -> Self {
        let workshop = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(path, text)| workshop.write(path, text));
        workshop
    }

    fn write(&self, path: &str, text: &str) {
        let path = self.0.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }

    /// `affray` with these arguments, which are split at spaces.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_affray"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).env_remove("CLICOLOR_FORCE");
        command
    }

    fn run(&self, arguments: &str) -> Ran {
        finish(&mut self.command(arguments))
    }

    /// Runs a command whose standard output nobody reads.
    fn run_into_closed_pipe(&self, arguments: &str, input: impl Into<Stdio>) -> Ran {
        let (_, writer) = std::io::pipe().unwrap();
        finish(self.command(arguments).stdin(input).stdout(writer))
    }
}

fn finish(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { code: output.status.code().unwrap(), out, err }
}

impl Ran {
    #[track_caller]
    fn assert_fails(&self, code: i32, reason: &str) {
        assert!(self.code == code && self.err.contains(reason), "expected {code} and `{reason}`: {self:?}");
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

/// Three characters, from `first_id` on, who share one free skill with this body.
fn team(name: &str, first_id: u32, skill: &str) -> String {
    let characters = (0..3).map(|place| {
        let id = first_id + place;
        let body = format!("id {id} as {name}{place};\n  tags pyro, sword;\n  health 4;\n  energy 2;");
        format!("define character {{\n  {body}\n  skills {name}Skill;\n}}\n")
    });
    let id = first_id + 9;
    characters.collect::<String>()
        + &format!("define skill {{\n  id {id} as {name}Skill;\n  skillType normal;\n  {skill}\n}}\n")
}

fn team_deck(name: &str) -> String {
    format!("unofficial = true\ncharacters = [\"{name}0\", \"{name}1\", \"{name}2\"]\n")
}

/// A mirror match of the team from `first_id` on, with no cards.
fn team_setup(first_id: u32) -> Value {
    let deck = json!({ "characters": [first_id, first_id + 1, first_id + 2], "cards": [] });
    json!({ "players": [deck, deck], "shuffle": false })
}

/// `brawl` is a pack with a team that fights (9100) and one that cannot (9200). In `endless` (9300) no skill ends.
fn workshop() -> Workshop {
    Workshop::with(&[
        ("brawl/strong.gts", &team("Strong", 9100, ":damage(DamageType.Physical, 4);")),
        ("brawl/weak.gts", &team("Weak", 9200, ":drawCards(1);")),
        ("brawl/decks/strong.toml", &format!("name = \"Heavies\"\n{}", team_deck("Strong"))),
        ("brawl/decks/weak.toml", &team_deck("Weak")),
        ("endless/spin.gts", &team("Spin", 9300, "for (;;) {}")),
        ("endless/decks/spin.toml", &team_deck("Spin")),
    ])
}

const MISSPELT: &str =
    "define status {\n  id 9400 as Mark;\n  on endPhase {\n    usgae 2;\n    :drawCards(1);\n  }\n}\n";

#[test]
fn bad_usage_exits_with_2() {
    let workshop = workshop();
    workshop.run("").assert_fails(2, "Usage");
    workshop.run("chekc").assert_fails(2, "'check'");
    workshop.run("serve --port 1").assert_fails(2, "--port");
}

#[test]
fn a_closed_pipe_ends_each_command_quietly() {
    let workshop = workshop();
    workshop.write("requests", "{}\n{}\n");
    for arguments in ["check brawl", "sim --pack brawl --games 2", "serve"] {
        let input = std::fs::File::open(workshop.0.path().join("requests")).unwrap();
        let ran = workshop.run_into_closed_pipe(arguments, input);
        assert_eq!((ran.code, &*ran.err), (0, ""), "{arguments}");
    }
}
