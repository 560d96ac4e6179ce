use crate::Desk;

#[test]
fn a_new_pack_of_each_ruleset_is_checked_tested_and_played() {
    for ruleset in ["duel", "arena", "table"] {
        let desk = Desk::with_new(ruleset);
        desk.run("check pack").assert(0, &["0 errors, 0 warnings"]);
        desk.run("test pack").assert(0, &["2 passed, 0 failed"]);
        desk.run("sim --pack pack --games 20").assert(0, &["20 games"]);
    }
}

#[test]
fn nothing_is_overwritten() {
    let desk = Desk::with(&[("pack/cards.gts", "mine"), ("file", "mine")]);
    desk.run("new pack").assert(1, &["cannot make a pack in pack: it holds cards.gts already"]);
    desk.run("new file").assert(1, &["cannot make a pack in file"]);
    desk.run("new file/below").assert(1, &["cannot make a pack in file/below"]);
    desk.run("new other --ruleset chess").assert(2, &["chess"]);
    assert_eq!([desk.read("pack/cards.gts"), desk.read("file")], ["mine", "mine"]);
    assert!(!desk.path("pack/affray.toml").exists() && !desk.path("other").exists());
}

#[test]
fn a_repository_or_a_deep_path_will_do() {
    let desk = Desk::with(&[(".git/HEAD", "")]);
    desk.run("new .").assert(0, &["for `duel`", "affray test ."]);
    desk.run("test .").assert(0, &["2 passed"]);
    desk.run("new a/b/it's --ruleset arena").assert(0, &[r"affray test 'a/b/it'\''s'"]);
}
