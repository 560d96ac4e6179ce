//! Dice, costs, and whether the one pays the other.

use std::fmt;
use std::num::NonZeroU64;

use affray_core::{Flow, SplitMix};
use affray_gts::{FromValue, Value};
use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::state::bits;

/// How many dice a player can hold.
pub(crate) const MAX_DICE: usize = 16;

/// The face of a die.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Die {
    /// The face that a character without an element tunes cards into. It pays only for `void`.
    #[default]
    Void,
    /// Ice.
    Cryo,
    /// Water.
    Hydro,
    /// Fire.
    Pyro,
    /// Lightning.
    Electro,
    /// Wind.
    Anemo,
    /// Rock.
    Geo,
    /// Plants.
    Dendro,
    /// It stands in for any other.
    Omni,
}

use Die::*;

impl Die {
    pub(crate) const ALL: [Self; 9] = [Void, Cryo, Hydro, Pyro, Electro, Anemo, Geo, Dendro, Omni];
    /// The order that breaks ties wherever dice are sorted.
    const RANKED: [Self; 9] = [Void, Cryo, Hydro, Pyro, Electro, Geo, Dendro, Omni, Anemo];

    /// A number that orders faces by a key, and then as [`Self::RANKED`] does.
    #[inline]
    fn ranked(self, key: u16) -> u32 {
        const RANKS: [u32; 9] = [0, 1, 2, 3, 4, 8, 5, 6, 7];
        u32::from(key) << 4 | RANKS[self as usize]
    }

    #[inline]
    fn of_ranked(ranked: u32) -> Self {
        Self::RANKED[ranked as usize & 15]
    }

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

/// Some dice, in no order. They are seven bits for each face, so that sums and differences take all faces at once.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "Vec<Die>")]
pub struct Dice(u64);

/// Nobody can hold more than 63 dice, so any more are left out. The top bit of every count then stays clear.
impl FromIterator<Die> for Dice {
    fn from_iter<I: IntoIterator<Item = Die>>(dice: I) -> Self {
        Self(dice.into_iter().take(63).map(|die| 1 << Self::shift(die)).sum())
    }
}

impl From<Vec<Die>> for Dice {
    fn from(dice: Vec<Die>) -> Self {
        dice.into_iter().collect()
    }
}

impl fmt::Debug for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.faces(1).map(|die| (die, self.count(die)))).finish()
    }
}

impl Dice {
    /// One of each face.
    const ONES: u64 = 0x0102_0408_1020_4081;
    const TOPS: u64 = Self::ONES << 6;

    #[inline]
    const fn shift(die: Die) -> u32 {
        7 * die as u32
    }

    /// How many there are.
    #[inline]
    pub fn total(&self) -> usize {
        (self.0.wrapping_mul(Self::ONES) >> Self::shift(Omni)) as usize & 127
    }

    /// How many show a face.
    #[inline]
    pub fn count(&self, die: Die) -> u8 {
        (self.0 >> Self::shift(die)) as u8 & 127
    }

    /// The top bit of each face that at least `least` dice show.
    #[inline]
    fn groups(self, least: u8) -> u64 {
        ((self.0 | Self::TOPS) - Self::ONES * u64::from(least.min(64))) & Self::TOPS
    }

    /// Those faces.
    #[inline]
    fn faces(self, least: u8) -> impl Iterator<Item = Die> {
        const BY_BIT: [Die; 64] = {
            let (mut faces, mut bit) = ([Void; 64], 0);
            while bit < 63 {
                faces[bit] = Die::ALL[bit / 7];
                bit += 1;
            }
            faces
        };
        bits(self.groups(least)).map(|bit| BY_BIT[bit % 64])
    }

    #[inline]
    pub(crate) fn add(&mut self, die: Die, count: u8) {
        self.0 += u64::from(count) << Self::shift(die);
    }

