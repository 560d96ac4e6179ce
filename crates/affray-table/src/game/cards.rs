//! Cards: what they are, where they are, and who knows.

use std::ops::ControlFlow;
use std::rc::Rc;

use affray_core::{DefId, Flow, Seat, Stop, Symbol, fail};
use affray_gts::Value;

use super::{Game, Ids};
use crate::data::{Card, Change, List, Player, ROOM, Record, Store, Stored, as_skill};
use crate::pattern::Face;
use crate::{Area, CardKind, Color, Pattern, Subtype, Suit, Table, Topic, symbol};

/// How many parsed patterns a thread keeps. Those that list ids are seldom seen twice.
const CACHED_PATTERNS: usize = 512;
const MAX_PRINTED_CARDS: usize = 10_000;

/// Where a real card is, and which seats know that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// The area.
    pub area: Area,
    /// Whose it is.
    pub owner: Option<Player>,
    /// The seats that know.
    pub known: u8,
}

impl Place {
    /// Known to every seat.
    pub const PUBLIC: u8 = u8::MAX;

    /// Whether a seat knows. One that the table does not have knows what is public.
    #[inline]
    pub fn is_known_to(self, seat: Seat) -> bool {
        let is_held = self.area == Area::HAND && self.owner.is_some_and(|owner| owner.seat() == seat);
        is_held || self.known == Self::PUBLIC || self.known.checked_shr(seat.0.into()).is_some_and(|rest| rest & 1 != 0)
    }

    #[inline]
    pub(crate) fn of(store: &Store, card: Card) -> Self {
        let [area, owner, known, ..] = store.get(card.place().raw()).bits().to_le_bytes();
        Self { area: Area(area.into()), owner: owner.checked_sub(1).map(|seat| Player::at_seat(Seat(seat))), known }
    }

    #[inline]
    pub(crate) fn write(self, store: &mut Store, card: Card) {
        let owner = self.owner.map_or(0, |owner| owner.seat().0 + 1);
        let bits = u32::from_le_bytes([self.area.0 as u8, owner, self.known, 0]);
        store.set(card.place().raw(), Value::from_bits(bits.into()));
    }
}

impl Table {
    /// The card with an id, as it is printed. The deck's count up from 1, and those printed in play down from -2.
    #[inline]
    pub fn real_card(&self, store: &Store, id: i32) -> Option<Card> {
        if id > 0 {
            return (id as usize <= self.catalog().deck.len()).then(|| Card::of_deck(id as usize - 1));
        }
        Card::of(*store.items_in(ROOM.printed()).get(usize::try_from(-2 - id).ok()?)?)
    }

    /// What a card is a card of.
    #[inline]
    pub fn kind(&self, store: &Store, card: Card) -> &CardKind {
        &self.catalog().kinds[store.get(card.kind()) as usize]
    }
}

impl<'r> Game<'r> {
    /// See [`Table::real_card`].
    #[inline]
    pub fn real_card(&self, id: i32) -> Option<Card> {
        self.rules.real_card(self, id)
    }

    /// The card with an id, as filter skills make it.
    #[inline]
    pub fn card(&self, id: i32) -> Flow<Card> {
        let real = self.real_card(id).ok_or_else(|| no_card(id))?;
        Ok(self.get(real.filtered()).unwrap_or(real))
    }

    /// The card that one in an equipment or judgement area stands for.
    #[inline]
    pub fn worn_card(&self, id: i32) -> Option<Card> {
        let real = self.real_card(id)?;
        Some(self.get(real.worn()).or(self.get(real.filtered())).unwrap_or(real))
    }

