//! The draws that decide play, and how a test scripts them.
//!
//! A [`Script`] belongs to its thread, so no state has to carry one. It remembers what each state of a generator gave,
//! so a step that runs again gets the same rolls again.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::marker::PhantomData;

use crate::{Lehmer, SplitMix};

/// What one draw gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Roll {
    /// The item at this position, of those to pick from.
    Pick(usize),
    /// Whether something happens that has a chance to.
    Chance(bool),
    /// The face at this position, of a die.
    Face(usize),
}

#[derive(Default)]
struct Rolls {
    waiting: VecDeque<Roll>,
    given: Vec<(u64, Roll)>,
    usual_face: Option<usize>,
}

thread_local! {
    static IS_SCRIPTED: Cell<bool> = const { Cell::new(false) };
    static ROLLS: RefCell<Rolls> = RefCell::default();
}

/// Decides the rolls of every game on this thread, until it is dropped. A thread has one at a time.
#[derive(Debug)]
pub struct Script(PhantomData<*const ()>);

impl Script {
    /// A script with no rolls yet. A die that none is waiting for shows `usual_face`, if there is one.
    pub fn begin(usual_face: Option<usize>) -> Self {
        ROLLS.set(Rolls { usual_face, ..Rolls::default() });
        IS_SCRIPTED.set(true);
        Self(PhantomData)
    }

    /// Adds a roll. Once it is first in line, the next draw that can give it does.
    pub fn push(&self, roll: Roll) {
        ROLLS.with_borrow_mut(|rolls| rolls.waiting.push_back(roll));
    }

    /// The first roll that no draw has given.
    pub fn unused(&self) -> Option<Roll> {
        ROLLS.with_borrow(|rolls| rolls.waiting.front().copied())
    }
}

impl Drop for Script {
    fn drop(&mut self) {
        IS_SCRIPTED.set(false);
    }
}

/// What the script has for the draw that leaves a generator in `state`, if `read` can use it.
#[cold]
fn scripted<T>(state: u64, read: impl Fn(Roll) -> Option<T>) -> Option<T> {
    ROLLS.with_borrow_mut(|Rolls { waiting, given, usual_face }| {
        let earlier = given.iter().filter(|(other, _)| *other == state).find_map(|&(_, roll)| read(roll));
        let next = || {
            let result = read(*waiting.front()?)?;
            given.extend(waiting.pop_front().map(|roll| (state, roll)));
            Some(result)
        };
        earlier.or_else(next).or_else(|| read(Roll::Face((*usual_face)?)))
    })
}

#[inline]
fn decide<T>(state: u64, fair: T, read: impl Fn(Roll) -> Option<T>) -> T {
    if IS_SCRIPTED.get() { scripted(state, read).unwrap_or(fair) } else { fair }
}

#[inline]
fn decide_pick(state: u64, fair: usize, count: usize) -> usize {
    decide(state, fair, |roll| match roll {
        Roll::Pick(position) if position < count => Some(position),
        _ => None,
    })
}

impl Lehmer {
    /// Picks one of `count` items. It draws even if there is none, and then gives 0.
    #[inline]
    pub fn roll_pick(&mut self, count: usize) -> usize {
        let drawn = self.draw();
        decide_pick(drawn.into(), drawn.checked_rem(count as u32).unwrap_or(0) as usize, count)
    }

    /// Rolls a die of `FACES` faces.
    #[inline]
    pub fn roll_die<const FACES: usize>(&mut self) -> usize {
        let drawn = self.draw();
        decide(drawn.into(), drawn as usize % FACES, |roll| match roll {
            Roll::Face(position) if position < FACES => Some(position),
            _ => None,
        })
    }
}

impl SplitMix {
    /// Picks one of `count` items.
    #[inline]
    pub fn roll_pick(&mut self, count: usize) -> usize {
        let fair = self.below(count);
        decide_pick(self.0, fair, count)
    }

    /// Whether something happens whose chance is `share`, from 0 to 1.
    #[inline]
    pub fn roll_chance(&mut self, share: f64) -> bool {
        let fair = ((self.draw() >> 11) as f64) < share * (1u64 << 53) as f64;
        decide(self.0, fair, |roll| match roll {
            Roll::Chance(happens) if if happens { share > 0.0 } else { share < 1.0 } => Some(happens),
            _ => None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_roll_waits_for_a_draw_that_can_give_it_and_comes_again_with_the_state() {
        let (script, mut rng) = (Script::begin(None), SplitMix(1));
        [Roll::Pick(900), Roll::Chance(true)].into_iter().for_each(|roll| script.push(roll));
        assert!(rng.roll_pick(2) < 2);
        let mut fork = rng;
        assert_eq!([rng.roll_pick(1000), fork.roll_pick(1000)], [900, 900]);
        assert!(!rng.roll_chance(0.0) && script.unused() == Some(Roll::Chance(true)));
        assert!(rng.roll_chance(1e-9) && script.unused().is_none());
    }

    #[test]
    fn rolls_are_fair_again_once_the_script_is_gone() {
        let roll = || Lehmer::new(1).unwrap().roll_die::<8>();
        let script = Script::begin(Some(2));
        assert_eq!(roll(), 2);
        drop(script);
        assert_eq!(roll(), 48271 % 8);
    }
}
