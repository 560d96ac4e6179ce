//! Duels and tables, one decision a call.

use std::ffi::CString;
use std::hint::black_box;
use std::ptr;

use affray::any::{AnyAnswer, Compiled, Engine};
use affray::{RulesetName, SplitMix};

use crate::battle::*;
use crate::compare;
use crate::engine::*;
use crate::pointers::affray_text_free;

/// Random games. With `reads_json`, C also takes each question and view as JSON, and Rust as structs.
pub fn decisions(ruleset: RulesetName, reads_json: bool, place: &str) {
    let engine = Engine::load(&[], Some(ruleset), None).unwrap();
    let setup = match engine.compiled() {
        Compiled::Duel(rules) => {
            let decks = engine.packs().decks().iter().map(|deck| deck.resolve(rules).unwrap());
            serde_json::json!({ "players": decks.take(2).collect::<Vec<_>>() })
        }
        _ => serde_json::json!({ "seats": 5 }),
    };
    let [name, setup_text] = [ruleset.to_string(), setup.to_string()].map(|text| CString::new(text).unwrap());
    let handle: AffrayEngine = c!(affray_engine_load(name.as_ptr(), ptr::null(), 0, ptr::null(); out));
    let seeds = |round| round * 4..(round + 1) * 4;
    let pick = |rng: &mut SplitMix, min: usize, options: usize| {
        let first = rng.below(options - min + 1) as u16;
        first..first + min as u16
    };

    let rust = |round| {
        let (mut rng, mut count, mut digest) = (SplitMix(round), 0, 0);
        for seed in seeds(round) {
            let mut battle = engine.start(&setup, seed).unwrap();
            while let Some(asked) = battle.asked() {
                if reads_json {
                    black_box((battle.pending(), battle.view(Some(asked.seat)).unwrap()));
                }
                battle.answer(asked.seat, &AnyAnswer::pick(pick(&mut rng, asked.min, asked.options))).unwrap();
                count += 1;
            }
            digest ^= battle.checksum();
        }
        (count, digest)
    };
    let through_c = |round| {
        let (mut rng, mut count, mut digest, mut picks) = (SplitMix(round), 0, 0, Vec::new());
        for seed in seeds(round) {
            let battle: AffrayBattle = c!(affray_battle_start(handle, setup_text.as_ptr(), seed; out));
            while let turn @ AffrayTurn { is_over: false, .. } = c!(affray_battle_turn(battle; out)) {
                if reads_json {
                    for mut text in
                        [c!(affray_battle_pending(battle; out)), c!(affray_battle_view(battle, turn.seat; out))]
                    {
                        invoke!(affray_text_free(Some(&mut text)));
                    }
                }
                picks.splice(.., pick(&mut rng, turn.min, turn.options));
                c!(affray_battle_pick(battle, turn.seat, picks.as_ptr(), picks.len()));
                count += 1;
            }
            digest ^= c!(affray_battle_checksum(battle; out));
            c!(affray_battle_close(battle));
        }
        (count, digest)
    };
    let reading = if reads_json { ", with question and view" } else { "" };
    compare(&format!("{ruleset} decision{reading}{place}"), rust, through_c);
    c!(affray_engine_close(handle));
}
