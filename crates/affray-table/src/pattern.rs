//! Card patterns: `name|number|suit|place|full name|type|id`.
//!
//! `.` matches anything, `,` lists, `~` is a range of numbers, `^x` and `^(x,y)` negate, and `;` joins alternatives.

use std::ops::RangeInclusive;

use crate::{Catalog, Color, Suit};

/// The pairs of suit and colour that a card can have.
const FACES: [(Suit, Color); 7] = [
    (Suit::SPADE, Color::BLACK),
    (Suit::CLUB, Color::BLACK),
    (Suit::HEART, Color::RED),
    (Suit::DIAMOND, Color::RED),
    (Suit::NONE, Color::BLACK),
    (Suit::NONE, Color::RED),
    (Suit::NONE, Color::NONE),
];
const NUMBERS: RangeInclusive<i32> = 0..=13;

pub(crate) struct Face {
    pub kind: usize,
    pub suit: Suit,
    pub color: Color,
    pub number: i32,
    pub id: i32,
}

/// One part of an alternative. A value passes if it is listed, or is missing from one of the negated groups.
#[derive(Clone, Debug)]
struct Part<T> {
    is_any: bool,
    listed: Vec<T>,
    negated: Vec<Vec<T>>,
}

impl<T> Part<T> {
    fn parse(text: &str, item: impl Fn(&str) -> Result<T, String>) -> Result<Self, String> {
        let mut part = Self { is_any: false, listed: Vec::new(), negated: Vec::new() };
        let mut words = text.split(',').filter(|word| !word.is_empty());
        while let Some(word) = words.next() {
            if let Some(mut inner) = word.strip_prefix("^(") {
                let mut group = Vec::new();
                while !inner.ends_with(')') {
                    group.push(item(inner)?);
                    inner = words.next().ok_or("a `^(` has no `)`")?;
                }
                group.extend(inner.strip_suffix(')').filter(|last| !last.is_empty()).map(&item).transpose()?);
                part.negated.push(group);
            } else if let Some(negated) = word.strip_prefix('^') {
                part.negated.push(vec![item(negated)?]);
            } else if word == "." {
                part.is_any = true;
            } else {
                part.listed.push(item(word)?);
            }
        }
        Ok(part)
    }

    #[inline]
    fn passes(&self, is: impl Fn(&T) -> bool) -> bool {
        self.is_any || self.listed.iter().any(&is) || self.negated.iter().any(|group| !group.iter().any(&is))
    }
}

impl Part<String> {
    fn words(text: &str) -> Result<Self, String> {
        Self::parse(text, |word| Ok(word.into()))
    }

    fn mentioned(&self) -> impl Iterator<Item = &str> {
        self.listed.iter().chain(self.negated.iter().flatten()).map(String::as_str)
    }

    /// A word of the part that is not among those that it may have.
    fn stray<'a>(&self, known: impl Iterator<Item = &'a str> + Clone) -> Option<String> {
        self.mentioned().find(|word| !known.clone().any(|other| other == *word)).map(String::from)
    }

    /// Whether `word` passes, if the part says anything of the words that are `among`.
    fn passes_among(&self, word: &str, mut among: impl Iterator<Item = &'static str>) -> bool {
        let mentions = |other: &str| self.mentioned().any(|it| it == other);
        !among.any(mentions) || self.passes(|it| it == word)
    }
}

fn range(word: &str) -> Result<RangeInclusive<i32>, String> {
    let number = |text: &str| match text {
        "A" => Ok(1),
        "J" => Ok(11),
        "Q" => Ok(12),
        "K" => Ok(13),
        // A number that no card has is no mistake in the pattern, however large.
        _ => text
            .parse::<i128>()
            .map(|it| it.try_into().unwrap_or(i32::MAX))
            .map_err(|_| format!("`{text}` is no number")),
    };
    let (first, last) = word.split_once('~').unwrap_or((word, word));
    Ok(number(first)?..=number(last)?)
}

#[derive(Clone, Debug)]
struct Alternative {
    kinds: Vec<bool>,
    numbers: Part<RangeInclusive<i32>>,
    /// A bit for each of [`FACES`].
    faces: u8,
    places: Part<String>,
    ids: Part<RangeInclusive<i32>>,
    stray: Option<String>,
}

