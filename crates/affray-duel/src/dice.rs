//! Dice, costs, and whether the one pays the other.

use affray_core::{Flow, SplitMix};
use affray_gts::{FromValue, Value};
use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

/// How many dice a player can hold.
pub(crate) const MAX_DICE: usize = 16;

/// The face of a die.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "they are the elements")]
pub enum Die {
    /// The face that a character without an element tunes cards into. It pays only for `void`.
    #[default]
    Void,
    Cryo,
    Hydro,
    Pyro,
    Electro,
    Anemo,
    Geo,
    Dendro,
    /// It stands in for any other.
    Omni,
}

use Die::*;

impl Die {
    pub(crate) const ALL: [Self; 9] = [Void, Cryo, Hydro, Pyro, Electro, Anemo, Geo, Dendro, Omni];
    /// The order that breaks ties wherever dice are sorted.
    const RANKED: [Self; 9] = [Void, Cryo, Hydro, Pyro, Electro, Geo, Dendro, Omni, Anemo];

    /// Each face's position in [`Self::RANKED`].
    const RANKS: [i16; 9] = [0, 1, 2, 3, 4, 8, 5, 6, 7];

    /// This face's place in a set of them.
    pub(crate) fn bit(self) -> u16 {
        1 << self as u16
    }
}

impl FromValue for Die {
    fn from_value(value: Value) -> Flow<Self> {
        let known = value.get::<u8>().ok().and_then(|number| Self::ALL.get(usize::from(number)));
        known.copied().ok_or_else(|| value.mismatch("the face of a die"))
    }
}

impl From<Die> for Value {
    fn from(die: Die) -> Self {
        (die as u8).into()
    }
}

/// Adds up the first nine counts, eight of them within one word.
#[inline(always)]
fn sum_of_nine<const N: usize>(counts: &[u8; N]) -> usize {
    const LOW_BYTES: u64 = 0x00ff_00ff_00ff_00ff;
    let word = u64::from_le_bytes(std::array::from_fn(|index| counts[index]));
    let pairs = (word & LOW_BYTES) + (word >> 8 & LOW_BYTES);
    (pairs.wrapping_mul(0x0001_0001_0001_0001) >> 48) as usize + usize::from(counts[8])
}

/// Some dice, in no order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "Vec<Die>")]
pub struct Dice([u8; 9]);

impl FromIterator<Die> for Dice {
    fn from_iter<I: IntoIterator<Item = Die>>(dice: I) -> Self {
        let mut all = Self::default();
        dice.into_iter().for_each(|die| all.add(die, 1));
        all
    }
}

impl From<Vec<Die>> for Dice {
    fn from(dice: Vec<Die>) -> Self {
        dice.into_iter().collect()
    }
}

impl Dice {
    /// How many there are.
    #[inline]
    pub fn total(&self) -> usize {
        sum_of_nine(&self.0)
    }

    /// How many show a face.
    #[inline]
    pub fn count(&self, die: Die) -> u8 {
        self.0[die as usize]
    }

    #[inline]
    pub(crate) fn add(&mut self, die: Die, count: u8) {
        self.0[die as usize] = self.count(die).saturating_add(count);
    }

    /// Takes up to `count` of a face, and says how many that was.
    #[inline]
    pub(crate) fn take(&mut self, die: Die, count: u8) -> u8 {
        let taken = count.min(self.count(die));
        self.0[die as usize] -= taken;
        taken
    }

    /// Each die with a chance of a half.
    pub(crate) fn thinned(self, rng: &mut SplitMix) -> Self {
        let mut flips = rng.draw();
        Self(self.0.map(|count| {
            let heads = (flips & ((1 << count) - 1)).count_ones();
            flips >>= count;
            heads as u8
        }))
    }

    /// What is left without `spent`, if all of those are here.
    #[inline]
    pub(crate) fn without(mut self, spent: &Self) -> Option<Self> {
        let is_there = self.0.iter().zip(spent.0).all(|(&held, spent)| held >= spent);
        self.0.iter_mut().zip(spent.0).for_each(|(held, spent)| *held = held.wrapping_sub(spent));
        is_there.then_some(self)
    }

