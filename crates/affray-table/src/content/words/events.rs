//! The members of the data of timings.

use affray_core::{Flow, Symbol};
use affray_gts::{Host, Value, Vocabulary, natives};

use super::values::Amount;
use super::{Native, PIERCING, host};
use crate::data::{
    Aim, Card, Change, Damage, Draw, Dying, Effect, HpChange, Judge, List, NIL, Player, Request, SkillEffect, Stage,
    Turn, Use, as_skill, is_set,
};
use crate::{Area, Game, Ids, Reason, Topic, symbol};

impl Game<'_> {
    fn remembered(&mut self, extra: Value, name: Symbol) -> Flow<Value> {
        let name = self.store_text(name)?;
        self.card_array(&self.ids_in(self.lookup(extra, name)))
    }

    /// Whether a card with this name and no suit would answer a request.
    fn is_wanted(&mut self, request: Request, name: Symbol) -> Flow<bool> {
        let (name, pattern) = (self.store_text(name)?, self.pattern_of(self.get(request.pattern()))?);
        if !self.rules.catalog().find_kind(name).is_some_and(|kind| pattern.may_match_kind(kind)) {
            return Ok(false);
        }
        let (card, player) = (self.virtual_card_named(name)?, self.need(request.who(), "the player to ask")?);
        let is_barred =
            self.kind(card).is_passive && is_set(self.lookup(self.get(request.terms()), symbol::NOT_PASSIVE));
        let prohibition = if self.get(request.is_response()) { Topic::ProhibitResponse } else { Topic::ProhibitUse };
        self.charge()?;
        Ok(!is_barred && self.matches(&pattern, card) && !self.prohibits(prohibition, player, card)?)
    }
}

pub(super) fn declare(vocabulary: &mut Vocabulary<Native>) {
    health(vocabulary);
    course(vocabulary);
    uses(vocabulary);
    effects(vocabulary);
    others(vocabulary);
}

fn health(vocabulary: &mut Vocabulary<Native>) {
    vocabulary.members("Damage", natives! { host;
        /// The player who deals it, if one does.
        "source: Player" => |game, damage: Damage| game.get(damage.from());
        /// The player who takes it.
        "target: Player" => |game, damage: Damage| game.get(damage.to());
        /// Its figure so far.
        "value: number" => |game, damage: Damage| game.get(damage.amount());
        /// Its `DamageType`.
        "type: number" => |game, damage: Damage| {
            if is_set(game.lookup(damage, symbol::PIERCING)) { PIERCING } else { game.get(damage.nature()).0 }
        };
        /// The card that deals it, if one does.
        "card: Card" => |game, damage: Damage| game.get(damage.card());
        /// Whether a card or a skill deals it, and not a status or a chain.
        "isAttack(): boolean" => |game, damage: Damage| game.is_attack(damage);
        /// Whether the user of its card deals it, as that card's effect.
        "isByUser(): boolean" => |game, damage: Damage| game.get(damage.by_user());
        /// Changes its type.
        "changeDamageType(type: number)" => |game, damage: Damage, kind: Value| game.set_damage_type(damage, kind)?;
        /// Adds to it.
        "increaseDamage(amount: number)" => |game, damage: Damage, amount: Amount| game.add(damage.amount(), amount.0);
        /// Takes from it. Below 1 it is prevented.
        "decreaseDamage(amount: number)" => |game, damage: Damage, amount: Amount| game.add(damage.amount(), -amount.0);
        /// Prevents it.
        "prevent()" => |game, damage: Damage| game.set(damage.prevented(), true);
    });
    vocabulary.members(
        "HpChange",
        natives! { host;
            /// The player whose hit points change.
            "target: Player" => |game, change: HpChange| game.get(change.who());
            /// The player who heals, if one does.
            "source: Player" => |game, change: HpChange| game.get(change.healer());
            /// By how much.
            "value: number" => |game, change: HpChange| game.get(change.amount());
            /// The card that heals, if one does.
            "card: Card" => |game, change: HpChange| game.get(change.card());
            /// Adds to its figure.
            "add(amount: number)" => |game, change: HpChange, amount: Amount| game.add(change.amount(), amount.0);
            /// Prevents it.
            "prevent()" => |game, change: HpChange| game.set(change.prevented(), true);
        },
    );
    vocabulary.members(
        "Dying",
        natives! { host;
            /// The player who is dying or dead.
            "target: Player" => |game, dying: Dying| game.get(dying.who());
            /// The source of the damage that led to it, if there is one.
            "source: Player" => |game, dying: Dying| game.get(dying.killer());
            /// That damage.
            "damage: Damage" => |game, dying: Dying| game.get(dying.damage());
        },
    );
}