    /// Takes up to `count` of a face, and says how many that was.
    #[inline]
    pub(crate) fn take(&mut self, die: Die, count: u8) -> u8 {
        let taken = count.min(self.count(die));
        self.0 -= u64::from(taken) << Self::shift(die);
        taken
    }

    /// Each die with a chance of a half.
    pub(crate) fn thinned(mut self, rng: &mut SplitMix) -> Self {
        let (mut flips, mut kept) = (rng.draw(), 0);
        // A turn flips for one die of every face, each with the lowest bit of its seven.
        for turn in 1.. {
            let left @ 1.. = self.groups(1) >> 6 else { break };
            (kept, self.0) = (kept + (left & flips), self.0 - left);
            flips = if turn % 7 == 0 { rng.draw() } else { flips >> 1 };
        }
        Self(kept)
    }

    /// What is left without `spent`, if all of those are here.
    #[inline]
    pub(crate) fn without(self, spent: &Self) -> Option<Self> {
        (((self.0 | Self::TOPS) - spent.0) & Self::TOPS == Self::TOPS).then(|| Self(self.0 - spent.0))
    }

    /// The dice in order of a key of their face and its count.
    #[inline]
    pub(crate) fn sorted_by(&self, key: impl Fn(Die, u8) -> u16) -> ArrayVec<Die, MAX_DICE> {
        let mut keys = [u32::MAX; 9];
        let faces =
            self.faces(1).zip(&mut keys).map(|(die, slot)| *slot = die.ranked(key(die, self.count(die)))).count();
        // Counting the smaller keys has no branch to mispredict.
        let mut sorted = [Void; 9];
        for &key in &keys[..faces] {
            sorted[keys[..8].iter().filter(|&&other| other < key).count() + usize::from(keys[8] < key)] =
                Die::of_ranked(key);
        }
        let (mut dice, mut end) = ([Void; 2 * MAX_DICE], 0);
        for &die in &sorted[..faces] {
            dice[end..end + MAX_DICE].fill(die);
            end += usize::from(self.count(die));
        }
        let mut held = ArrayVec::from(*dice.first_chunk().expect("it is twice as long"));
        held.truncate(end);
        held
    }

    /// The dice as a player holds them: omni, then the `useful` faces, then larger groups.
    pub(crate) fn sorted(&self, useful: u16) -> ArrayVec<Die, MAX_DICE> {
        self.sorted_by(|die, count| {
            u16::from(die != Omni) << 9 | u16::from(useful & die.bit() == 0) << 8 | u16::from(!count)
        })
    }

    /// Whether some of these dice pay a cost.
    #[inline(always)]
    pub(crate) fn afford(&self, cost: &Cost) -> bool {
        let is_void = cost.first_eight() >> 8 | u64::from(cost.aligned()) == 0;
        if is_void { usize::from(cost.get(Cost::VOID)) <= self.total() } else { self.afford_faces(cost) }
    }

    #[inline(never)]
    fn afford_faces(self, cost: &Cost) -> bool {
        let (needed, omni, aligned) = (cost.dice(), self.count(Omni), cost.aligned());
        let lacking: usize =
            cost.elements().map(|(die, count)| usize::from(count.saturating_sub(self.count(die)))).sum();
        let matches = self.plain().groups(aligned.saturating_sub(omni)) != 0;
        // QUIRK: matching dice together with dice of another kind can never be paid.
        (needed <= self.total())
            & (lacking <= usize::from(omni))
            & matches
            & ((aligned == 0) | (needed == usize::from(aligned)))
    }

    /// All but omni.
    #[inline]
    fn plain(self) -> Self {
        Self(self.0 & ((1 << Self::shift(Omni)) - 1))
    }

