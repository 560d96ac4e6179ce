//! A game that is saved and loaded at any point, or forked, goes on as it would have.

use affray::save::{Recorded, Replay};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::stage::{Random, Stage, through_text};

pub fn goes_on_alike<G: Random>(stage: &Stage<G>, cases: u32) {
    let config = Config { cases, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() };
    let result =
        TestRunner::new(config).run(&(1..1_000_000_u64, any::<Index>(), any::<u64>()), |(seed, cut, later)| {
            let mut whole = stage.start(seed);
            let unrecorded = whole.game().clone().finish_bare(seed);
            prop_assert_eq!(G::finish(&mut whole, seed), unrecorded, "recording changes the game");
            let recording = through_text(whole.recording());
            prop_assert_eq!(&recording, whole.recording());

            let mut replay = Replay::<G>::start(&stage.rules, &recording, None).unwrap();
            replay.seek(cut.index(recording.decisions.len() + 1)).unwrap();
            let mut original = replay.clone().resume(&stage.content);
            prop_assert_eq!(replay.finish(), Ok(None));
            prop_assert!(replay.game().outcome().is_some());

            let fork = original.game().clone();
            let mut loaded =
                Recorded::<G>::load(&stage.content, &stage.rules, &through_text(original.recording())).unwrap();
            let mut same = loaded.game().clone();
            for decision in &recording.decisions[loaded.recording().decisions.len()..] {
                same.follow(&decision.input, None).unwrap();
            }
            prop_assert_eq!(same.finish_bare(seed), unrecorded, "the same decisions lead elsewhere after a load");

            let end = G::finish(&mut original, later);
            prop_assert_eq!((G::finish(&mut loaded, later), fork.finish_bare(later)), (end, end));
            prop_assert_eq!(loaded.recording(), original.recording());
            Ok(())
        });
    result.unwrap();
}