fn course(vocabulary: &mut Vocabulary<Native>) {
    vocabulary.members(
        "Turn",
        natives! { host;
            /// Whose it is.
            "target: Player" => |game, turn: Turn| game.get(turn.who());
            /// Has it end once the present phase has.
            "end()" => |game, turn: Turn| game.set(turn.ended(), true);
        },
    );
    vocabulary.members(
        "Stage",
        natives! { host;
            /// Whose it is.
            "target: Player" => |game, stage: Stage| game.get(stage.who());
            /// Its `Phase`.
            "phase: number" => |game, stage: Stage| game.get(stage.phase());
            /// How many cards a draw phase draws.
            "count: number" => |game, stage: Stage| game.get(stage.count());
            /// Adds to that.
            "add(amount: number)" => |game, stage: Stage, amount: Amount| game.add(stage.count(), amount.0);
            /// Whether it is skipped, or has been ended.
            "isOver(): boolean" => |game, stage: Stage| game.get(stage.skipped()) || game.get(stage.ended());
            /// Skips it, in `phaseChanging`.
            "skip()" => |game, stage: Stage| game.set(stage.skipped(), true);
            /// Leaves out the rest of it, once it has started.
            "end()" => |game, stage: Stage| game.set(stage.ended(), true);
        },
    );
    vocabulary.members(
        "Draw",
        natives! { host;
            /// Who draws.
            "target: Player" => |game, draw: Draw| game.get(draw.who());
            /// How many cards.
            "count: number" => |game, draw: Draw| game.get(draw.count());
            /// Adds to that.
            "add(amount: number)" => |game, draw: Draw, amount: Amount| game.add(draw.count(), amount.0);
        },
    );
    vocabulary.members(
        "Judge",
        natives! { host;
            /// Who judges.
            "target: Player" => |game, judge: Judge| game.get(judge.who());
            /// The card that counts.
            "card: Card" => |game, judge: Judge| game.get(judge.card());
            /// The key of the skill or the card that asks for it.
            "reason: string" => |game, judge: Judge| game.text_in(judge.reason())?;
            /// Whether its card fits its pattern.
            "matches(): boolean" => |game, judge: Judge| {
                let pattern = game.get(judge.pattern()).as_text().unwrap_or(symbol::ANY_CARD);
                game.get(judge.card()).map_or(Ok(false), |card| game.fits(card, pattern))?
            };
            /// Has `:player` play another card in place of its own.
            "replace(card: Card)" => |game, judge: Judge, card: Card| {
                game.charge()?;
                game.retrial(judge, card, game.own_player()?, Reason::RESPONSE, game.own_key(), false)?
            };
        },
    );
}

fn uses(vocabulary: &mut Vocabulary<Native>) {
    vocabulary.members("Use", natives! { host;
        /// The card's user.
        "source: Player" => |game, usage: Use| game.get(usage.from());
        /// Its targets.
        "targets: Player[]" => |game, usage: Use| game.player_array(game.get(usage.targets()))?;
        /// The card.
        "card: Card" => |game, usage: Use| game.get(usage.card());
        /// Whether it is to save a dying player.
        "isRescue(): boolean" => |game, usage: Use| is_set(game.lookup(game.get(usage.extra()), symbol::RESCUE));
        /// Has another card used in its place.
        "changeCard(card: Card)" => |game, usage: Use, card: Card| game.set(usage.card(), card);
        /// Adds to the damage that the card deals to each target.
        "increaseDamage(amount: number)" => |game, usage: Use, amount: Amount| game.add(usage.extra_damage(), amount.0);
        /// Leaves it out of the count of uses.
        "waiveCount()" => |game, usage: Use| game.set(usage.is_extra(), true);
        /// Forbids cards with this key to be used against it.
        "bar(name: CardName)" => |game, usage: Use, name: Symbol| {
            let name = game.store_text(name)?;
            game.push_in(usage.barred_names(), name)?
        };
        /// Keeps some cards under a name, for as long as it lasts.
        "remember(name: string, cards: Cards)" => |game, usage: Use, name: Symbol, cards: Value| {
            let (name, ids, extra) = (game.store_text(name)?, game.given_ids(cards)?, game.extra_of(usage.extra()));
            let (list, kept) = (game.list(ids), game.pairs(extra).len());
            game.heap().spend(kept + 4)?;
            game.assign(extra, name, list)?
        };
        /// The cards that it keeps under a name.
        "remembered(name: string): Card[]" => |game, usage: Use, name: Symbol| game.remembered(game.get(usage.extra()), name)?;
    });
    vocabulary.members(
        "Aim",
        natives! { host;
            /// The card's user.
            "source: Player" => |game, aim: Aim| game.get(aim.from());
            /// The target that is being named.
            "target: Player" => |game, aim: Aim| game.get(aim.to());
            /// The card.
            "card: Card" => |game, aim: Aim| game.get(aim.card());
            /// The whole use.
            "use: Use" => |game, aim: Aim| game.get(aim.usage());
            /// Whether this target has been cancelled.
            "isCancelled(): boolean" => |game, aim: Aim| game.get(aim.cancelled());
            /// Cancels this target.
            "cancel()" => |game, aim: Aim| game.cancel_target(aim, game.need(aim.to(), "the target")?)?;
            /// Adds a target.
            "addTarget(target: Player)" => |game, aim: Aim, target: Player| {
                let named = game.get(aim.usage()).map_or(0, |usage| game.items_in(usage.targets()).len());
                game.heap().spend(named)?;
                game.add_target(aim, target)?
            };
            /// The card has no effect on this target.
            "nullify()" => |game, aim: Aim| game.set(aim.nullified(), true);
            /// Nothing can be used or played against the card's effect on this target.
            "forbidAnswers()" => |game, aim: Aim| game.set(aim.unanswerable(), true);
            /// A player needs this many cards to answer the effect on this target.
            "needAnswers(player: Player, count: number)" => |game, aim: Aim, player: Player, count: u8| {
                let needed = game.list_in(aim.answers_needed());
                game.assign(needed, player, count)?
            };
            /// Adds to the damage that the card deals to this target.
            "increaseDamage(amount: number)" => |game, aim: Aim, amount: Amount| game.add(aim.extra_damage(), amount.0);
            /// The target's armour is void until the card has had its effect there.
            "voidArmor()" => |game, aim: Aim| game.heap().spend(1000).and_then(|()| game.void_armor(aim))?;
        },
    );
}

