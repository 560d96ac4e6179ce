use super::*;

const GAME: &str = "games/game-000000.affray";

fn recorded() -> Workshop {
    let workshop = Workshop::new();
    workshop.ok("sim --pack duo --games 1 --record games");
    workshop
}

/// The number of the first decision whose line holds `text`.
fn first_with(workshop: &Workshop, text: &str) -> usize {
    workshop.read(GAME).lines().position(|line| line.contains(text)).unwrap()
}

#[test]
fn the_recordings_of_every_ruleset_verify_explain_and_resume() {
    let workshop = Workshop::new();
    let lua = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/packages/lantern_legacy/init.lua");
    workshop.write("lantern_legacy/init.lua", &std::fs::read_to_string(lua).unwrap());
    let batches = [
        ("--ruleset duel", "--bots random", "decision 1: seat 0, mulligan"),
        ("--ruleset arena", "", "damage starts at"),
        ("--ruleset table --seats 3", "--bots random", "the turn of seat 0 begins"),
        ("--pack lantern_legacy --seats 2", "--bots random", "the turn of seat 0 begins"),
    ];
    for (batch, bots, told) in batches {
        workshop.ok(&format!("sim {batch} --games 2 --record games"));
        assert!(workshop.ok(&format!("replay {GAME} games/game-000001.affray")).ends_with("2 verified, 0 failed\n"));
        assert_has(&workshop.ok(&format!("replay {GAME} --explain")), &[told, "verified"]);

        workshop.ok(&format!("replay {GAME} --resume 5 --seed 9 {bots} --save other.affray"));
        assert!(!workshop.ok("replay other.affray").contains("unfinished"));
        let [old, new] = [GAME, "other.affray"].map(|file| workshop.read(file));
        let [old, new] = [&old, &new].map(|text| text.lines().skip(1).collect::<Vec<_>>());
        assert!(old[..4] == new[..4] && old != new, "{batch}");
    }
}

#[test]
fn changed_content_is_reported_with_the_first_decision_that_differs() {
    let workshop = recorded();
    workshop.write("duo/cards.gts", &CARDS.replace("Birch */", "Alder */"));
    assert_has(
        &workshop.ok(&format!("replay {GAME}")),
        &["verified", "content has changed", "no recorded decision differs"],
    );

    workshop.write("duo/cards.gts", &CARDS.replace("Physical, 2", "Physical, 3"));
    let (ran, first) = (workshop.run(&format!("replay {GAME} --explain")), first_with(&workshop, "skill 7110"));
    ran.assert_fails(1, &format!("decision {first} differs"));
    assert_has(&ran.err, &["skill 7110", "health was [", "the content has changed", &format!("--resume {first}")]);
    assert!(ran.out.contains("takes 3 Physical damage") && !ran.out.contains(&format!("decision {}:", first + 1)));

    workshop.ok(&format!("replay {GAME} --resume {first} --bots greedy --save new.affray"));
    assert!(!workshop.ok("replay new.affray").contains("changed"));
    workshop.run(&format!("replay {GAME} --resume {}", first + 1)).assert_fails(1, "differs");
}

#[test]
fn a_seat_is_told_neither_the_cards_nor_the_answers_of_another() {
    let workshop = recorded();
    assert_has(&workshop.ok(&format!("replay {GAME} --explain")), &["Plaster", "Dagger", "seat 1, mulligan"]);
    assert_has(&workshop.ok(&format!("replay {GAME} --explain --seat 0")), &["Plaster", "seat 0, mulligan"]);
    for form in ["", "--json"] {
        let seen = workshop.ok(&format!("replay {GAME} --explain --seat 0 {form}"));
        for secret in ["Dagger", "7121", "seat 1, ", "\"seat\":1", "seed"] {
            assert!(!seen.contains(secret), "`{secret}` in:\n{seen}");
        }
    }
}

#[test]
fn json_has_a_line_for_each_decision_of_a_range() {
    let workshop = recorded();
    let out = workshop.ok(&format!("replay {GAME} --explain --json --from 2 --to 4"));
    let lines: Vec<serde_json::Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines.iter().map(|line| line["decision"].as_u64().unwrap()).collect::<Vec<_>>(), [2, 3, 4]);
    assert!(lines.iter().all(|line| line["trace"].is_array() && line["asked"].is_string()));
}

#[test]
fn a_game_that_failed_is_explained_up_to_the_failure() {
    let workshop = Workshop::new();
    workshop.write("duo/cards.gts", &CARDS.replace("Physical, 2);", "Physical, 2);\n  for (;;) {}"));
    assert_eq!(workshop.run("sim --pack duo --games 1 --record games").code, 1);
    let ran = workshop.run(&format!("replay {GAME} --explain"));
    ran.assert_fails(1, &format!("decision {}: duo/cards.gts:", first_with(&workshop, "skill 7110")));
    assert_has(&ran.out, &["takes 2 Physical damage", "then content fails"]);
}

#[test]
fn packs_are_found_from_the_file_or_named_anew() {
    let workshop = recorded();
    assert_eq!(run_in(&workshop.path("games"), "replay game-000000.affray").code, 0);
    std::fs::rename(workshop.path("duo"), workshop.path("moved")).unwrap();
    workshop.run(&format!("replay {GAME}")).assert_fails(1, "needs the pack duo");
    assert!(!workshop.ok(&format!("replay {GAME} --pack moved")).contains("changed"));
    workshop.write("moved/affray.toml", "ruleset = \"arena\"");
    workshop.run(&format!("replay {GAME} --pack moved")).assert_fails(2, "the packs are for `arena`");
}

#[test]
fn a_bad_file_is_named_and_kept_and_the_others_are_still_verified() {
    let workshop = recorded();
    let cut = &workshop.read(GAME)[..700];
    workshop.write("cut.affray", cut);
    let ran = workshop.run(&format!("replay cut.affray nowhere.affray {GAME}"));
    ran.assert_fails(1, "cannot load cut.affray: it is truncated");
    assert!(ran.err.contains("cannot read nowhere.affray") && ran.out.ends_with("1 verified, 2 failed\n"), "{ran:?}");
    workshop.run(&format!("replay {GAME} --resume 1 --save cut.affray")).assert_fails(1, "will not overwrite");
    assert_eq!(workshop.read("cut.affray"), cut);
}

#[test]
fn options_that_do_not_fit_are_bad_usage() {
    let workshop = recorded();
    for (options, reason) in [
        ("--resume 9999", "--resume is 9999, but the game has only"),
        ("--explain --from 9999", "--from is 9999"),
        ("--explain --from 3 --to 2", "--from is after --to"),
        ("--explain --seat 2", "there is no seat 2"),
        ("--seat 0", "--explain"),
        ("--bots greedy", "are for --resume"),
        ("--resume 1 --bots random,random,random", "names 3 bots"),
        ("other.affray --explain", "take one file"),
    ] {
        workshop.run(&format!("replay {GAME} {options}")).assert_fails(2, reason);
    }
}
