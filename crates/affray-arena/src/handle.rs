//! The small values that name things in one [`Arena`](crate::Arena).

/// A fighter. It stops naming one when that is unregistered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FighterId {
    pub(crate) slot: u32,
    /// Counts the fighters that the slot has held, from 1.
    pub(crate) generation: u32,
}

impl FighterId {
    /// It as one number, for a game in another language to hold. No fighter's is 0.
    #[inline]
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.slot)
    }

    /// The id with [these bits](Self::to_bits). Any other number gives one that names no fighter.
    #[inline]
    pub fn from_bits(bits: u64) -> Self {
        let generation = (bits >> 32) as u32;
        // An empty slot has an even generation.
        Self { slot: if generation % 2 == 1 { bits as u32 } else { u32::MAX }, generation }
    }

    /// Its place in a game's own arrays, below [`Arena::fighter_slots`](crate::Arena::fighter_slots). A later fighter
    /// may get the place of one that is gone.
    #[inline]
    pub fn index(self) -> usize {
        self.slot as usize
    }
}

/// An ability's definition. It survives hot replacement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AbilityId(pub(crate) u32);

/// An owner's copy of an ability, with its cooldown. They count from 1, and are never reused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GrantId(pub u64);

/// One run of an ability. They count from 1, and are never reused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ActivationId(pub u64);

/// A projectile. They count from 1, and are never reused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ProjectileId(pub u64);

/// A type of damage: a tag that [`Arena::damage_kind`](crate::Arena::damage_kind) has checked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DamageKind(pub u16);

impl DamageKind {
    /// The kinds that content knows as `DamageType`, with the numbers that they have in a duel.
    pub(crate) const NAMES: [&str; 9] =
        ["Physical", "Cryo", "Hydro", "Pyro", "Electro", "Anemo", "Geo", "Dendro", "Piercing"];
    /// `Damage.Physical`
    pub const PHYSICAL: Self = Self(0);
    /// `Damage.Piercing`, which no handler of content can change or absorb.
    pub const PIERCING: Self = Self(8);
}