impl Alternative {
    fn parse(text: &str, catalog: &Catalog) -> Result<Self, String> {
        let mut parts = text.split('|').chain(std::iter::repeat("."));
        let [names, numbers, suits, places, full_names, types, ids] =
            std::array::from_fn(|_| parts.next().unwrap_or("."));
        let (names, full_names, types) = (Part::words(names)?, Part::words(full_names)?, Part::words(types)?);
        let kinds = catalog.kinds.iter().map(|kind| {
            let is_named = names.passes(|name| name == catalog.symbols.text(kind.true_name));
            let is_typed = types.passes(|word| word == kind.card_type.word() || word == kind.subtype.word());
            // QUIRK: a card passes if it has one of the names or one of the types.
            let fits = if names.is_any || types.is_any { is_named && is_typed } else { is_named || is_typed };
            fits && full_names.passes(|name| name == catalog.symbols.text(kind.key))
        });
        let suits = Part::words(suits)?;
        let passes = |&(suit, color): &(Suit, Color)| {
            suits.passes_among(suit.word(), Suit::ALL.iter().map(|it| it.1))
                && suits.passes_among(color.word(), Color::ALL.iter().map(|it| it.1))
        };
        let all = || catalog.kinds.iter();
        let stray = (names.stray(all().map(|kind| catalog.symbols.text(kind.true_name))))
            .or_else(|| full_names.stray(all().map(|kind| catalog.symbols.text(kind.key))))
            .or_else(|| types.stray(all().flat_map(|kind| [kind.card_type.word(), kind.subtype.word()])))
            .or_else(|| suits.stray(FACES.iter().flat_map(|(suit, color)| [suit.word(), color.word()])));
        Ok(Self {
            stray,
            kinds: kinds.collect(),
            numbers: Part::parse(numbers, range)?,
            faces: FACES.iter().enumerate().map(|(bit, face)| u8::from(passes(face)) << bit).sum(),
            places: Part::words(places)?,
            ids: Part::parse(ids, range)?,
        })
    }

    fn has_number(&self, number: i32) -> bool {
        self.numbers.passes(|range| range.contains(&number))
    }
}

/// A parsed card pattern.
#[derive(Clone, Debug)]
pub struct Pattern {
    alternatives: Vec<Alternative>,
    /// A bit for each kind of card that some alternative allows.
    kinds: Vec<u64>,
}

impl Pattern {
    /// Parses a pattern over a catalog's cards.
    ///
    /// # Errors
    /// With what is wrong in it.
    pub fn parse(text: &str, catalog: &Catalog) -> Result<Self, String> {
        let alternatives: Vec<_> =
            text.split(';').map(|text| Alternative::parse(text, catalog)).collect::<Result<_, _>>()?;
        let mut kinds = vec![0; catalog.kinds.len().div_ceil(64)];
        for kind in (0..catalog.kinds.len()).filter(|&kind| alternatives.iter().any(|it| it.kinds[kind])) {
            kinds[kind / 64] |= 1 << (kind % 64);
        }
        Ok(Self { alternatives, kinds })
    }

    /// A word in it that names no card, type or suit. FreeKill's packages name cards of others that may not be loaded.
    pub(crate) fn stray_word(&self) -> Option<&str> {
        self.alternatives.iter().find_map(|alternative| alternative.stray.as_deref())
    }

    /// Whether some card of the kind at this position of the catalog could fit.
    #[inline]
    pub fn may_match_kind(&self, kind: usize) -> bool {
        self.kinds[kind / 64] >> (kind % 64) & 1 != 0
    }

    #[inline]
    pub(crate) fn matches<'a>(&self, card: &Face, place: impl Fn() -> &'a str) -> bool {
        let face =
            FACES.iter().position(|&(suit, color)| suit == card.suit && (suit != Suit::NONE || color == card.color));
        self.alternatives.iter().any(|it| {
            it.kinds[card.kind]
                && it.faces >> face.unwrap_or(FACES.len() - 1) & 1 != 0
                && it.has_number(card.number)
                && it.ids.passes(|range| range.contains(&card.id))
                && it.places.passes(|word| word == place())
        })
    }

    /// Whether some card could fit both patterns, wherever it is and whatever its id.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        let meet = |own: &Alternative, other: &Alternative| {
            own.faces & other.faces != 0
                && own.kinds.iter().zip(&other.kinds).any(|(own, other)| own & other)
                && NUMBERS.into_iter().any(|number| own.has_number(number) && other.has_number(number))
        };
        self.kinds.iter().zip(&other.kinds).any(|(own, other)| own & other != 0)
            && self.alternatives.iter().any(|own| other.alternatives.iter().any(|other| meet(own, other)))
    }
}
