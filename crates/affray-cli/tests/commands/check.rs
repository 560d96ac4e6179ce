use crate::{MISSPELT, workshop};

#[test]
fn the_starter_packs_are_clean() {
    let workshop = workshop();
    let ran = workshop.run("check");
    let [duel, arena, table] =
        ["duel", "arena", "table"].map(|ruleset| workshop.run(&format!("check --ruleset {ruleset}")).out);
    assert!(duel.ends_with("decks: 0 errors, 0 warnings\n") && arena.ends_with("teams: 0 errors, 0 warnings\n"));
    assert_eq!((ran.code, &*ran.err, ran.out), (0, "", duel + &arena + &table));
}

#[test]
fn the_summary_counts_the_definitions_of_all_packs() {
    let workshop = workshop();
    assert_eq!(workshop.run("check brawl").out, "Checked 8 definitions and 2 decks: 0 errors, 0 warnings\n");
    assert_eq!(workshop.run("check brawl endless").out, "Checked 12 definitions and 3 decks: 0 errors, 0 warnings\n");
    assert_eq!(workshop.run("check brawl/weak.gts").out, "Checked 4 definitions and 0 decks: 0 errors, 0 warnings\n");
}

#[test]
fn a_misspelling_is_located_by_the_path_as_typed() {
    let workshop = workshop();
    workshop.write("brawl/more/mark.gts", MISSPELT);
    let ran = workshop.run("check brawl/");
    ran.assert_fails(1, " brawl/more/mark.gts:4:5");
    assert!(ran.err.contains("`usage`") && !ran.err.contains('\u{1b}'), "{ran:?}");
    assert_eq!(ran.out, "The content does not compile (2 decks not checked): 1 error, 0 warnings\n");
}

#[test]
fn every_deck_is_checked() {
    let workshop = workshop();
    workshop.write("brawl/decks/a.toml", "characters = [\"Strnog0\"]");
    workshop.write("brawl/decks/b.toml", "characters = 3");
    let ran = workshop.run("check brawl");
    ran.assert_fails(1, "brawl/decks/a.toml:1:15");
    ran.assert_fails(1, "brawl/decks/b.toml:1:14");
    assert_eq!(ran.out, "Checked 8 definitions and 4 decks: 2 errors, 0 warnings\n");
}

#[test]
fn a_pack_that_cannot_be_read_is_named() {
    workshop().run("check brawl gone").assert_fails(1, "error: cannot read gone: ");
}
