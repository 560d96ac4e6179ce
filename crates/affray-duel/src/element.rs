//! Damage types, auras and reactions, by the numbers that content knows them by.

use affray_core::Flow;
use affray_gts::{FromValue, Value};

/// A type of damage. The seven elements share their numbers with dice and auras.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DamageType {
    Physical,
    Cryo,
    Hydro,
    Pyro,
    Electro,
    Anemo,
    Geo,
    Dendro,
    Piercing,
    Heal,
}

use DamageType::*;

impl DamageType {
    pub const ALL: [Self; 10] = [Physical, Cryo, Hydro, Pyro, Electro, Anemo, Geo, Dendro, Piercing, Heal];
    pub const NAMES: [&str; 10] =
        ["Physical", "Cryo", "Hydro", "Pyro", "Electro", "Anemo", "Geo", "Dendro", "Piercing", "Heal"];

    pub fn is_element(self) -> bool {
        !matches!(self, Physical | Piercing | Heal)
    }
}

impl FromValue for DamageType {
    #[inline]
    fn from_value(value: Value) -> Flow<Self> {
        let known = value.get::<u8>().ok().and_then(|number| Self::ALL.get(usize::from(number)));
        known.copied().ok_or_else(|| value.mismatch("a damage type"))
    }
}

impl From<DamageType> for Value {
    fn from(kind: DamageType) -> Self {
        (kind as u8).into()
    }
}

/// The elements that are applied to a character: one in each half of the byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Aura(pub u8);

impl Aura {
    pub const NONE: Self = Self(0);
    pub const CRYO_DENDRO: Self = Self((Dendro as u8) << 4 | Cryo as u8);
    pub const NAMED: [(&str, Self); 7] = [
        ("None", Self::NONE),
        ("Cryo", Self(Cryo as u8)),
        ("Hydro", Self(Hydro as u8)),
        ("Pyro", Self(Pyro as u8)),
        ("Electro", Self(Electro as u8)),
        ("Dendro", Self(Dendro as u8)),
        ("CryoDendro", Self::CRYO_DENDRO),
    ];

    /// What this aura becomes when it meets damage of a type, and the reaction, before any lunar change.
    #[inline]
    pub fn react(self, kind: DamageType) -> (Self, Option<Reaction>) {
        use Reaction::*;
        // Of a double aura, cryo reacts and dendro stays.
        let (held, left) = (DamageType::ALL[usize::from(self.0 & 7)], Self(self.0 >> 4));
        let reaction = match (held, kind) {
            (_, Physical | Piercing | Heal) | (Physical | Dendro, Anemo | Geo) => return (self, None),
            (Physical, _) => return (Self(kind as u8), None),
            (Cryo, Dendro) | (Dendro, Cryo) => return (Self::CRYO_DENDRO, None),
            (Cryo, Pyro) | (Pyro, Cryo) => Melt,
            (Hydro, Pyro) | (Pyro, Hydro) => Vaporize,
            (Electro, Pyro) | (Pyro, Electro) => Overloaded,
            (Cryo, Electro) | (Electro, Cryo) => Superconduct,
            (Hydro, Electro) | (Electro, Hydro) => ElectroCharged,
            (Cryo, Hydro) | (Hydro, Cryo) => Frozen,
            (Dendro, Pyro) | (Pyro, Dendro) => Burning,
            (Dendro, Hydro) | (Hydro, Dendro) => Bloom,
            (Dendro, Electro) | (Electro, Dendro) => Quicken,
            (Cryo | Hydro | Pyro | Electro, Anemo) => {
                [SwirlCryo, SwirlHydro, SwirlPyro, SwirlElectro][held as usize - 1]
            }
            (Cryo | Hydro | Pyro | Electro, Geo) => {
                [CrystallizeCryo, CrystallizeHydro, CrystallizePyro, CrystallizeElectro][held as usize - 1]
            }
            _ => return (self, None),
        };
        (left, Some(reaction))
    }
}

impl FromValue for Aura {
    fn from_value(value: Value) -> Flow<Self> {
        let known = Self::NAMED.iter().find(|(_, aura)| value.equals(aura.0.into()));
        known.map(|&(_, aura)| aura).ok_or_else(|| value.mismatch("an aura"))
    }
}

