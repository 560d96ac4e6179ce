//! Remembers which definitions pass content's tests. A card that discovers others tests the whole pool each time.

use affray_core::{DefId, Flow};
use affray_gts::{FunctionId, Host, Value, call};
use rustc_hash::FxHashMap;

use super::Game;
use crate::words::class;

/// How many tests a thread remembers before it starts afresh.
const MAX_TESTS: usize = 64;

/// The answers of each test so far, by its code and its captured data. A test that reads the battle has none.
#[derive(Default)]
pub(super) struct Sieves(FxHashMap<(FunctionId, Vec<u64>), Vec<Option<Tested>>>);

#[derive(Clone, Copy)]
struct Tested {
    passes: bool,
    /// It is charged again each time, so that what a thread has seen before cannot change a game.
    work: u32,
}

impl Game<'_, '_> {
    /// The definitions that pass a test.
    pub fn passing(&mut self, defs: &[DefId], test: Value) -> Flow<Value> {
        let key = self.sieve_key(test);
        let mut answers = key.as_ref().map(|key| self.take_answers(key)).unwrap_or_default();
        let mut passing = Vec::with_capacity(defs.len());
        for &def in defs {
            let passes = if let Some(&Some(Tested { passes, work })) = answers.get(def.index()) {
                self.heap().spend(work as usize)?;
                passes
            } else {
                let before = self.memory().spent();
                let passes = call(self, test, &[class::definition(def)])?.is_truthy();
                if let Some(answer) = answers.get_mut(def.index()) {
                    *answer = Some(Tested { passes, work: (self.memory().spent() - before) as u32 });
                    // A test that changes what it has captured must run every time.
                    if self.sieve_key(test) != key {
                        answers.clear();
                    }
                }
                passes
            };
            if passes {
                passing.push(def);
            }
        }
        self.step.scratch.sieves.0.extend(key.map(|key| (key, answers)));
        self.heap().list(passing.into_iter().map(class::definition))
    }

    /// `list.filter(test)`, if that is a list of definitions which the test cannot reach.
    pub(super) fn sift_definitions(&mut self, list: Value, test: Value) -> Flow<Option<Value>> {
        let items = self.memory().slots(list);

        if !items.iter().all(|item| item.is(class::DEFINITION)) || self.sieve_key(test).is_none() {
            return Ok(None);
        }
        let defs: Vec<_> = items.iter().map(|item| DefId(item.payload() as u16)).collect();
        self.passing(&defs, test).map(Some)
    }

    /// There is none for a test that has captured anything but plain data.
    fn sieve_key(&self, test: Value) -> Option<(FunctionId, Vec<u64>)> {
        let (heap, mut words) = (self.memory(), Vec::new());
        heap.captures(test).iter().try_for_each(|&capture| heap.flatten(capture, &mut words)).ok()?;
        Some((heap.function(test).ok()?, words))
    }

    fn is_timeless(&self, function: FunctionId) -> bool {
        self.rules.program.keeps_to(function, &|native| self.rules.timeless.judge(native))
    }

    fn take_answers(&mut self, key: &(FunctionId, Vec<u64>)) -> Vec<Option<Tested>> {
        let known = &mut self.step.scratch.sieves.0;
        if known.len() > MAX_TESTS {
            known.clear();
        }
        known
            .remove(key)
            .unwrap_or_else(|| vec![None; if self.is_timeless(key.0) { self.rules.definitions.len() } else { 0 }])
    }
}
