//! The shortcuts for hands, piles and choices among cards.

use affray_core::{DefId, Flow, Symbol, fail};
use affray_gts::{ClassId, FromValue, Host, Value, Vocabulary, call, natives};

use super::{Native, class, count, host};
use crate::choice::{MAX_TARGETS, TargetList};
use crate::game::{Aim, Entities, Game, Placement, Request, Selection};
use crate::rules::Space;
use crate::state::Zone;
use crate::{setup, symbol};

impl Game<'_, '_> {
    fn placement(&self, name: Symbol) -> Flow<Placement> {
        let name = self.memory().symbols.text(name);
        let numbered = |prefix| name.strip_prefix(prefix).and_then(|number: &str| number.parse().ok());
        Ok(match (name, numbered("topRange"), numbered("topIndex")) {
            ("top", ..) => Placement::At(0),
            ("bottom", ..) => Placement::Bottom,
            ("random", ..) => Placement::Random,
            ("spaceAround", ..) => Placement::Spaced,
            (_, Some(range), _) => Placement::Within(range),
            (_, _, Some(index)) => Placement::At(index),
            _ => return fail(format!("there is no place in a pile `{name}`")),
        })
    }

    fn aim_value(&mut self, aim: Value) -> Flow<Aim> {
        Ok(match aim.as_text() {
            Some(symbol::FIRST) => Aim::First,
            Some(symbol::RANDOM) => Aim::Random,
            Some(_) => Aim::None,
            None if aim.is_nullish() => Aim::None,
            None => match self.entities(aim)? {
                targets if targets.len() > MAX_TARGETS => {
                    return fail(format!("there can be at most {MAX_TARGETS} targets"));
                }
                targets => Aim::These(targets.into_iter().fold(TargetList::default(), TargetList::and)),
            },
        })
    }

    fn request_selection(&mut self, offers: Value, selection: Selection) -> Flow {
        let id = |offer: &Value| {
            let def = if offer.is(class::DEFINITION) {
                DefId(offer.payload() as u16)
            } else {
                self.lookup(Space::Entity, offer.get()?)?
            };
            Ok(self.rules.definition(def).id)
        };
        let ids = self.memory().items(offers)?.iter().map(id).collect::<Flow<Vec<_>>>()?;
        let ids = self.heap().list(ids)?;
        self.request(Request::Select(ids, selection))
    }

    fn draw_cards(&mut self, args: Value) -> Flow {
        let args = self.memory().slots(args);
        let Some(wanted) = args.first().and_then(|first| first.as_number()).map(count) else {
            let cards = args.iter().map(|&card| self.entity(card)).collect::<Flow<Entities>>()?;
            return cards.into_iter().try_for_each(|card| {
                self.expect_card(card, Zone::Pile.bit())?;
                self.take_into_hand(card, self.place(card).seat, symbol::DRAW)
            });
        };
        let options = args.get(1).copied().unwrap_or_default();
        let seat = self.seat(self.option(options, symbol::WHO))?;
        let id = |key| Option::<u32>::from_value(self.option(options, key));
        match (
            id(symbol::WITH_DEFINITION)?,
            self.option(options, symbol::WITH_TAG).get()?,
            id(symbol::WITH_ATTACHMENT)?,
        ) {
            (Some(id), ..) => self.draw_matching(seat, wanted, |game, card| game.definition_of(card).id == id),
            (_, Some(tag), _) => self.draw_matching(seat, wanted, |game, card| game.definition_of(card).tags.has(tag)),
            (_, _, Some(id)) => self.draw_matching(seat, wanted, |game, card| game.with_id(card, id).is_some()),
            _ => self.draw(seat, wanted),
        }
    }

    fn dearest(&mut self, wanted: usize, options: Value) -> Flow<Value> {
        let (seat, filter) = (self.seat(self.option(options, symbol::WHO))?, self.option(options, symbol::FILTER));
        let mut cards = Entities::new();
        for card in self.cards(Zone::Hand, seat) {
            cards.extend(
                (filter.is_nullish() || call(self, filter, &[class::entity(card)])?.is_truthy()).then_some(card),
            );
        }
        let cards = self.by_cost(cards)?;
        self.entity_list(cards.into_iter().take(wanted).map(|(_, card)| card))
    }

    fn discoverable(&mut self, filter: Value) -> Flow<Value> {
        let rules = self.rules;
        self.heap().spend(rules.discoverable.len())?;
        let found = match filter.as_text() {
            Some(word) => rules.discoverable_by.get(&word).map_or(&[][..], Vec::as_slice),
            None if filter.is(ClassId::CLOSURE) => return self.passing(&rules.discoverable, filter),
            None => &rules.discoverable,
        };
        self.heap().list(found.iter().copied().map(class::definition))
    }

    fn change_costs(&mut self, cards: Value, layers: Option<f64>, is_increase: bool) -> Flow {
        self.entities(cards)?
            .into_iter()
            .try_for_each(|card| self.change_cost(card, layers.unwrap_or(1.0), is_increase))
    }
}

