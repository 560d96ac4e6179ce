use crate::packages::{package, workshop};

#[test]
fn packages_and_packs_load_together_on_the_starter_pack() {
    let workshop = workshop();
    let clean = |generals| format!("Checked {generals} and 160 cards: 0 errors, 0 warnings\n");
    assert_eq!(workshop.run("check --ruleset table plain").out, clean("25 generals"));
    assert_eq!(workshop.run("check lamp plain soot").out, clean("27 generals (2 from the packs)"));
    workshop.write("both/affray.toml", "extends = [\"../lamp\", \"../plain\"]");
    assert_eq!(workshop.run("check both").out, clean("26 generals (1 from the packs)"));
}

#[test]
fn unknown_members_are_listed_with_their_places() {
    let workshop = workshop();
    workshop.write("odd/init.lua", &package("odd", "", "player:drawCrads(1)\n    player.room:frobnicate()", ""));
    let ran = workshop.run("check odd");
    ["odd/init.lua:6:", "drawCrads", "odd/init.lua:7:", "frobnicate"].iter().for_each(|part| ran.assert_fails(1, part));
    assert!(ran.out.ends_with(": 2 errors, 0 warnings\n"), "{ran:?}");
}

#[test]
fn a_package_that_does_not_load_is_located() {
    let workshop = workshop();
    workshop.write("torn/init.lua", "local extension = Package:new(\"torn\")\nlocal = 3\n");
    let ran = workshop.run("check torn");
    ran.assert_fails(1, "torn/init.lua:2");
    assert_eq!(ran.out, "The content does not load: 1 error, 0 warnings\n");
}

#[test]
fn a_package_is_for_tables_only() {
    let workshop = workshop();
    workshop.run("check lamp --ruleset duel").assert_fails(2, "--ruleset is `duel`, but lamp is a FreeKill package");
    workshop.write("brawl/affray.toml", "ruleset = \"duel\"");
    workshop
        .run("check lamp brawl")
        .assert_fails(1, "lamp is a FreeKill package, for `table`, but brawl/affray.toml says");
    workshop.write("fight.lua", "");
    workshop.run("run fight.lua --pack lamp").assert_fails(1, "but it is being loaded for `arena`");
}

#[test]
fn a_script_beside_other_content_makes_no_package() {
    let workshop = workshop();
    workshop.write("brawl/fight.lua", "");
    assert_eq!(workshop.run("check brawl").out, "Checked 8 definitions and 2 decks: 0 errors, 0 warnings\n");
}
