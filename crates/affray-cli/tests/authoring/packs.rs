//! Which tests run.

use crate::Desk;

#[test]
fn the_starter_packs_pass_their_tests() {
    for ruleset in ["duel", "arena", "table"] {
        let mut command = Desk::with(&[]).command("test");
        let output =
            command.arg(ruleset).current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../packs")).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&[output.stdout, output.stderr].concat()));
    }
}

#[test]
fn a_filter_or_a_file_picks_tests() {
    let desk = Desk::with_new("duel");
    desk.write("pack/deep/more.test.gts", "\u{feff}define test \"更多\" {\r\n  :expect(:round).toBe(1);\r\n}\r\n");
    desk.run("test pack --list").assert(0, &["pack/cards.test.gts: a Sling Stone", "pack/deep/more.test.gts: 更多"]);
    desk.run("test pack --filter BUCKLER").assert(0, &["1 passed"]);
    desk.run("test pack --filter cards.test").assert(0, &["2 passed"]);
    desk.run("test pack/deep/more.test.gts").assert(0, &["1 passed"]);
    desk.run("test pack/deep/more.test.gts pack").assert(0, &["3 passed"]);
    desk.run("test pack --filter zzz").assert(2, &["no test's name holds `zzz`"]);
    let from_within = desk.command("test cards.test.gts").current_dir(desk.path("pack")).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&from_within.stdout), "2 passed, 0 failed\n");
}

#[test]
fn a_patch_runs_its_own_tests_and_may_import_from_its_base() {
    let desk = Desk::with_new("duel");
    desk.write("patch/affray.toml", "extends = [\"../pack\"]");
    desk.write("patch/stone.gts", "define card { id 710001 as SlingStone; :damage(DamageType.Physical, 5); }");
    desk.write("patch/mod.gts", "define card { name \"Pebble\" as Pebble; :damage(DamageType.Physical, 2); }");
    let test = r#"import { SlingStone } from "../pack/cards";
        import { Pebble } from "./mod";
        define test "harder" {
          my { hand SlingStone, Pebble; }
          :my.play(SlingStone); :my.play(Pebble); :expect(:opp.active.health).toBe(3);
        }"#;
    desk.write("patch/stone.test.gts", test);
    desk.run("test patch").assert(0, &["1 passed, 0 failed"]);
    desk.run("test pack patch").assert(1, &["2 passed, 1 failed"]);
}

#[test]
fn a_broken_test_fails_check_and_not_sim() {
    let desk = Desk::with_new("duel");
    desk.write("pack/bad.test.gts", "define test \"bad\" { :expect(:my.active.helth).toBe(1); }");
    desk.run("check pack").assert(1, &["bad.test.gts:1", "did you mean `health`?", "1 error"]);
    desk.run("sim --pack pack --games 2").assert(0, &["2 games"]);
}

#[test]
fn a_lua_package_has_tests_of_both_sorts() {
    let package = r#"
        local extension = Package:new("lamp")
        local glow = fk.CreateSkill { name = "glow", tags = { Skill.Compulsory } }
        glow:addEffect(fk.Damaged, { on_use = function(self, event, target, player) player:drawCards(2) end })
        glow:addTest(function(room, me) lu.assertEquals(me.hp, 4) end)
        extension:loadSkillSkels { glow }
        General:new(extension, "keeper", "wei", 3):addSkills { "glow" }
        return extension"#;
    let test = r#"define test "glows" {
        my { hand slash; } opp { general keeper; }
        :expect(:my.can("slash")).toBe(true);
        :my.use("slash", :opp);
        :expect([:opp.health, :opp.hand.length]).toBe([2, 2]);
    }"#;
    Desk::with(&[("lamp/init.lua", package), ("lamp/glow.test.gts", test)]).run("test lamp").assert(0, &["2 passed"]);
}
