//! The legacy API, and the library that both generations are written with.

use std::path::Path;

use affray_lua::freekill::{Loaded, Packages};
use affray_sim::{RandomBot, play_battle};
use affray_table::{Catalog, Code, Setup};

use crate::shelf::{Shelf, with_stack};

fn load(package: &str) -> Loaded {
    let packages = Packages::open(&[Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/host").join(package)]).unwrap();
    with_stack(|| packages.load(Catalog::compile(&[]).unwrap(), true)).unwrap()
}

fn assert_passes(loaded: &Loaded, least: usize) {
    let names = loaded.test_names();
    assert!(names.len() >= least, "{names:?}");
    for (index, name) in names.iter().enumerate() {
        assert_eq!(with_stack(|| loaded.run_test(index)), Ok(()), "{name}");
    }
}

#[test]
fn the_library_passes_its_cases() {
    assert_passes(&load("library"), 10);
}

#[test]
fn the_orchard_passes_its_cases() {
    assert_passes(&load("orchard"), 20);
}

#[test]
fn both_generations_play_whole_games_at_one_table() {
    let loaded = load("orchard");
    let setup = Setup {
        seats: 5,
        generals: ["picker", "grafter", "cooper"].map(|name| Some(name.into())).into(),
        ..Setup::default()
    };
    for seed in 0..10 {
        let play = || with_stack(|| play_battle(&loaded.table, &setup, seed, &mut RandomBot::new(seed))).unwrap();
        assert_eq!(play().checksum, play().checksum);
    }
}

#[test]
fn a_legacy_conditions_guard_is_proved() {
    let loaded = load("orchard");
    let catalog = loaded.table.catalog();
    let skill = catalog.find_skill(catalog.symbols.get("spread").unwrap()).unwrap();
    let hook = &loaded.table.definition(skill).triggers[0].hook;
    assert!(matches!(hook.condition, Code::Hosted(_)) && hook.guard.is_target && hook.guard.owner_of == Some(skill));
}

#[test]
fn a_failed_case_says_what_it_expected_and_where() {
    let cases = "function TestSum()\n  lu.assertEquals({ 1, a = 'x' }, { 2 })\nend
        function TestPause() FkTest.setRoomBreakpoint() end";
    let loaded = Shelf::with(&[("lamp/init.lua", ""), ("lamp/test/test_lamp.lua", cases)]).load("lamp").unwrap();
    let [pause, sum] = [0, 1].map(|index| with_stack(|| loaded.run_test(index)).unwrap_err());
    assert!(pause.contains("FkTest.setRoomBreakpoint is not supported"), "{pause}");
    assert!(sum.contains(r#"expected {1, a = "x"} to equal {2}"#) && sum.contains("test_lamp.lua:2"), "{sum}");
}
