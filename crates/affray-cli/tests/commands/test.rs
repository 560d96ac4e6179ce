use crate::packages::{package, workshop};
use crate::{Ran, finish};

fn run_cases(names: &[&str]) -> Ran {
    let folders = names.iter().map(|name| format!("{}/tests/packages/{name}", env!("CARGO_MANIFEST_DIR")));
    finish(workshop().command("test").args(folders))
}

#[test]
fn the_cases_of_both_apis_pass_apart_and_at_one_table() {
    for (names, count) in
        [(&["lantern_legacy"][..], 31), (&["lantern_today"], 30), (&["lantern_legacy", "lantern_today"], 61)]
    {
        let ran = run_cases(names);
        assert_eq!((ran.code, &*ran.err, ran.out), (0, "", format!("{count} passed, 0 failed\n")));
    }
}

#[test]
fn a_failure_is_printed_with_its_place() {
    let ran = workshop().run("test lamp");
    assert!(ran.code == 1 && ran.out.starts_with("FAILED ") && ran.out.contains("lamp/init.lua:10"), "{ran:?}");
    assert!(ran.out.ends_with("\n1 passed, 1 failed\n"), "{ran:?}");
}

#[test]
fn a_filter_picks_tests_by_name() {
    let workshop = workshop();
    let names = workshop.run("test lamp --list").out;
    let first = names.lines().next().unwrap().to_uppercase();
    let ran = finish(workshop.command("test lamp --filter").arg(first));
    assert_eq!((names.lines().count(), ran.code, &*ran.out), (2, 0, "1 passed, 0 failed\n"));
    workshop.run("test lamp --filter zzz").assert_fails(2, "no test's name holds `zzz`; --list prints");
}

#[test]
fn a_message_cannot_drive_the_terminal() {
    let workshop = workshop();
    workshop.write("loud/init.lua", &package("loud", "", "", r#"skill:addTest(function() error("\27[2J") end)"#));
    let ran = workshop.run("test loud");
    assert!(ran.code == 1 && ran.out.contains("\\u{1b}[2J") && !ran.out.contains('\u{1b}'), "{ran:?}");
}

#[test]
fn packs_with_nothing_to_run_are_an_error() {
    let workshop = workshop();
    workshop.run("test soot").assert_fails(1, "there is no test to run in soot: add one with");
    workshop.run("test brawl").assert_fails(1, "there is no test to run in brawl: add one with `define test");
    workshop.run("test gone").assert_fails(1, "cannot read gone");
    workshop.run("test").assert_fails(2, "<PACK>");
}