    /// What a card is a card of.
    #[inline]
    pub fn kind(&self, card: Card) -> &'r CardKind {
        self.rules.kind(self, card)
    }

    /// What a card does: its kind's skill, unless content has put another under its key `skill`.
    #[inline]
    pub fn card_skill(&self, card: Card) -> DefId {
        as_skill(self.lookup(card, symbol::SKILL)).unwrap_or(self.kind(card).skill)
    }

    /// Where the card with an id is.
    #[inline]
    pub fn place(&self, id: i32) -> Place {
        self.real_card(id).map_or(Place::default(), |card| Place::of(self, card))
    }

    /// Says where the card with an id is, without touching any pile.
    #[inline]
    pub fn set_place(&mut self, id: i32, place: Place) {
        if let Some(card) = self.real_card(id) {
            place.write(self, card);
        }
    }

    /// Lets these seats know where a card is.
    pub fn reveal(&mut self, id: i32, seats: u8) {
        let place = self.place(id);
        self.set_place(id, Place { known: place.known | seats, ..place });
    }

    /// Shows cards to everyone.
    pub fn show_cards(&mut self, player: Player, ids: &[i32]) -> Flow {
        ids.iter().for_each(|&id| self.reveal(id, Place::PUBLIC));
        let (change, list) = (self.create::<Change>(), self.list(ids.iter().copied()));
        self.set(change.who(), player);
        self.set(change.cards(), list);
        self.raise(Topic::CardShown, player, change).map(drop)
    }

    /// The ids in a list.
    #[inline]
    pub fn ids_in(&self, list: impl Into<Value>) -> Ids {
        self.items(list).iter().map(|&id| i32::read(id)).collect()
    }

    /// The ids of the real cards that a card is or stands for.
    #[inline]
    pub fn ids_of(&self, card: Card) -> Ids {
        match self.get(card.id()) {
            0 => self.ids_in(self.get(card.subcards())),
            id => smallvec::smallvec![id],
        }
    }

    /// Those of [`Self::ids_of`] that are in the processing area.
    #[inline]
    pub fn ids_in_processing(&self, card: Card) -> Ids {
        let mut ids = self.ids_of(card);
        ids.retain(|&mut id| self.place(id).area == Area::PROCESSING);
        ids
    }

    /// The ids of a player's equipment of one subtype.
    #[inline]
    pub fn equipment(&self, player: Player, subtype: Subtype) -> Ids {
        let mut ids = self.ids_in(self.get(player.equips()));
        ids.retain(|&mut id| self.worn_card(id).is_some_and(|card| self.kind(card).subtype == subtype));
        ids
    }

    /// The name of the private pile that holds a card.
    pub fn pile_name(&self, owner: Player, id: i32) -> Option<Symbol> {
        let mut piles = self.pairs(self.get(owner.piles())).iter();
        piles.find(|[_, pile]| self.items(*pile).contains(&id.into()))?[0].as_text()
    }

    /// The list that holds an area's cards.
    #[inline]
    pub(super) fn pile(&mut self, area: Area, owner: Option<Player>, name: Symbol) -> Flow<List> {
        let slot = match (area, owner) {
            (Area::HAND, Some(owner)) => owner.hand(),
            (Area::EQUIP, Some(owner)) => owner.equips(),
            (Area::JUDGE, Some(owner)) => owner.judges(),
            (Area::SPECIAL, Some(owner)) => return self.private_pile(owner, name),
            (Area::PROCESSING, _) => ROOM.processing(),
            (Area::DRAW_PILE, _) => ROOM.draw_pile(),
            (Area::DISCARD_PILE, _) => ROOM.discard_pile(),
            (Area::VOID, _) => ROOM.void(),
            _ => return fail("cards can only move to an area, and to a player's only with that player"),
        };
        Ok(self.list_in(slot))
    }

    fn private_pile(&mut self, owner: Player, name: Symbol) -> Flow<List> {
        let piles = self.list_in(owner.piles());
        if let Some(pile) = List::of(self.lookup(piles, name)) {
            return Ok(pile);
        }
        let pile = self.create();
        self.assign(piles, name, pile).map(|()| pile)
    }

    /// A new virtual card, of the kind at a position of the catalog.
    #[inline]
    pub fn virtual_card(&mut self, kind: usize, suit: Suit, number: i32) -> Card {
        let card: Card = self.create();
        self.set(card.kind(), kind as i32);
        self.set(card.id(), 0);
        self.set(card.suit(), suit);
        self.set(card.color(), suit.color());
        self.set(card.number(), number);
        card
    }

    /// A new virtual card with this name and no suit.
    pub fn virtual_card_named(&mut self, name: Symbol) -> Flow<Card> {
        match self.rules.catalog().find_kind(name) {
            Some(kind) => Ok(self.virtual_card(kind, Suit::NONE, 0)),
            None => fail(format!("there is no card named `{}`", self.text(name))),
        }
    }

    /// Makes a virtual card stand for more real ones. It has their suit and number if there is one, and their colour
    /// if they share it.
    pub fn add_subcards(&mut self, card: Card, ids: &[i32]) -> Flow {
        ids.iter().try_for_each(|&id| self.push_in(card.subcards(), id))?;
        let (mut suit, mut number, mut color) = (Suit::NONE, 0, Color::NONE);
        for (index, id) in self.ids_in(self.get(card.subcards())).into_iter().enumerate() {
            let part = self.card(id)?;
            (suit, number, color) = match index {
                0 => (self.get(part.suit()), self.get(part.number()).min(13), self.get(part.color())),
                _ => (Suit::NONE, 0, if self.get(part.color()) == color { color } else { Color::NONE }),
            };
        }
        self.set(card.suit(), suit);
        self.set(card.number(), number);
        self.set(card.color(), color);
        Ok(())
    }

    /// Makes a new real card, out of play.
    pub fn print_card(&mut self, kind: usize, suit: Suit, number: i32) -> Flow<Card> {
        let (card, count) = (self.virtual_card(kind, suit, number), self.items_in(ROOM.printed()).len());
        if count >= MAX_PRINTED_CARDS {
            return fail(format!("a game may print at most {MAX_PRINTED_CARDS} cards"));
        }
        let id = -2 - count as i32;
        self.set(card.id(), id);
        Place { area: Area::VOID, owner: None, known: Place::PUBLIC }.write(self, card);
        self.push_in(ROOM.printed(), card)?;
        self.push_in(ROOM.void(), id).map(|()| card)
    }

    /// Works out again what a real card counts as for the player who has it, or judges with it.
    #[inline]
    pub fn filter_card(&mut self, id: i32, player: Option<Player>, is_judgement: bool) -> Flow<Card> {
        let real = self.real_card(id).ok_or_else(|| no_card(id))?;
        if self.get(real.filtered()).is_some() {
            self.set(real.filtered(), None);
        }
        if player.is_none() || !self.is_heard(Topic::Filter) {
            return Ok(real);
        }
        let mut made = None;
        self.visit_modifiers(Topic::Filter, &[player.into(), real.into(), is_judgement.into()], &[], |card| {
            made = Card::of(card).or(made);
            ControlFlow::Continue(())
        })?;
        let Some(made) = made.filter(|made| self.get(made.id()) == 0) else { return Ok(real) };
        self.set(made.id(), id);
        self.set(real.filtered(), made);
        Ok(made)
    }

    #[inline]
    pub(super) fn filter_hands(&mut self) -> Flow {
        if !self.is_heard(Topic::Filter) && !self.board().has_filtered {
            return Ok(());
        }
        self.board_mut().has_filtered = self.is_heard(Topic::Filter);
        for player in self.living() {
            self.ids_in(self.get(player.hand()))
                .into_iter()
                .try_for_each(|id| self.filter_card(id, Some(player), false).map(drop))?;
        }
        Ok(())
    }

    /// A parsed pattern.
    pub fn pattern(&mut self, text: &str) -> Flow<Rc<Pattern>> {
        let cache = &mut self.step.scratch.patterns;
        if let Some(pattern) = cache.get(text) {
            return Ok(pattern.clone());
        }
        let pattern = Pattern::parse(text, self.rules.catalog());
        let pattern =
            Rc::new(pattern.map_err(|problem| Stop::fault(format!("in the card pattern `{text}`, {problem}")))?);
        if cache.len() >= CACHED_PATTERNS {
            cache.clear();
        }
        cache.insert(text.into(), pattern.clone());
        Ok(pattern)
    }

    /// The parsed pattern with this text.
    #[inline]
    pub fn pattern_of(&mut self, text: Symbol) -> Flow<Rc<Pattern>> {
        match self.step.scratch.patterns.get(self.text(text)) {
            Some(pattern) => Ok(pattern.clone()),
            None => self.pattern(&String::from(self.text(text))),
        }
    }

    /// Whether a card fits a pattern.
    #[inline]
    pub fn matches(&self, pattern: &Pattern, card: Card) -> bool {
        let (kind, id) = (self.get(card.kind()) as usize, self.get(card.id()));
        pattern.may_match_kind(kind) && {
            let (suit, color, number) = (self.get(card.suit()), self.get(card.color()), self.get(card.number()));
            pattern.matches(&Face { kind, suit, color, number, id }, || self.place_word(card))
        }
    }

    fn place_word(&self, card: Card) -> &str {
        let Some(&id) = self.ids_of(card).first() else { return "" };
        match self.place(id) {
            Place { area: area @ (Area::HAND | Area::EQUIP), .. } => area.word(),
            Place { owner, .. } => owner.and_then(|owner| self.pile_name(owner, id)).map_or("", |name| self.text(name)),
        }
    }

    /// A card as the trace names it.
    pub fn label(&self, card: Card) -> String {
        match self.get(card.number()) {
            0 => self.kind(card).name.clone(),
            number => format!("{} ({} {number})", self.kind(card).name, self.get(card.suit()).word()),
        }
    }
}

#[cold]
fn no_card(id: i32) -> Stop {
    Stop::fault(format!("no card has the id {id}"))
}
