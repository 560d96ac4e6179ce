//! Interned text, with what the rules need to know of a mark's name worked out once.

use affray_core::{Symbol, Symbols};

/// The marks that the rules read. Each counts under its own name, and with any suffixes that start with `-`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RuleMark {
    AddMaxCards,
    MinusMaxCards,
    BypassTimes,
    BypassTimesTo,
    BypassDistances,
    BypassDistancesTo,
    SlashResidue,
    Removed,
    VoidsOptionalSkills,
    VoidsSkills,
    VoidsArmor,
    IgnoresArmorOf,
    ArmorIgnoredBy,
    DestroyedInDiscardPile,
    DestroyedOutOfOwnEquips,
    DestroyedOutOfEquips,
}

const RULE_MARKS: [(&str, RuleMark); 16] = [
    ("AddMaxCards", RuleMark::AddMaxCards),
    ("MinusMaxCards", RuleMark::MinusMaxCards),
    ("BypassTimesLimit", RuleMark::BypassTimes),
    ("BypassTimesLimitTo", RuleMark::BypassTimesTo),
    ("BypassDistancesLimit", RuleMark::BypassDistances),
    ("BypassDistancesLimitTo", RuleMark::BypassDistancesTo),
    ("SlashResidue", RuleMark::SlashResidue),
    ("PlayerRemoved", RuleMark::Removed),
    ("UncompulsoryInvalidity", RuleMark::VoidsOptionalSkills),
    ("InvalidSkills", RuleMark::VoidsSkills),
    ("mark__armor_nullified", RuleMark::VoidsArmor),
    ("mark__armor_invalid_to", RuleMark::IgnoresArmorOf),
    ("mark__armor_invalid_from", RuleMark::ArmorIgnoredBy),
    ("__destr_discard", RuleMark::DestroyedInDiscardPile),
    ("__destr_my_equip", RuleMark::DestroyedOutOfOwnEquips),
    ("__destr_equip", RuleMark::DestroyedOutOfEquips),
];

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TextTraits {
    pub rule: Option<RuleMark>,
    /// A bit for each of the suffixes.
    pub suffixes: u8,
}

impl TextTraits {
    /// The first three are in the order of their scopes.
    const SUFFIXES: [&str; 6] = ["-phase", "-turn", "-round", "-inhand", "-inarea", "-noclear"];
    pub const IN_HAND: u8 = 1 << 3;
    pub const IN_AREA: u8 = 1 << 4;
    pub const OUTLIVES_DEATH: u8 = 1 << 5;

    pub fn of(text: &str) -> Self {
        let stem = text.split_once('-').map_or(text, |(stem, _)| stem);
        let bit = |(bit, suffix): (usize, &&str)| u8::from(text[stem.len()..].contains(suffix)) << bit;
        Self {
            rule: RULE_MARKS.iter().find(|(name, _)| *name == stem).map(|&(_, mark)| mark),
            suffixes: Self::SUFFIXES.iter().enumerate().map(bit).sum(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Texts {
    pub symbols: Symbols,
    pub traits: Vec<TextTraits>,
}

impl Texts {
    pub fn new(symbols: Symbols) -> Self {
        let traits = (0..symbols.next().0).map(|symbol| TextTraits::of(symbols.text(Symbol(symbol)))).collect();
        Self { symbols, traits }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.traits.len()
    }

    /// Adds a text that is new.
    pub fn add(&mut self, text: &str) -> Symbol {
        self.traits.push(TextTraits::of(text));
        self.symbols.intern(text)
    }

    pub fn truncate(&mut self, len: usize) {
        self.traits.truncate(len);
        self.symbols.truncate(Symbol(len as u32));
    }
}