pub(super) fn declare(vocabulary: &mut Vocabulary<Native>) {
    vocabulary
        .alias("DrawOptions", "{who?: Who, withTag?: Tag, withDefinition?: CardId, withAttachment?: AttachmentId}");
    vocabulary.alias("HandOptions", "{who?: Who, filter?: (Entity) => any}");
    vocabulary.predeclare(affray_gts::entity::TAG, ["eventCard", "support", "equipment"]);
    vocabulary.members("Context", natives! { host;
        /// Draws a number of cards from the top, or random ones that fit the options, or else these very cards.
        "drawCards(...what: (number | Entity | DrawOptions)[])" => |game, what: Value| game.draw_cards(what)?;
        /// Makes a card in a hand, unless that is full.
        "createHandCard(id: CardId, who?: Who): Entity" => |game, id: u32, who: Value| {
            game.create_hand_card(id, game.seat(who)?)?.map(class::entity)
        };
        /// Makes cards in a pile.
        "createPileCards(id: CardId, count: number, place: Placement, who?: Who)" =>
        |game, id: u32, wanted: f64, place: Symbol, who: Value| {
            game.create_pile_cards(id, game.seat(who)?, count(wanted), game.placement(place)?)?
        };
        /// Puts cards back in a pile.
        "undrawCards(cards: Entity[], place: Placement, who?: Who)" => |game, cards: Value, place: Symbol, who: Value| {
            let cards = game.entities(cards)?;
            game.undraw(&cards, game.seat(who)?, game.placement(place)?)?
        };
        /// Takes a card from the other hand.
        "stealHandCard(card: Entity)" => |game, card: Value| {
            let card = game.entity(card)?;
            game.expect_card(card, Zone::Hand.bit())?;
            game.take_into_hand(card, game.my_seat(), symbol::STEAL)?
        };
        /// The players exchange their hands.
        "swapPlayerHandCards()" => |game| game.swap_hands(game.my_seat())?;
        /// Discards cards from hands or piles.
        "discard(...cards: Entity[])" => |game, cards: Value| {
            let given = game.memory().slots(cards).iter().filter(|card| card.is_truthy());
            let cards = given.map(|&card| game.entity(card)).collect::<Flow<Entities>>()?;
            cards.into_iter().try_for_each(|card| game.discard(card))?
        };
        /// Discards your dearest cards, at random among equals, and gives them.
        "discardMaxCostHands(count: number, options?: {allowPreview?: boolean}): Entity[]" => |game, wanted: f64| {
            let mut discarded = Entities::new();
            for _ in 0..count(wanted) {
                let hand = game.by_cost(game.cards(Zone::Hand, game.my_seat()))?;
                let Some(dearest) = hand.chunk_by(|left, right| left.0 == right.0).next() else { break };
                let (_, card) = dearest[game.draw_below(dearest.len())];
                game.discard(card)?;
                discarded.push(card);
            }
            game.entity_list(discarded)?
        };
        /// The dearest cards of a hand.
        "maxCostHands(count: number, options?: HandOptions): Entity[]" => |game, wanted: f64, options: Value| {
            game.dearest(count(wanted), options)?
        };
        /// A hand, the dearest first.
        "costSortedHands(options?: HandOptions): Entity[]" => |game, options: Value| game.dearest(usize::MAX, options)?;
        /// Whether a player's first pile had a copy of a card.
        "isInInitialPile(card: Entity, who?: Who): boolean" => |game, card: Value, who: Value| {
            let def = game.def_of(card)?;
            setup::first_cards(game.field(), game.seat(who)?).any(|first| first == def)
        };
        /// The definitions that can be discovered: those of a type or with a tag, or those that pass a test.
        "allCardDefinitions(filter?: Tag | ((Definition) => any)): Definition[]" => |game, filter: Value| {
            game.discoverable(filter)?
        };
        /// Attaches something to a card.
        "attach(id: AttachmentId, card: Entity, options?: CreateOptions)" =>
        |game, id: u32, card: Value, options: Value| {
            game.attach(id, game.entity(card)?, &game.creation(options)?)?
        };
        /// Makes cards dearer, by 1 unless told.
        "attachCostIncrease(cards: Target, amount?: number)" => |game, cards: Value, layers: Option<f64>| {
            game.change_costs(cards, layers, true)?
        };
        /// Makes cards cheaper, by 1 unless told.
        "attachCostReduction(cards: Target, amount?: number)" => |game, cards: Value, layers: Option<f64>| {
            game.change_costs(cards, layers, false)?
        };
        /// The player may exchange cards once this handler has ended.
        "switchCards()" => |game| game.request(Request::Mulligan)?;
        /// A card in hand is played for free once this handler has ended.
        "playCard(card: Entity, targets?: Aim)" => |game, card: Value, aim: Value| {
            let (card, aim) = (game.entity(card)?, game.aim_value(aim)?);
            game.expect_card(card, Zone::Hand.bit())?;
            game.request(Request::PlayCard(card, aim))?
        };
        /// The player picks one of these cards for the hand.
        "selectAndCreateHandCard(cards: (CardId | Definition)[])" => |game, cards: Value| {
            game.request_selection(cards, Selection::HandCard)?
        };
        /// The player picks one of these summons.
        "selectAndSummon(summons: (SummonId | Definition)[])" => |game, summons: Value| {
            game.request_selection(summons, Selection::Summon)?
        };
        /// The player picks one of these cards, which is played for free.
        "selectAndPlay(cards: (CardId | Definition)[], targets?: Aim)" => |game, cards: Value, aim: Value| {
            let aim = game.aim_value(aim)?;
            game.request_selection(cards, Selection::Play(aim))?
        };
    });
}
