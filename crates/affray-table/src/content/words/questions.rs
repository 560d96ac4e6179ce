//! The questions that code can put to a player.

use affray_core::{Flow, Symbol, fail};
use affray_gts::{Host, Value, Vocabulary, natives};

use super::{Native, host};
use crate::data::{Card, List, NIL, Player, Request, Use};
use crate::{Asking, Game, Topic, symbol};

impl Game<'_> {
    /// A question, and the fewest and most picks that it takes: one, unless the options say otherwise.
    fn picking(&mut self, options: Value) -> Flow<(Asking, usize, usize)> {
        self.charge()?;
        let min = self.option::<u16>(options, symbol::MIN)?.map_or(1, usize::from);
        let max = self.option::<f64>(options, symbol::MAX)?.map_or(min.max(1), |max| max as usize);
        if max < min {
            return fail("a choice's `max` is below its `min`");
        }
        let is_optional = self.option(options, symbol::OPTIONAL)?.unwrap_or(false);
        Ok((Asking { is_optional, ..Asking::by(self.own_key()) }, min, max))
    }

    fn pick_cards(&mut self, player: Player, mut ids: crate::Ids, options: Value) -> Flow<Value> {
        let (asking, min, max) = self.picking(options)?;
        if self.get(player.dead()) {
            ids.clear();
        } else if !ids.is_empty() {
            self.heap().spend(ids.len() * ids.len().min(max))?;
            ids = self.choose_cards(player, asking, &ids, min, max)?;
        }
        self.card_array(&ids)
    }

    fn request_card(&mut self, player: Player, name: Symbol, terms: Value) -> Flow<Request> {
        let name = self.charge().and_then(|()| self.store_text(name))?;
        Ok(self.new_request(player, name, name, terms, self.own_effect()))
    }

    fn request_use(&mut self, player: Player, name: Symbol, options: Value) -> Flow<Option<Use>> {
        let terms: List = self.create();
        if let Some(target) = self.option::<Player>(options, symbol::ONTO)? {
            let id = self.get(target.id());
            let ids = self.list([id]);
            self.assign(terms, symbol::MUST_TARGETS, ids)?;
            if self.option(options, symbol::ANY_DISTANCE)?.unwrap_or(false) {
                self.assign(terms, symbol::EXCLUSIVE_TARGETS, ids)?;
            }
        }
        let is_unbounded = self.option::<bool>(options, symbol::ANY_DISTANCE)?;
        self.assign(terms, symbol::BYPASS_DISTANCES, is_unbounded)?;
        let request = self.request_card(player, name, terms.into())?;
        let usage = if self.get(player.dead()) { None } else { self.ask_to_use(request, true)? };
        usage.into_iter().for_each(|usage| self.set(usage.is_extra(), true));
        Ok(usage)
    }

    fn request_response(&mut self, player: Player, name: Symbol, options: Value) -> Flow<Option<Card>> {
        let (request, is_kept) = (self.request_card(player, name, NIL)?, self.option(options, symbol::KEEP)?);
        let usage = if self.get(player.dead()) { None } else { self.ask_to_respond(request, true)? };
        let Some(usage) = usage else { return Ok(None) };
        self.set(usage.keeps_card(), is_kept.unwrap_or(false));
        self.respond(usage).map(|()| self.get(usage.card()))
    }
}

pub(super) fn declare(vocabulary: &mut Vocabulary<Native>) {
    vocabulary.alias("Picks", "{min?: number, max?: number, optional?: boolean}");
    vocabulary.members("Player", natives! { host;
        /// Answers yes or no.
        "confirm(): boolean" => |game, player: Player| !game.get(player.dead()) && game.confirm(player, Asking::by(game.own_key()))?;
        /// Picks one of some words or numbers.
        "chooseOption(options: T[]): T" => |game, player: Player, options: Value| {
            let stored = game.store_value(options)?;
            let options = game.items(stored).to_vec();
            if !options.iter().all(|option| option.as_text().is_some() || option.as_number().is_some()) {
                return fail("options must be words or numbers");
            }
            let picked = game.choose_options(player, Asking::by(game.own_key()), &options, 1, 1)?;
            game.load_value(picked.first().copied().unwrap_or(NIL))?
        };
        /// Picks from some players: one, unless told. With `optional` it may pick none at all.
        "choosePlayers(players: Player[], picks?: Picks): Player[]" => |game, player: Player, players: Value, picks: Value| {
            let (mut players, (asking, min, max)) = (game.given_players(players)?, game.picking(picks)?);
            game.heap().spend(players.len() * players.len().min(max))?;
            if !players.is_empty() {
                players = game.choose_players(player, asking, &players, min, max)?;
            }
            game.heap().list(players)?
        };
        /// Picks from some cards, like `choosePlayers`. Those that it cannot see are picked blind.
        "chooseCards(cards: Card[], picks?: Picks): Card[]" => |game, player: Player, cards: Value, picks: Value| {
            let ids = game.given_ids(cards)?;
            game.pick_cards(player, ids, picks)?
        };
        /// Picks from those of some cards that it may discard. They stay where they are.
        "chooseDiscards(cards: Card[], picks?: Picks): Card[]" => |game, player: Player, cards: Value, picks: Value| {
            let ids = game.given_ids(cards)?;
            let ids = game.drop_prohibited(Topic::ProhibitDiscard, player, ids)?;
            game.pick_cards(player, ids, picks)?
        };
        /// May offer a card to use, for `:use`. It must go `onto` a player if given; with `anyDistance`, to no other.
        "askToUse(name: CardName, terms?: {onto?: Player, anyDistance?: boolean}): Use" =>
            |game, player: Player, name: Symbol, terms: Value| game.request_use(player, name, terms)?;
        /// May play a card in response, which is the result. With `keep` that stays in the processing area.
        "askToRespond(name: CardName, options?: {keep?: boolean}): Card" =>
            |game, player: Player, name: Symbol, options: Value| game.request_response(player, name, options)?;
    });
}
