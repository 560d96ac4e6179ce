//! The cards that a seat knows.

use affray_gts::Value;
use serde::Serialize;

use super::Viewer;
use crate::Place;
use crate::data::{Card, Player, ROOM, Stored};

/// What a card shows, or counts as.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Face {
    /// The name that content and patterns know it by.
    pub key: String,
    /// The name to show.
    pub name: String,
    /// Its suit.
    pub suit: &'static str,
    /// Its number, or 0.
    pub number: i32,
}

/// A real card.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CardView {
    /// Its id.
    pub id: i32,
    /// What is printed on it.
    #[serde(flatten)]
    pub face: Face,
    /// The virtual equipment or delayed trick that it stands for, or what a filter skill makes of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counts_as: Option<Face>,
}

/// Some cards, of which the seat may know only a few.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PileView {
    /// How many there are.
    pub count: usize,
    /// Those that the seat knows. In another's hand they are in the order of their ids.
    pub known: Vec<CardView>,
}

/// The draw pile.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct DrawPileView {
    /// How many cards it has.
    pub count: usize,
    /// Those that the seat knows, from the top down.
    pub known: Vec<PlacedCard>,
}

/// A card of the draw pile.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PlacedCard {
    /// How many cards lie on it.
    pub position: usize,
    /// The card.
    #[serde(flatten)]
    pub card: CardView,
}

impl Viewer<'_> {
    pub(super) fn face(self, card: Card) -> Face {
        let (kind, store) = (self.rules.kind(self.store, card), self.store);
        let (suit, number) = (store.get(card.suit()).word(), store.get(card.number()));
        Face { key: self.text(kind.key), name: kind.name.clone(), suit, number }
    }

    pub(super) fn counts_as(self, real: Card) -> Option<Card> {
        self.store.get(real.worn()).or(self.store.get(real.filtered()))
    }

    pub(super) fn card(self, real: Card) -> CardView {
        let counts_as = self.counts_as(real).map(|card| self.face(card));
        CardView { id: self.store.get(real.id()), face: self.face(real), counts_as }
    }

    pub(super) fn known(self, id: Value) -> Option<Card> {
        let card = self.rules.real_card(self.store, i32::read(id))?;
        self.seat.is_none_or(|seat| Place::of(self.store, card).is_known_to(seat)).then_some(card)
    }

    fn known_card(self, id: Value) -> Option<CardView> {
        self.known(id).map(|card| self.card(card))
    }

    pub(super) fn pile(self, ids: &[Value]) -> PileView {
        PileView { count: ids.len(), known: ids.iter().filter_map(|&id| self.known_card(id)).collect() }
    }

    pub(super) fn hand(self, player: Player) -> PileView {
        let mut hand = self.pile(self.store.items_in(player.hand()));
        if !self.sees_secrets_of(player) {
            hand.known.sort_unstable_by_key(|card| card.id);
        }
        hand
    }

    pub(super) fn draw_pile(self) -> DrawPileView {
        let ids = self.store.items_in(ROOM.draw_pile());
        let placed = |(position, &id)| Some(PlacedCard { position, card: self.known_card(id)? });
        DrawPileView { count: ids.len(), known: ids.iter().enumerate().filter_map(placed).collect() }
    }
}
