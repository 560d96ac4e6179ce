//! Random sequences of calls. `CALL_CASES=5000 cargo test --test runtime atomicity` tries more of them.

use std::collections::BTreeSet;

use affray_core::SplitMix;

use crate::calls::Caller;

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("CALL_CASES").map_or(30, |count| count.parse().expect("CALL_CASES is a number"))
}

#[test]
fn a_failed_call_might_as_well_not_have_been_made() {
    let (mut refusals, mut successes) = (BTreeSet::new(), 0);
    for seed in seeds() {
        let (mut caller, mut rng) = (Caller::new(seed), SplitMix::stream(seed, 0));
        let (mut spared, mut view) = (caller.clone(), caller.view());
        for index in 0..400 {
            let call = rng.draw();
            let result = caller.call(call);
            match &result {
                Ok(_) => {
                    assert_eq!(spared.call(call), result, "call {index} of case {seed}");
                    (view, successes) = (spared.view(), successes + 1);
                }
                Err(error) => _ = refusals.insert(error.to_string()),
            }
            assert_eq!(caller.view(), view, "call {index} of case {seed} gave {result:?}");
        }
    }
    assert!(successes > seeds().end * 150, "only {successes} calls succeeded");
    let causes = ["[rule]", "[provider]", "[steering]", "unsupported", "Cursed", "Endless", "Echoing", "Stillborn"];
    for cause in causes.into_iter().chain(["Fumble", "[cooldown]", "[instancing]", "beyond all numbers"]) {
        assert!(refusals.iter().any(|refusal| refusal.contains(cause)), "nothing failed with {cause}: {refusals:#?}");
    }
}

#[test]
fn a_restored_arena_goes_on_like_a_clone_and_like_the_original() {
    for seed in seeds() {
        let (mut original, mut rng) = (Caller::new(seed), SplitMix::stream(seed, 1));
        let (mut wanderer, mut snapshot) = (original.clone(), original.arena.snapshot());
        for _ in 0..6 {
            (0..30).for_each(|_| _ = wanderer.call(rng.draw()));
            let mut clone = original.clone();
            original.arena.snapshot_into(&mut snapshot);
            wanderer.rewind(&original, &snapshot);
            for call in [(); 50].map(|()| rng.draw()) {
                let result = original.call(call);
                assert_eq!([&clone.call(call), &wanderer.call(call)], [&result; 2], "case {seed}");
            }
            assert_eq!([&clone.view(), &wanderer.view()], [&original.view(); 2], "case {seed}");
        }
    }
}
