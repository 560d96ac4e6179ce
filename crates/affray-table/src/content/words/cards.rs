//! The members of cards.

use affray_core::{Flow, Symbol};
use affray_gts::{Vocabulary, natives};

use super::{Native, host};
use crate::data::Card;
use crate::{Game, Place};

impl Game<'_> {
    /// A virtual card that the running skill makes of some real ones.
    pub(in crate::content) fn make_card(&mut self, name: Symbol, ids: &[i32]) -> Flow<Card> {
        let (card, key) = (self.virtual_card_named(name)?, self.own_key());
        let makers = self.list([key]);
        self.set(card.skill_names(), makers);
        self.add_subcards(card, ids).map(|()| card)
    }

    /// Where a card is, if all that it stands for is in one place.
    #[inline]
    fn place_of(&self, card: Card) -> Place {
        let id = self.get(card.id());
        if id != 0 {
            return self.place(id);
        }
        let mut places = self.ids_of(card).into_iter().map(|id| Place { known: 0, ..self.place(id) });
        places.next().filter(|first| places.all(|place| place == *first)).unwrap_or_default()
    }

    pub(super) fn fits(&mut self, card: Card, pattern: Symbol) -> Flow<bool> {
        self.pattern_of(pattern).map(|pattern| self.matches(&pattern, card))
    }
}

pub(super) fn declare(vocabulary: &mut Vocabulary<Native>) {
    vocabulary.members(
        "Card",
        natives! { host;
            /// Its key, such as `fire__slash`.
            "key: CardName" => |game, card: Card| game.load_text(game.kind(card).key)?;
            /// Whether it has this key, or counts as a card that has.
            "is(name: CardName): boolean" => |game, card: Card, name: Symbol| {
                let (kind, name) = (game.kind(card), game.store_text(name)?);
                kind.true_name == name || kind.key == name
            };
            /// Its `Suit`.
            "suit: number" => |game, card: Card| game.get(card.suit());
            /// Its `Color`.
            "color: number" => |game, card: Card| game.get(card.color());
            /// Its number, or 0.
            "number: number" => |game, card: Card| game.get(card.number());
            /// Its `CardType`.
            "type: number" => |game, card: Card| game.kind(card).card_type;
            /// Its `Subtype`.
            "subtype: number" => |game, card: Card| game.kind(card).subtype;
            /// The `Area` that it is in.
            "area: number" => |game, card: Card| game.place_of(card).area;
            /// The player who has it, if one does.
            "owner: Player" => |game, card: Card| game.place_of(card).owner;
            /// Whether a skill has made it.
            "isVirtual(): boolean" => |game, card: Card| game.get(card.id()) == 0;
            /// The real cards that it is or stands for.
            "parts: Card[]" => |game, card: Card| game.card_array(&game.ids_of(card))?;
            /// How many there are.
            "parts.length: number" => |game, card: Card| game.ids_of(card).len();
            /// Whether it fits a card pattern.
            "matches(pattern: string): boolean" => |game, card: Card, pattern: Symbol| {
                let pattern = game.store_text(pattern)?;
                game.fits(card, pattern)?
            };
        },
    );
}
