//! The files of every format version, which every later release must open and play alike.
//!
//! They are never written again. A failure here means that people's saves would break: either the format or a rule has
//! changed.

use affray::save::{FORMAT, Replay};

use super::*;

fn path(format: u32, name: &str) -> PathBuf {
    here(&format!("format-{format}/{name}.affray"))
}

fn verifies<G: Game>(name: &str, stage: &Stage<G>, is_over: bool) {
    for format in 1..=FORMAT {
        let recording = Recording::read(&path(format, name)).unwrap();
        let mut replay = Replay::<G>::start(&stage.rules, &recording, None).unwrap();
        assert_eq!(replay.finish(), Ok(None), "format {format}");
        assert!(replay.done() > 10 && replay.game().outcome().is_some() == is_over);
        // A table's hash takes in the starter pack, which is free to change.
        assert!(recording.content.ruleset == RulesetName::Table || recording.content.hash == stage.content.hash);
    }
}

#[test]
fn stored_duels_verify() {
    verifies("duel", &duels(&[here("packs/duel")]), true);
    verifies("duel-mid-skill", &duels(&[here("packs/duel")]), false);
}

#[test]
fn a_stored_fight_verifies() {
    verifies("arena", &fights(&[here("packs/arena")]), true);
}

#[test]
#[cfg(feature = "lua")]
fn a_stored_table_verifies() {
    verifies("table", &lantern_tables(here("packs/lantern")), true);
}

#[test]
#[cfg(feature = "lua")]
#[ignore = "run it once, when FORMAT is raised"]
fn store_games_in_the_current_format() {
    let duel = duels(&[here("packs/duel")]).record(1);
    let mut cut = duel.clone();
    cut.decisions.truncate(duel.decisions.iter().rposition(|decision| decision.input.asked == "select").unwrap() + 1);
    let (arena, table) = (fights(&[here("packs/arena")]).record(1), lantern_tables(here("packs/lantern")).record(1));
    let games = [
        ("duel", "duel", duel),
        ("duel-mid-skill", "duel", cut),
        ("arena", "arena", arena),
        ("table", "lantern", table),
    ];
    for (name, pack, mut recording) in games {
        let path = path(FORMAT, name);
        assert!(!path.exists(), "{} is stored already", path.display());
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        recording.content.packs = vec![format!("../packs/{pack}")];
        recording.write(&path).unwrap();
    }
}
