//! The same work through the shared library and in Rust, turn about, in CPU time.
#![allow(
    clippy::missing_safety_doc,
    dead_code,
    unused_imports,
    reason = "the library's source is here only for its types"
)]

#[macro_use]
mod library;
mod decisions;
mod frames;

#[path = "../../src/arena/mod.rs"]
mod arena;
#[path = "../../src/battle.rs"]
mod battle;
#[path = "../../src/engine.rs"]
mod engine;
#[path = "../../src/handles.rs"]
mod handles;
#[path = "../../src/pointers.rs"]
mod pointers;
#[path = "../../src/stack.rs"]
mod stack;
#[path = "../../src/status.rs"]
mod status;

use affray::RulesetName;
use cpu_time::ThreadTime;

use crate::decisions::decisions;
use crate::engine::AffrayEngine;
use crate::frames::{Frame, frames};
use crate::pointers::AffrayText;
use crate::status::AffrayStatus;

const ROUNDS: usize = 101;

/// Each side does a round's work, and gives how many units that was and a digest of what came of it.
fn compare(name: &str, mut rust: impl FnMut(u64) -> (usize, u64), mut c: impl FnMut(u64) -> (usize, u64)) {
    let time = |work: &mut dyn FnMut(u64) -> (usize, u64), round| {
        let start = ThreadTime::now();
        let (units, digest) = work(round);
        (start.elapsed().as_secs_f64() * 1e9 / units as f64, digest)
    };
    let round = |round| {
        let ((rust, wanted), (c, got)) = (time(&mut rust, round), time(&mut c, round));
        assert_eq!(got, wanted, "{name}: the two did different work");
        [rust, c, c / rust]
    };
    let mut rounds: Vec<_> = (1..=ROUNDS as u64).map(round).collect();
    let [rust, c, ratio] = [0, 1, 2].map(|part| {
        rounds.sort_by(|one, other| one[part].total_cmp(&other[part]));
        rounds[ROUNDS / 2][part]
    });
    println!("{name:<50} Rust {rust:>9.0} ns   C {c:>9.0} ns   ratio {ratio:.3}");
}

fn main() {
    for is_listed in [false, true] {
        for kind in [Frame::Movement, Frame::Whole, Frame::Steered] {
            [100, 10_000].into_iter().for_each(|count| frames(count, kind, is_listed));
        }
    }
    for ruleset in [RulesetName::Duel, RulesetName::Table] {
        [false, true].into_iter().for_each(|reads_json| decisions(ruleset, reads_json, ""));
    }
    let small = std::thread::Builder::new().stack_size(1 << 20);
    small.spawn(|| decisions(RulesetName::Duel, false, ", on a stack of 1 MiB")).unwrap().join().unwrap();
}
