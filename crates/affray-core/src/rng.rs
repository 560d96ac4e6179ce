//! Deterministic generators. Both are plain values, so they fork and undo with the state that holds them.

/// The minimal standard generator: `x = 48271 * x mod (2^31 - 1)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lehmer(u32);

impl Lehmer {
    const MODULUS: u64 = (1 << 31) - 1;

    /// The largest seed; the smallest is 1.
    pub const MAX_SEED: u64 = Self::MODULUS - 1;

    /// A generator whose first state is `seed`, if that is from 1 to [`Self::MAX_SEED`].
    pub fn new(seed: u64) -> Option<Self> {
        (1..=Self::MAX_SEED).contains(&seed).then_some(Self(seed as u32))
    }

    /// The current state.
    pub fn state(self) -> u32 {
        self.0
    }

    /// Advances and returns the new state.
    #[inline]
    pub fn draw(&mut self) -> u32 {
        self.0 = (u64::from(self.0) * 48271 % Self::MODULUS) as u32;
        self.0
    }
}

/// SplitMix64, for bots, shuffles and seeds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SplitMix(pub u64);

impl SplitMix {
    /// A generator for one of the unrelated streams of a seed.
    pub fn stream(seed: u64, stream: u64) -> Self {
        Self(Self(Self(seed).draw() ^ stream).draw())
    }

    /// The next 64 bits.
    #[inline]
    pub fn draw(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// A number below `bound`. The bias is under `bound / 2^64`.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.draw()) * bound as u128) >> 64) as usize
    }

    /// Puts `items` in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lehmer_matches_the_value_that_the_cpp_standard_requires_of_minstd_rand() {
        let mut rng = Lehmer::new(1).unwrap();
        assert_eq!((0..10_000).map(|_| rng.draw()).last(), Some(399_268_537));
    }

    #[test]
    fn lehmer_refuses_the_seeds_that_would_stick_at_zero() {
        assert_eq!((Lehmer::new(0), Lehmer::new(Lehmer::MAX_SEED + 1)), (None, None));
    }

    #[test]
    fn split_mix_starts_with_its_published_output() {
        assert_eq!(SplitMix(0).draw(), 0xe220_a839_7b1d_cdaf);
    }
}
