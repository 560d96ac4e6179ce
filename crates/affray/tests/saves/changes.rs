//! Recordings meet content that has changed.

use affray::Trace;
use affray::save::{Difference, Mismatch, Replay};

use super::*;

/// A copy of one of the packs, with a text replaced in all its files.
fn edited(pack: &str, old: &str, new: &str) -> tempfile::TempDir {
    let (source, copy) = (here("packs").join(pack), tempfile::tempdir().unwrap());
    for entry in walkdir::WalkDir::new(&source).into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
        let path = copy.path().join("pack").join(entry.path().strip_prefix(&source).unwrap());
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        let text = std::fs::read_to_string(entry.path()).unwrap().replace("\r\n", "\n");
        std::fs::write(path, text.replace(old, new)).unwrap();
    }
    copy
}

fn edited_duels(old: &str, new: &str) -> Stage<Battle<Duel>> {
    duels(&[edited("duel", old, new).path().join("pack")])
}

fn verify<G: Game>(stage: &Stage<G>, recording: &Recording) -> Result<Option<String>, Difference> {
    Replay::<G>::start(&stage.rules, recording, None)?.finish()
}

fn first_with(recording: &Recording, pick: &str) -> usize {
    1 + recording.decisions.iter().position(|decision| decision.input.picks.iter().any(|each| each == pick)).unwrap()
}

#[test]
fn the_hash_ignores_places_and_line_endings_but_not_comments() {
    let (original, windows) = (duels(&[here("packs/duel")]), edited_duels("\n", "\r\n"));
    assert_eq!(original.content.hash, windows.content.hash);
    let commented = edited_duels("three questions", "some questions");
    assert_ne!(original.content.hash, commented.content.hash);
    assert_eq!(verify(&commented, &original.record(1)), Ok(None));
}

#[test]
fn a_recording_outlives_another_order_of_options_and_new_definitions() {
    let recording = duels(&[here("packs/duel")]).record(1);
    assert_eq!(verify(&edited_duels("skills Jab, Rummage", "skills Rummage, Jab"), &recording), Ok(None));
    let newcomer = "define status {\n  id 7000 as Newcomer;\n  variable fresh, 1;\n}\n\ndefine character {\n  id 7100";
    assert_eq!(verify(&edited_duels("define character {\n  id 7100", newcomer), &recording), Ok(None));
}

#[test]
fn more_damage_differs_at_the_first_use_of_the_skill() {
    let recording = duels(&[here("packs/duel")]).record(1);
    let buffed = edited_duels("Physical, 2", "Physical, 3");
    let mut replay = Replay::<Battle<Duel>>::start(&buffed.rules, &recording, None).unwrap();
    let difference = replay.finish().unwrap_err();
    assert_eq!(difference.decision, first_with(&recording, "skill 7110"));
    let Mismatch::Health { recorded, now } = &difference.mismatch else { panic!("{difference}") };
    assert_eq!(recorded.iter().sum::<f64>() - now.iter().sum::<f64>(), 1.0);

    let mut trace = Trace::default();
    assert_eq!(replay.step(Some(&mut trace)), Err(difference.clone()));
    assert!(replay.done() + 1 == difference.decision && trace.to_string().contains("Physical damage"), "{trace}");
}

#[test]
fn a_lost_option_and_a_lost_card_are_named() {
    let recording = duels(&[here("packs/duel")]).record(1);
    let difference = verify(&edited_duels("skills Jab, Rummage", "skills Rummage"), &recording).unwrap_err();
    assert_eq!(difference.decision, first_with(&recording, "skill 7110"));
    assert_eq!(difference.mismatch, Mismatch::NotOffered("skill 7110".into()));
    let message = verify(&edited_duels("id 7121", "id 7122"), &recording).unwrap_err().to_string();
    assert!(message.starts_with("the start differs") && message.contains("card 7121"), "{message}");
}

#[test]
fn a_game_that_ends_in_a_fault_is_recorded_up_to_it() {
    let broken = edited_duels(":damage(DamageType.Physical, 2);", "for (;;) {}");
    let mut game = broken.start(1);
    game.play(&mut RandomBot::new(1)).unwrap_err();
    let recording = Recording::from_bytes(game.recording().to_text().as_bytes()).unwrap();
    assert_eq!(recording.failed.as_ref().unwrap().picks, ["skill 7110"]);
    assert!(verify(&broken, &recording).unwrap().unwrap().contains("cards.gts:"));
    assert_eq!(verify(&duels(&[here("packs/duel")]), &recording).unwrap_err().mismatch, Mismatch::NoFault);
}

#[test]
fn a_fight_differs_in_the_frame_of_the_first_hit() {
    let recording = fights(&[here("packs/arena")]).record(1);
    let first_hit = recording.decisions.iter().position(|frame| frame.after.health != recording.start.health);
    let buffed = fights(&[edited("arena", "Physical, 10", "Physical, 11").path().join("pack")]);
    assert_eq!(verify(&buffed, &recording).unwrap_err().decision, first_hit.unwrap() + 1);
}

#[test]
#[cfg(feature = "lua")]
fn a_changed_lua_skill_changes_the_hash_and_differs_where_it_is_used() {
    let (original, copy) = (lantern_tables(here("packs/lantern")), edited("lantern", "drawCards(1,", "drawCards(2,"));
    let (recording, changed) = (original.record(1), lantern_tables(copy.path().join("pack")));
    assert_ne!(original.content.hash, changed.content.hash);
    let first_use = recording.decisions.iter().position(|decision| decision.input.asked == "option");
    assert_eq!(verify(&changed, &recording).unwrap_err().decision, first_use.unwrap() + 1);
}