fn effects(vocabulary: &mut Vocabulary<Native>) {
    vocabulary.members("Effect", natives! { host;
        /// The card's user. A delayed trick has none.
        "source: Player" => |game, effect: Effect| game.get(effect.from());
        /// The player that it takes effect on.
        "target: Player" => |game, effect: Effect| game.get(effect.to());
        /// The player who was picked to go with that one.
        "companion: Player" => |game, effect: Effect| game.players_in(game.get(effect.sub_targets())).first().copied();
        /// The card.
        "card: Card" => |game, effect: Effect| game.get(effect.card());
        /// The whole use. A delayed trick has none.
        "use: Use" => |game, effect: Effect| game.get(effect.usage());
        /// The effect that the card is used against.
        "answers: Effect" => |game, effect: Effect| game.get(effect.answers());
        /// How many cards a player needs to answer it.
        "answersNeeded(player: Player): number" => |game, effect: Effect, player: Player| game.answers_needed(effect, player);
        /// Whether a Jink or a Nullification stands against it.
        "isCancelled(): boolean" => |game, effect: Effect| game.get(effect.is_cancelled());
        /// Cancels it, as a Jink or a Nullification does.
        "cancel()" => |game, effect: Effect| game.set(effect.is_cancelled(), true);
        /// Has it go ahead though it was cancelled.
        "restore()" => |game, effect: Effect| game.set(effect.is_cancelled(), false);
        /// It does nothing, though nothing cancels it.
        "nullify()" => |game, effect: Effect| game.set(effect.nullified(), true);
    });
    vocabulary.members(
        "Request",
        natives! { host;
            /// The player who is asked.
            "target: Player" => |game, request: Request| game.get(request.who());
            /// Whether it is still open, and a card with this name and no suit would do.
            "wants(name: CardName): boolean" => |game, request: Request, name: Symbol| {
                game.get(request.result()) == NIL && game.is_wanted(request, name)?
            };
            /// Answers it with a card, so that the player is not asked.
            "supply(card: Card)" => |game, request: Request, card: Card| {
                let player = game.charge().and_then(|()| game.need(request.who(), "the player to ask"))?;
                let usage = game.new_use(player, card, &[]);
                game.set(request.result(), usage)
            };
        },
    );
}

fn others(vocabulary: &mut Vocabulary<Native>) {
    vocabulary.members(
        "Moves",
        natives! { host;
            /// The cards that leave one of a player's areas.
            "lost(player: Player, area: number): Card[]" => |game, moves: List, player: Player, area: Area| {
                let lost = game.moved_cards(moves.into()).filter(|(each, moved)| {
                    game.get(each.from()) == Some(player) && game.get(moved.area()) == area
                });
                let ids: Ids = lost.map(|(_, moved)| game.get(moved.id())).collect();
                game.card_array(&ids)?
            };
            /// The cards that enter one of a player's areas.
            "gained(player: Player, area: number): Card[]" => |game, moves: List, player: Player, area: Area| {
                let gained = game.moved_cards(moves.into()).filter(|(each, _)| {
                    game.get(each.to()) == Some(player) && game.get(each.area()) == area
                });
                let ids: Ids = gained.map(|(_, moved)| game.get(moved.id())).collect();
                game.card_array(&ids)?
            };
        },
    );
    vocabulary.members(
        "Change",
        natives! { host;
            /// The player who turns over, is chained or freed, or shows cards.
            "target: Player" => |game, change: Change| game.get(change.who());
            /// The cards that are shown.
            "cards: Card[]" => |game, change: Change| game.cards_in(&[change.cards()])?;
            /// Prevents it.
            "prevent()" => |game, change: Change| game.set(change.prevented(), true);
        },
    );
    vocabulary.members(
        "SkillEvent",
        natives! { host;
            /// The player who uses, gains or loses the skill.
            "target: Player" => |game, event: SkillEffect| game.get(event.who());
            /// The skill's key.
            "skill: string" => |game, event: SkillEffect| {
                as_skill(game.get(event.skill())).map(|skill| game.load_text(game.rules.skill(skill).key)).transpose()?
            };
            /// Prevents its effect.
            "prevent()" => |game, event: SkillEffect| game.set(event.prevented(), true);
        },
    );
}