macro_rules! reactions {
    ($($name:ident = $number:literal, $first:ident + $second:ident, $bonus:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Reaction { $($name),* }

        impl Reaction {
            /// Each reaction with its name, its number, its elements, and what it adds to the damage.
            pub const TABLE: &[(Self, &str, u32, [DamageType; 2], u8)] =
                &[$((Self::$name, stringify!($name), $number, [$first, $second], $bonus)),*];
        }
    };
}

reactions! {
    Melt = 101, Pyro + Cryo, 2;
    Vaporize = 102, Pyro + Hydro, 2;
    Overloaded = 103, Pyro + Electro, 2;
    Superconduct = 104, Cryo + Electro, 1;
    ElectroCharged = 105, Hydro + Electro, 1;
    Frozen = 106, Cryo + Hydro, 1;
    SwirlCryo = 107, Cryo + Anemo, 0;
    SwirlHydro = 108, Hydro + Anemo, 0;
    SwirlPyro = 109, Pyro + Anemo, 0;
    SwirlElectro = 110, Electro + Anemo, 0;
    CrystallizeCryo = 111, Cryo + Geo, 1;
    CrystallizeHydro = 112, Hydro + Geo, 1;
    CrystallizePyro = 113, Pyro + Geo, 1;
    CrystallizeElectro = 114, Electro + Geo, 1;
    Burning = 115, Pyro + Dendro, 1;
    Bloom = 116, Dendro + Hydro, 1;
    Quicken = 117, Dendro + Electro, 1;
    LunarElectroCharged = 3001, Hydro + Electro, 0;
    LunarBloom = 3002, Dendro + Hydro, 1;
    LunarCrystallizeHydro = 3003, Hydro + Geo, 1;
}

impl Reaction {
    pub fn number(self) -> u32 {
        Self::TABLE[self as usize].2
    }

    pub fn involves(self, element: DamageType) -> bool {
        Self::TABLE[self as usize].3.contains(&element)
    }

    pub fn bonus(self) -> f64 {
        Self::TABLE[self as usize].4.into()
    }

    /// The element that a swirl spreads.
    pub fn swirled(self) -> Option<DamageType> {
        let [element, other] = Self::TABLE[self as usize].3;
        (other == Anemo).then_some(element)
    }

    /// This reaction's place in a set of them.
    pub fn bit(self) -> u32 {
        1 << self as u32
    }

    /// Its lunar form if that is in the set `enabled`, and otherwise itself.
    #[inline]
    pub fn under(self, enabled: u32) -> Self {
        let lunar = match self {
            Self::ElectroCharged => Self::LunarElectroCharged,
            Self::Bloom => Self::LunarBloom,
            Self::CrystallizeHydro => Self::LunarCrystallizeHydro,
            other => other,
        };
        if enabled & lunar.bit() == 0 { self } else { lunar }
    }
}

impl FromValue for Reaction {
    fn from_value(value: Value) -> Flow<Self> {
        let known = Self::TABLE.iter().find(|row| value.equals(row.2.into()));
        known.map(|row| row.0).ok_or_else(|| value.mismatch("a reaction"))
    }
}

impl From<Reaction> for Value {
    fn from(reaction: Reaction) -> Self {
        reaction.number().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reaction_happens_between_its_own_elements_and_uses_the_aura_up() {
        for (_, aura) in &Aura::NAMED[1..6] {
            for kind in DamageType::ALL {
                if let (left, Some(reaction)) = aura.react(kind) {
                    assert!(reaction.involves(kind) && reaction.involves(DamageType::ALL[usize::from(aura.0)]));
                    assert_eq!(left, Aura::NONE);
                }
            }
        }
    }

    #[test]
    fn of_a_double_aura_cryo_reacts_and_dendro_stays() {
        assert_eq!(Aura(Dendro as u8).react(Cryo), (Aura::CRYO_DENDRO, None));
        assert_eq!(Aura::CRYO_DENDRO.react(Pyro), (Aura(Dendro as u8), Some(Reaction::Melt)));
        assert_eq!(Aura::CRYO_DENDRO.react(Cryo), (Aura::CRYO_DENDRO, None));
    }
}
