//! Marks, whose names say who may see them, and the values that content keeps in them.

use std::collections::BTreeMap;

use affray_gts::Value;
use serde::Serialize;

use super::{Face, Named, Viewer};
use crate::data::{Card, List, Player, Record, Slot, Stored, as_skill, is_set};

/// Content's tables may be huge, or hold themselves.
const MOST_VALUES: usize = 1024;
const MOST_DEPTH: usize = 6;

/// Marks by name. A seat sees only those whose name starts with `@`, and of some of them only the name.
pub type Marks = BTreeMap<String, Datum>;

/// A value of content's.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Datum {
    /// Something that the seat may not see, or that cannot be shown.
    Hidden,
    /// True or false.
    Boolean(bool),
    /// An integer.
    Whole(i32),
    /// Any other number.
    Number(f64),
    /// A string.
    Text(String),
    /// A player.
    Player {
        /// Where they sit.
        seat: affray_core::Seat,
    },
    /// A card.
    Card(Face),
    /// A skill.
    Skill(Named),
    /// An array.
    List(Vec<Datum>),
    /// A table with keys.
    Map(BTreeMap<String, Datum>),
}

impl Viewer<'_> {
    pub(super) fn marks(self, marks: Slot<Option<List>>, owner: Option<Player>) -> Marks {
        let view = |&[name, value]: &[Value; 2]| {
            let name = self.text(name.as_text()?);
            let datum = if self.sees_value(&name, value, owner) { self.datum(value) } else { Datum::Hidden };
            (self.seat.is_none() || name.starts_with('@')).then_some((name, datum))
        };
        self.store.pairs(self.store.get(marks)).iter().filter_map(view).collect()
    }

    fn sees_value(self, name: &str, value: Value, owner: Option<Player>) -> bool {
        let Some(seat) = self.seat else { return true };
        let is_owner = owner.is_some_and(|owner| owner.seat() == seat);
        match name.as_bytes() {
            // The community's private marks may list the ids of those who see them.
            _ if name.starts_with("@[private]") => {
                let mut entries = self.store.pairs(value).iter();
                let viewers = entries.find(|[key, _]| key.as_text().is_some_and(|key| self.text(key) == "players"));
                let id = Value::from(i32::from(seat.0) + 1);
                viewers.map_or(is_owner, |&[_, ids]| self.store.items(ids).contains(&id))
            }
            // No client shows the value of these, so content keeps secrets there.
            [b'@', b'@', ..] => false,
            // Lists of cards or generals, and marks that content draws itself, for whom it likes.
            [b'@', b'$' | b'&' | b'[', ..] => is_owner,
            _ => name.starts_with('@'),
        }
    }

    pub(super) fn datum(self, value: Value) -> Datum {
        self.bounded_datum(value, MOST_DEPTH, &mut { MOST_VALUES })
    }

    fn bounded_datum(self, value: Value, depth: usize, budget: &mut usize) -> Datum {
        let (store, value) = (self.store, self.store.resolve(value));
        *budget = budget.saturating_sub(1);
        if let Some(number) = value.as_number() {
            let whole = i32::read(value);
            return match number {
                _ if f64::from(whole) == number => Datum::Whole(whole),
                _ if number.is_finite() => Datum::Number(number),
                _ => Datum::Hidden,
            };
        }
        let Some(list) = List::of(value).filter(|_| depth > 0) else { return self.leaf(value) };
        let (items, entries) = (store.items(list), store.pairs(list));
        if items.len() + entries.len() > *budget {
            return Datum::Hidden;
        }
        let mut inner = |value| self.bounded_datum(value, depth - 1, budget);
        if entries.is_empty() {
            return Datum::List(items.iter().copied().map(inner).collect());
        }
        let numbered = items.iter().zip(1_usize..).map(|(&item, number)| [number.into(), item]);
        let key = |key: Value| key.as_text().map(|text| self.text(text)).or(key.as_number().map(|key| key.to_string()));
        let entries = numbered.chain(entries.iter().copied());
        Datum::Map(entries.filter_map(|[name, value]| Some((key(name)?, inner(value)))).collect())
    }

    fn leaf(self, value: Value) -> Datum {
        let is_boolean = value == true.into() || value == false.into();
        None.or_else(|| is_boolean.then(|| Datum::Boolean(is_set(value))))
            .or_else(|| value.as_text().map(|text| Datum::Text(self.text(text))))
            .or_else(|| Player::of(value).map(|player| Datum::Player { seat: player.seat() }))
            .or_else(|| Card::of(value).map(|card| Datum::Card(self.face(card))))
            .or_else(|| as_skill(value).map(|skill| Datum::Skill(self.skill(skill))))
            .unwrap_or(Datum::Hidden)
    }
}
