//! Values on their way between the heap and the store.

use affray_core::{Flow, Symbol, fail};
use affray_gts::{ClassId, FromValue, Host, Value};
use smallvec::SmallVec;

use super::super::script::Part;
use crate::data::{
    Aim, Card, Change, Damage, Draw, Dying, Effect, HpChange, Judge, List, NIL, Player, Record, Request, SkillEffect,
    Slot, Stage, Stored, Turn, Use, is_object,
};
use crate::{Area, Game, Ids, Phase, Players, Scope};

/// The most items in an array that is handed to the rules, and how deep arrays may nest there.
const MAX_ITEMS: usize = 4096;
const MAX_NESTING: usize = 8;
/// The work that a word counts as if it adds to the store, which only shrinks between steps.
const STORE_WORK: usize = 20;

macro_rules! records_from_values {
    ($($record:ident $noun:literal),*) => {$(
        impl FromValue for $record {
            #[inline]
            fn from_value(value: Value) -> Flow<Self> {
                Self::of(value).ok_or_else(|| value.mismatch($noun))
            }
        }
    )*};
}
records_from_values!(
    Player "a player", Card "a card", Damage "damage", HpChange "a change of hit points", Dying "dying or a death",
    Draw "a draw", Turn "a turn", Stage "a phase", Judge "a judgement", Use "a card's use", Aim "the naming of a target",
    Effect "a card's effect", Request "a request", List "a move of cards", Change "a change", SkillEffect "a skill's event"
);

macro_rules! terms_from_values {
    ($($terms:ident $noun:literal),*) => {$(
        impl FromValue for $terms {
            fn from_value(value: Value) -> Flow<Self> {
                Self::ALL.iter().map(|row| row.0).find(|&term| value == term.into()).ok_or_else(|| value.mismatch($noun))
            }
        }
    )*};
}
terms_from_values!(Area "an `Area`", Phase "a `Phase`", Scope "a `Scope`");

/// A whole number that is small enough for any sum of the rules.
#[derive(Clone, Copy)]
pub(super) struct Amount(pub i32);

impl FromValue for Amount {
    #[inline]
    fn from_value(value: Value) -> Flow<Self> {
        let amount = value.get::<i32>().ok().filter(|amount| amount.unsigned_abs() <= 1_000_000);
        amount.map(Self).ok_or_else(|| value.mismatch("a whole number within a million of 0"))
    }
}

