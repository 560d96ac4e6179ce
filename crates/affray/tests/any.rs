//! Content, battles and batches of whichever ruleset.

use std::fs;
use std::path::PathBuf;

use affray::any::{AnyAnswer, AnyBattle, Bundle, Engine};
use affray::bots::{BotName, Effort};
use affray::simulation::{Parcel, Plan, Simulation, Watch};
use affray::{Error, RulesetName, Seat};
use serde::Serialize;
use serde::de::DeserializeOwned;

fn batch(engine: &Engine, games: u64) -> Simulation {
    Simulation::new(engine, Plan { games: Some(games), seed: 7, threads: Some(1), ..Plan::default() }).unwrap()
}

fn begin(engine: &Engine) -> AnyBattle {
    let batch = batch(engine, 1);
    engine.start(&batch.setup(0), batch.fixture(0).seed).unwrap()
}

fn starters() -> [Engine; 2] {
    [RulesetName::Duel, RulesetName::Table].map(|ruleset| Engine::load(&[], Some(ruleset), None).unwrap())
}

fn play(battle: &mut AnyBattle, answers: u64) {
    for seed in 0..answers {
        let answer = battle.suggest(BotName::Random, Effort::default(), seed).unwrap();
        battle.answer(battle.asked().unwrap().seat, &answer).unwrap();
    }
}

fn carried<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

/// A package that loads another beside it.
fn packages() -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let lantern = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saves/packs/lantern/init.lua"));
    for (file, text) in [
        ("lantern/init.lua", format!("assert(require('packages.wick.length') == 3)\n{}", lantern.unwrap())),
        ("wick/length.lua", "return 3".into()),
    ] {
        let file = folder.path().join(file);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, text).unwrap();
    }
    let named = folder.path().join("lantern");
    (folder, named)
}

#[test]
fn a_save_has_the_answers_and_the_play_out_of_its_own_fork() {
    for engine in starters() {
        let mut battle = begin(&engine);
        play(&mut battle, 20);
        let mut fork = battle.clone();
        fork.play_out(3).unwrap();
        for battle in [battle, fork] {
            let recording = battle.recording().unwrap();
            let loaded = AnyBattle::load(&engine, &recording).unwrap();
            assert_eq!(loaded.view(None).unwrap(), battle.view(None).unwrap());
            assert_eq!(loaded.recording().unwrap(), recording);
        }
    }
}

#[test]
fn a_resample_freezes_but_does_not_save() {
    for engine in starters() {
        let mut battle = begin(&engine);
        play(&mut battle, 12);
        let mut imagined = battle.resample(Seat(1), 5).unwrap();
        play(&mut imagined, 8);
        assert!(matches!(imagined.recording(), Err(Error::Save(_))));
        let thawed = AnyBattle::thaw(&engine, &imagined.freeze().unwrap()).unwrap();
        assert_eq!((thawed.view(None).unwrap(), thawed.pending()), (imagined.view(None).unwrap(), imagined.pending()));
    }
}

#[test]
fn a_refused_answer_is_not_remembered() {
    for engine in starters() {
        let mut battle = begin(&engine);
        let seat = battle.asked().unwrap().seat;
        assert!(matches!(battle.answer(seat, &AnyAnswer::pick([999])), Err(Error::Refused(_))));
        assert_eq!(battle.recording().unwrap().decisions, []);
    }
}

#[test]
fn a_game_of_a_batch_can_be_started_by_itself() {
    let (_folder, package) = packages();
    for engine in starters().into_iter().chain([Engine::load(&[package], None, None).unwrap()]) {
        let (batch, mut battle) = (batch(&engine, 1), begin(&engine));
        battle.play_out(batch.fixture(0).seed).unwrap();
        let played = batch.play_game(0, true, None).unwrap();
        assert_eq!(played.result.unwrap().checksum, battle.checksum());
        assert_eq!(played.recording.unwrap().setup, battle.recording().unwrap().setup);
    }
}

#[test]
fn a_parcel_plays_the_same_games_where_the_files_are_not() {
    let (folder, package) = packages();
    let engines = RulesetName::ALL.map(|ruleset| Engine::load(&[], Some(ruleset), None).unwrap());
    let batches: Vec<_> = engines
        .into_iter()
        .chain([Engine::load(&[package], None, None).unwrap()])
        .map(|each| batch(&each, 4))
        .collect();
    let parcels: Vec<Parcel> = batches.iter().map(|batch| carried(&batch.parcel().unwrap())).collect();
    let wholes: Vec<_> = batches.iter().map(|batch| batch.play(0..4, Watch::default()).unwrap()).collect();
    drop(folder);
    for ((batch, parcel), whole) in batches.iter().zip(parcels).zip(wholes) {
        let opened = parcel.open().unwrap();
        assert_eq!(opened.engine().content(), batch.engine().content());
        let [late, early] = [1..4, 0..1].map(|games| opened.play(games, Watch::default()).unwrap());
        assert_eq!(late.merge(early), whole);
    }
}

#[test]
fn a_package_that_was_edited_after_loading_is_not_bundled() {
    let (_folder, package) = packages();
    let engine = Engine::load(std::slice::from_ref(&package), None, None).unwrap();
    fs::write(package.join("init.lua"), "return {}").unwrap();
    assert!(engine.bundle().unwrap_err().to_string().contains("edited since it was loaded"));
}

#[test]
fn a_bundle_writes_nothing_outside_its_folder() {
    let (_folder, package) = packages();
    let text = serde_json::to_string(&Engine::load(&[package], None, None).unwrap().bundle().unwrap()).unwrap();
    let bundle: Bundle = serde_json::from_str(&text.replace("0/wick/", "../wick/")).unwrap();
    assert!(bundle.open().unwrap_err().to_string().contains("corrupt"));
}