    /// The dice to spend on a cost that they [afford](Self::afford), sparing omni and the `useful` faces, and among
    /// those the `active` one.
    #[inline]
    pub(crate) fn default_payment(self, cost: &Cost, useful: u16, active: Die) -> Self {
        let mut left = self;
        let pay = |left: &mut Self, die: Die, count: u8| {
            let own = left.take(die, count);
            left.take(Omni, count - own);
        };
        cost.elements().for_each(|(die, count)| pay(&mut left, die, count));
        if let needed @ 1.. = cost.aligned() {
            let die = left.most_spare(needed.saturating_sub(left.count(Omni)).max(1), useful, active, needed);
            pay(&mut left, die, needed);
        }
        let mut needed = cost.get(Cost::VOID);
        while needed > 0 && left != Self::default() {
            needed -= left.take(left.most_spare(1, useful, active, 0), needed);
        }
        Self(self.0 - left.0)
    }

    /// The face to spend among those with `least` dice, or omni if there is none: one that is not useful, then one
    /// with the `wanted` count, then one that is not active, then the nearest to that count.
    #[inline(always)]
    fn most_spare(self, least: u8, useful: u16, active: Die, wanted: u8) -> Die {
        let key = |die: Die| {
            let count = self.count(die);
            let flags = (useful >> die as u16 & 1) << 2 | u16::from(count < wanted) << 1 | u16::from(die == active);
            die.ranked(flags << 8 | u16::from(count.abs_diff(wanted)))
        };
        Die::of_ranked(self.plain().faces(least).map(key).fold(Omni.ranked(u16::MAX), u32::min))
    }
}

/// What an action costs, by the numbers of `DiceType`: void, the seven elements, aligned, energy and legend.
// The twelfth byte lets it move as whole words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(4))]
pub struct Cost([u8; 12]);

impl Cost {
    pub(crate) const NAMES: [&str; 11] =
        ["void", "cryo", "hydro", "pyro", "electro", "anemo", "geo", "dendro", "aligned", "energy", "legend"];
    pub(crate) const VOID: u8 = 0;
    pub(crate) const ALIGNED: u8 = 8;
    pub(crate) const LEGEND: u8 = 10;
    /// One die of any face.
    pub(crate) const ONE_DIE: Self = Self([1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    /// The order in which a change that names no kind of dice meets them.
    pub(crate) const ANY_DICE: [u8; 9] = [Self::ALIGNED, 1, 2, 3, 4, 5, 6, 7, Self::VOID];

    /// How many dice it takes.
    #[inline]
    pub fn dice(&self) -> usize {
        const LOW_BYTES: u64 = 0x00ff_00ff_00ff_00ff;
        let pairs = (self.first_eight() & LOW_BYTES) + (self.first_eight() >> 8 & LOW_BYTES);
        (pairs.wrapping_mul(0x0001_0001_0001_0001) >> 48) as usize + usize::from(self.aligned())
    }

    #[inline]
    fn first_eight(&self) -> u64 {
        u64::from_le_bytes(std::array::from_fn(|kind| self.0[kind]))
    }

    /// The elements that it takes, with their counts.
    #[inline]
    fn elements(&self) -> impl Iterator<Item = (Die, u8)> {
        let mut counts = self.first_eight() & !0xff;
        std::iter::from_fn(move || {
            let kind = NonZeroU64::new(counts)?.trailing_zeros() / 8;
            let count = (counts >> (8 * kind)) as u8;
            counts &= !(0xff << (8 * kind));
            Some((Die::ALL[kind as usize], count))
        })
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

    #[inline]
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
    fn thinning_keeps_each_die_with_an_even_chance_of_its_own() {
        let dice: Dice = [Omni, Cryo].into_iter().chain([Pyro; 9]).collect();
        let (mut rng, mut seen) = (SplitMix(1), [0u32; 12]);
        for _ in 0..204_800 {
            let kept = dice.thinned(&mut rng);
            assert!(dice.without(&kept).is_some());
            seen[kept.total()] += 1;
        }
        let binomial = [1, 11, 55, 165, 330, 462, 462, 330, 165, 55, 11, 1].map(|ways: u32| 100 * ways);
        assert!(seen.iter().zip(binomial).all(|(seen, due)| seen.abs_diff(due) < 4 * due.isqrt()), "{seen:?}");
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