impl Game<'_> {
    /// The player whose code is running.
    #[inline]
    pub(in crate::content) fn own_player(&self) -> Flow<Player> {
        Player::of(self.part(Part::Player)).map_or_else(|| fail("this needs a `:player`, and here there is none"), Ok)
    }

    /// The name that moves, damage and recovery are put down to.
    #[inline]
    pub(super) fn own_key(&self) -> Symbol {
        self.rules.skill(self.frame().skill).key
    }

    #[inline]
    pub(super) fn charge(&mut self) -> Flow {
        self.heap().spend(STORE_WORK)
    }

    #[inline]
    pub(super) fn option<T: FromValue>(&self, options: Value, key: Symbol) -> Flow<Option<T>> {
        self.script_heap().property(options, key).get()
    }

    /// A text of the heap, as the store knows it.
    #[inline]
    pub(super) fn store_text(&mut self, text: Symbol) -> Flow<Symbol> {
        if text < self.scripts().first_unshared_text {
            return Ok(text);
        }
        let text = self.heap().symbols.shared(text);
        self.intern(&text)
    }

    /// A text of the store, as the heap knows it.
    #[inline]
    pub(super) fn load_text(&mut self, text: Symbol) -> Flow<Symbol> {
        if text < self.scripts().first_unshared_text {
            return Ok(text);
        }
        let text = self.text(text).to_owned();
        self.heap().text(&text)
    }

    #[inline]
    pub(super) fn text_in(&mut self, slot: Slot<Symbol>) -> Flow<Symbol> {
        self.load_text(self.get(slot))
    }

    /// A copy of a value that the store can hold.
    pub(in crate::content) fn store_value(&mut self, value: Value) -> Flow<Value> {
        self.store_nested(value, MAX_NESTING)
    }

    fn store_nested(&mut self, value: Value, nesting: usize) -> Flow<Value> {
        if let Some(text) = value.as_text() {
            return self.store_text(text).map(Value::from);
        }
        if value.is(ClassId::LIST) && nesting > 0 {
            let items = self.several(value, Ok)?.into_iter().map(|item| self.store_nested(item, nesting - 1));
            let items = items.collect::<Flow<SmallVec<[Value; 8]>>>()?;
            return self.charge().map(|()| self.list(items).into());
        }
        let is_plain = value.as_number().is_some() || value == true.into() || value == false.into();
        match value {
            _ if value.is_nullish() => Ok(NIL),
            _ if is_plain || is_object(value) && !value.is(List::CLASS) => Ok(value),
            _ => Err(value.mismatch("a number, text, a player, a card, an event, or a shallow array of those")),
        }
    }

    /// The inverse of [`Self::store_value`].
    pub(super) fn load_value(&mut self, value: Value) -> Flow<Value> {
        self.load_nested(value, MAX_NESTING)
    }

    fn load_nested(&mut self, value: Value, nesting: usize) -> Flow<Value> {
        if let Some(text) = value.as_text() {
            return self.load_text(text).map(Value::from);
        }
        if !value.is(List::CLASS) {
            return Ok(value);
        }
        let Some(nesting) = nesting.checked_sub(1) else { return fail("this data nests too deep to be read") };
        let items = SmallVec::<[Value; 8]>::from(self.items(value)).into_iter();
        let items = items.map(|item| self.load_nested(item, nesting)).collect::<Flow<SmallVec<[Value; 8]>>>()?;
        self.heap().list(items)
    }

    /// The items of an array, or the value alone. `undefined` is none.
    #[inline]
    pub(super) fn several<T>(&mut self, value: Value, read: impl Fn(Value) -> Flow<T>) -> Flow<SmallVec<[T; 8]>> {
        match value.class() {
            ClassId::LIST => match self.heap().scan(value)? {
                items if items.len() > MAX_ITEMS => fail(format!("the rules take at most {MAX_ITEMS} items at once")),
                items => items.iter().map(|&item| read(item)).collect(),
            },
            _ if value.is_nullish() => Ok(SmallVec::new()),
            _ => Ok(smallvec::smallvec![read(value)?]),
        }
    }

    #[inline]
    pub(super) fn given_players(&mut self, players: Value) -> Flow<Players> {
        self.several(players, Value::get)
    }

    /// The ids of the real cards that a card or an array of cards stands for, each once.
    pub(super) fn given_ids(&mut self, cards: Value) -> Flow<Ids> {
        let mut ids = Ids::new();
        for card in self.several(cards, Value::get::<Card>)? {
            for id in self.ids_of(card) {
                self.heap().spend(ids.len() / 16)?;
                if !ids.contains(&id) {
                    ids.push(id);
                }
            }
        }
        Ok(ids)
    }

    /// An array of the cards with these ids. Equipment and delayed tricks are what they stand for.
    #[inline]
    pub(super) fn card_array(&mut self, ids: &[i32]) -> Flow<Value> {
        let cards: SmallVec<[Card; 16]> = ids.iter().filter_map(|&id| self.worn_card(id)).collect();
        self.heap().list(cards)
    }

    /// An array of the cards in some lists of ids.
    #[inline]
    pub(super) fn cards_in(&mut self, lists: &[Slot<Option<List>>]) -> Flow<Value> {
        let mut cards = SmallVec::<[Card; 16]>::new();
        for &list in lists {
            cards.extend(self.items_in(list).iter().filter_map(|&id| self.worn_card(i32::read(id))));
        }
        self.heap().list(cards)
    }

    #[inline]
    pub(super) fn player_array(&mut self, list: impl Into<Value>) -> Flow<Value> {
        let players = self.players_in(list);
        self.heap().list(players)
    }
}
