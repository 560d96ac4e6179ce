//! Brink's commands, run as a player runs them.

use std::io::Write;
use std::process::{Command, Stdio};

fn brink(arguments: &[&str], input: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_brink"));
    let mut child = command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_scenarios_pass() {
    assert_eq!(brink(&["test"], ""), "6 passed\n");
}

#[test]
fn the_reference_has_the_games_own_words_and_the_common_ones() {
    let page = brink(&["words"], "");
    for word in ["`spell`", "`cost ", "`rolled`", "`:setPot(", "`shield ", "`damaged`"] {
        assert!(page.contains(word), "{word}");
    }
}

#[test]
fn a_greedy_bot_beats_a_random_one_from_either_seat() {
    for bots in [["sim", "greedy", "random"], ["sim", "random", "greedy"]] {
        let report = brink(&bots, "");
        let wins = report.split("greedy wins ").nth(1).unwrap().split_whitespace().next().unwrap();
        assert!(wins.parse::<u32>().unwrap() > 150, "{report}");
    }
}

#[test]
fn a_game_goes_on_from_its_save() {
    let folder = tempfile::tempdir().unwrap();
    let save = folder.path().join("game.affray");
    let first = brink(&["play", save.to_str().unwrap()], "roll\n");
    assert!(first.contains("Wren rolls a"), "{first}");
    assert_eq!(brink(&["play", save.to_str().unwrap()], "").lines().last(), first.lines().last());
}