    /// The dice in order of a key of their face and its count.
    #[inline]
    pub(crate) fn sorted_by<K: Ord>(&self, key: impl Fn(Die, u8) -> K) -> ArrayVec<Die, MAX_DICE> {
        let mut faces: ArrayVec<Die, 9> = Die::RANKED.into_iter().filter(|&die| self.count(die) > 0).collect();
        faces.sort_by_key(|&die| key(die, self.count(die)));
        let mut dice = ArrayVec::new();
        for die in faces {
            (0..self.count(die)).for_each(|_| dice.push(die));
        }
        dice
    }

    /// The dice as a player holds them: omni, then the `useful` faces, then larger groups.
    pub(crate) fn sorted(&self, useful: u16) -> ArrayVec<Die, MAX_DICE> {
        self.sorted_by(|die, count| {
            u32::from(die != Omni) << 9 | u32::from(useful & die.bit() == 0) << 8 | u32::from(!count)
        })
    }

    /// Whether some of these dice pay a cost.
    #[inline(always)]
    pub(crate) fn afford(&self, cost: &Cost) -> bool {
        if cost.0[1..9] == [0; 8] {
            usize::from(cost.0[Void as usize]) <= self.total()
        } else {
            self.afford_faces(cost)
        }
    }

    fn afford_faces(&self, cost: &Cost) -> bool {
        let (needed, omni) = (cost.dice(), self.count(Omni));
        if cost.aligned() > 0 {
            // QUIRK: matching dice together with dice of another kind can never be paid.
            let largest = self.0[..8].iter().max().copied().unwrap_or(0);
            return needed == usize::from(cost.aligned()) && usize::from(largest) + usize::from(omni) >= needed;
        }

        let lacking: usize = (1..8).map(|face| usize::from(cost.0[face].saturating_sub(self.0[face]))).sum();
        lacking <= usize::from(omni) && needed <= self.total()
    }

    /// The dice to spend on a cost that they [afford](Self::afford), sparing omni and the `useful` faces, and among
    /// those the `active` one.
    #[inline]
    pub(crate) fn default_payment(mut self, cost: &Cost, useful: u16, active: Die) -> Self {
        let mut paid = Self::default();
        let mut pay = |held: &mut Self, die: Die, count: u8| {
            let own = held.take(die, count);
            paid.add(die, own);
            paid.add(Omni, held.take(Omni, count - own));
        };
        if cost.0[1..8] != [0; 7] {
            for &die in Die::ALL[1..8].iter().filter(|&&die| cost.0[die as usize] > 0) {
                pay(&mut self, die, cost.0[die as usize]);
            }
        }
        if let needed @ 1.. = cost.aligned() {
            let least = needed.saturating_sub(self.count(Omni)).max(1);
            let die = self.most_spare(least, useful, active, needed);
            pay(&mut self, die, needed);
        }
        let mut needed = cost.0[Void as usize];
        while needed > 0 {
            let die = self.most_spare(1, useful, active, 0);
            let count @ 1.. = needed.min(self.count(die)) else { break };
            pay(&mut self, die, count);
            needed -= count;
        }
        paid
    }

    /// The face to spend among those with `least` dice, or omni if there is none: one that is not useful, then one
    /// with the `wanted` count, then one that is not active, then the nearest to that count. It has no branches.
    #[inline]
    fn most_spare(&self, least: u8, useful: u16, active: Die, wanted: u8) -> Die {
        const BITS: [u16; 8] = [1, 2, 4, 8, 16, 32, 64, 128];
        let (least, wanted, active) = (i16::from(least), i16::from(wanted), active.bit());
        let (counts, mut best) = (self.0.map(i16::from), i16::MAX);
        let flag = |holds: bool, bit: i16| if holds { bit } else { 0 };
        for ((&count, bit), rank) in counts.iter().zip(BITS).zip(Die::RANKS) {
            let key = flag(useful & bit != 0, 1 << 14)
                | flag(count < wanted, 1 << 13)
                | flag(active == bit, 1 << 12)
                | (count - wanted).abs() << 4
                | rank;
            best = best.min(key | flag(count < least, i16::MAX));
        }
        Die::RANKED.get(best as usize & 15).copied().unwrap_or(Omni)
    }
}

