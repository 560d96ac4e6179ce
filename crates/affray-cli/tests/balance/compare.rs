use crate::{Desk, named};

#[test]
fn a_pack_against_itself_shows_no_change_in_any_ruleset() {
    let desk = Desk::new();
    for (ruleset, bots) in [("duel", "greedy,random"), ("arena", "brawler"), ("table", "random")] {
        desk.copy_starter(ruleset, ruleset);
        let command = format!("compare {ruleset} {ruleset} --games 12 --bots {bots}");
        let ran = desk.run(&command);
        assert_eq!((ran.code, &*ran.err), (0, ""));
        assert!(ran.out.ends_with("No change: every game ended alike in both versions.\n"), "{ran:?}");
        let result = desk.run(&format!("{command} --json")).json();
        assert!(result["changed"] == false && result["diverged"] == 0 && result["old"] == result["new"]);
        assert!(result["changes"].as_array().unwrap().iter().all(|row| row["change"] == 0.0), "{result}");
    }
}

#[test]
fn one_more_point_of_damage_is_found_and_matches_sim() {
    let desk = Desk::new();
    desk.copy_starter("duel", "old");
    desk.copy_starter("duel", "new");
    desk.edit("new/characters/odo.gts", ":damage(DamageType.Physical, 2)", ":damage(DamageType.Physical, 3)");
    let options = "--deck frost-watch --deck fen-folk --games 2000 --json";
    let result = desk.run(&format!("compare old new {options}")).json();
    let buffed = named(&result["changes"], "Frost Watch");
    assert!(buffed["significant"] == true && buffed["interval"][0].as_f64().unwrap() > 0.0, "{buffed}");
    for version in ["old", "new"] {
        let alone = desk.run(&format!("sim --pack {version} {options}")).json();
        assert_eq!(alone["checksum"], result[version]["checksum"]);
        assert_eq!(named(&alone["decks"], "Frost Watch")["rate"], buffed[version]["rate"]);
    }
}

#[test]
fn a_deck_that_only_one_version_has_is_left_out() {
    let desk = Desk::new();
    desk.copy_starter("duel", "old");
    desk.copy_starter("duel", "new");
    std::fs::remove_file(desk.path("old/decks/fen-folk.toml")).unwrap();
    let ran = desk.run("compare old new --games 12");
    assert!(ran.code == 0 && ran.err.contains("`fen-folk` is left out"), "{ran:?}");
    assert!(ran.out.contains("3 decks") && ran.out.contains("No change"), "{ran:?}");
}

#[test]
fn versions_that_cannot_be_compared_are_refused() {
    let desk = Desk::new();
    for (ruleset, name) in [("duel", "duel"), ("arena", "arena"), ("duel", "broken")] {
        desk.copy_starter(ruleset, name);
    }
    desk.edit("broken/characters/odo.gts", "health 9", "helth 9");
    desk.run("compare duel arena").assert_fails(2, "duel is for `duel`, but arena is for `arena`");
    desk.run("compare duel gone").assert_fails(1, "cannot read gone");
    desk.run("compare duel broken").assert_fails(1, "broken/characters/odo.gts");
    desk.run("compare duel duel --general caocao").assert_fails(2, "--general is for `table`");
}