/// What an action costs, by the numbers of `DiceType`: void, the seven elements, aligned, energy and legend.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost([u8; 11]);

impl Cost {
    pub(crate) const NAMES: [&str; 11] =
        ["void", "cryo", "hydro", "pyro", "electro", "anemo", "geo", "dendro", "aligned", "energy", "legend"];
    pub(crate) const VOID: u8 = 0;
    pub(crate) const ALIGNED: u8 = 8;
    pub(crate) const LEGEND: u8 = 10;
    /// One die of any face.
    pub(crate) const ONE_DIE: Self = Self([1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    /// The order in which a change that names no kind of dice meets them.
    pub(crate) const ANY_DICE: [u8; 9] = [Self::ALIGNED, 1, 2, 3, 4, 5, 6, 7, Self::VOID];

    /// How many dice it takes.
    #[inline]
    pub fn dice(&self) -> usize {
        sum_of_nine(&self.0)
    }

    /// How much energy it takes.
    #[inline]
    pub fn energy(&self) -> u8 {
        self.0[9]
    }

    /// Whether it takes the one legend that a player may play.
    #[inline]
    pub fn is_legend(&self) -> bool {
        self.0[10] > 0
    }

    #[inline]
    fn aligned(&self) -> u8 {
        self.0[8]
    }

    pub(crate) fn total(&self) -> usize {
        self.0.iter().map(|&count| usize::from(count)).sum()
    }

    pub(crate) fn get(&self, kind: u8) -> u8 {
        self.0.get(usize::from(kind)).copied().unwrap_or(0)
    }

    pub(crate) fn set(&mut self, kind: CostKind, count: u8) {
        self.0[usize::from(kind.0)] = count;
    }

    pub(crate) fn deduct(&mut self, kinds: &[u8], mut count: u8) {
        for &kind in kinds {
            let taken = count.min(self.get(kind));
            self.0[usize::from(kind)] -= taken;
            count -= taken;
        }
    }

    /// Adds dice of the first kind that it has, or matching dice if it has none.
    pub(crate) fn increase(&mut self, count: u8) {
        let kind = Self::ANY_DICE.into_iter().find(|&kind| self.get(kind) > 0).unwrap_or(Self::ALIGNED);
        self.set(CostKind(kind), self.get(kind).saturating_add(count));
    }

    /// Makes all its dice one kind.
    pub(crate) fn retype(&mut self, kind: CostKind) {
        let dice = self.dice().min(u8::MAX.into()) as u8;
        self.0[..9].fill(0);
        self.set(kind, dice);
    }
}

impl Serialize for Cost {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Self::NAMES.into_iter().zip(self.0).filter(|&(_, count)| count > 0))
    }
}

/// One of the numbers of `DiceType`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CostKind(pub u8);

impl FromValue for CostKind {
    fn from_value(value: Value) -> Flow<Self> {
        value.get().ok().filter(|&kind| kind <= Cost::LEGEND).map(Self).ok_or_else(|| value.mismatch("a `DiceType`"))
    }
}

#[cfg(test)]
mod tests {

    use super::*;

    #[test]
    fn dice_are_held_omni_first_then_useful_then_by_group() {
        let dice: Dice = [Anemo, Geo, Cryo, Omni, Pyro, Geo, Dendro].into_iter().collect();
        assert_eq!(dice.sorted(Pyro.bit())[..], [Omni, Pyro, Geo, Geo, Cryo, Dendro, Anemo]);
    }

    #[test]
    fn the_default_payment_is_exact_and_held() {
        let mut rng = SplitMix(1);
        let mut paid_costs = 0;
        for _ in 0..5000 {
            let dice: Dice = (0..rng.below(12)).map(|_| Die::ALL[1 + rng.below(8)]).collect();
            let mut cost = Cost::default();
            (0..2).for_each(|_| cost.set(CostKind(rng.below(9) as u8), rng.below(4) as u8));
            if dice.afford(&cost) {
                let paid = dice.default_payment(&cost, rng.draw() as u16, Pyro);
                assert!(paid.afford(&cost) && paid.total() == cost.dice() && dice.without(&paid).is_some());
                paid_costs += 1;
            }
        }
        assert!(paid_costs > 1000);
    }
}
