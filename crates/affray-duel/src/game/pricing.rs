//! What an action costs once handlers have had their say, and whether the player can pay it.
//!
//! Most handlers of prices are spent, on the other side or picky. So those that could fire are found once for a
//! decision, and the passes only run from the first in which one of them does.

use affray_core::effects::{Effects, has_uses};
use affray_core::{Flow, Seat, Topics};

use super::listeners::Raised;
use super::roster::{Involved, Turn};
use super::{Data, EventId, Game, Traits};
use crate::choice::{Action, ActionKind};
use crate::dice::Dice;

use crate::state::{Character, Place};
use crate::topic;
use crate::words::class;

/// The five passes that price an action.
const PASSES: [Topics; 5] = [
    topic::any(&[topic::ADD_DICE, topic::VOID_DICE_SKILL]),
    topic::any(&[topic::ELEMENT_DICE, topic::ELEMENT_DICE_SKILL]),
    topic::any(&[
        topic::OMNI_DICE,
        topic::OMNI_DICE_SKILL,
        topic::OMNI_DICE_TECHNIQUE,
        topic::OMNI_DICE_SWITCH,
        topic::OMNI_DICE_CARD,
    ]),
    topic::ALL_DICE_CARD,
    topic::FAST_SWITCH,
];
const PRICES: Topics = topic::any(&PASSES);

/// The topics of the passes that apply to an action.
#[inline(always)]
fn price_topics(kind: ActionKind) -> Topics {
    topic::ADD_DICE
        | topic::ELEMENT_DICE
        | topic::OMNI_DICE
        | match kind {
            ActionKind::Skill(user, _) if Character::of(user).is_none() => topic::OMNI_DICE_TECHNIQUE,
            ActionKind::Skill(..) => topic::VOID_DICE_SKILL | topic::ELEMENT_DICE_SKILL | topic::OMNI_DICE_SKILL,
            ActionKind::Card(_) => topic::OMNI_DICE_CARD | topic::ALL_DICE_CARD,
            ActionKind::Switch(_) => topic::OMNI_DICE_SWITCH | topic::FAST_SWITCH,
            ActionKind::Tune(..) | ActionKind::End => Topics::NONE,
        }
}

#[inline]
fn passes(kind: ActionKind) -> [Topics; 5] {
    PASSES.map(|pass| Topics(pass.0 & price_topics(kind).0))
}

/// A trigger that may change a price in the present decision.
#[derive(Clone, Copy)]
pub(super) struct Pricer {
    turn: Turn,
    listens: Priced,
}

/// The actions that some pricers may fire on: those with one of the topics and one of the traits.
#[derive(Clone, Copy)]
pub(super) struct Priced {
    topics: Topics,
    needs: Traits,
}

impl Priced {
    #[inline]
    fn covers(self, topics: Topics, traits: Traits) -> bool {
        self.topics.meets(topics) && self.needs.meets(traits)
    }
}

/// What a player can pay with.
pub(super) struct Purse {
    dice: Dice,
    energy: i32,
    has_used_legend: bool,
}

impl Purse {
    #[inline(always)]
    pub fn pays(&self, action: &Action) -> bool {
        self.energy >= action.cost.energy().into()
            && !(self.has_used_legend && action.cost.is_legend())
            && action.spendable(self.dice).afford(&action.cost)
    }
}

impl Game<'_, '_> {
    #[inline]
    pub(super) fn purse(&self, seat: Seat) -> Purse {
        let side = self.side(seat);
        Purse { dice: side.dice, energy: self.stats(self.active(seat)).energy, has_used_legend: side.has_used_legend }
    }

    /// Whether a handler may change an action's price. It holds until the step's action is charged.
    #[inline(always)]
    pub(super) fn is_repriced(&mut self, seat: Seat, kind: ActionKind) -> bool {
        let topics = price_topics(kind);
        self.is_heard_by_entities(topics)
            && self.priced.unwrap_or_else(|| self.find_pricers(seat)).topics.meets(topics)
            && self.has_pricer(topics, kind)
    }

    #[inline(always)]
    fn has_pricer(&self, topics: Topics, kind: ActionKind) -> bool {
        let traits = self.traits(kind);
        self.priced.is_some_and(|all| all.needs.meets(traits))
            && self.step.scratch.pricers.iter().any(|pricer| pricer.listens.covers(topics, traits))
    }

    #[inline(never)]
    fn find_pricers(&mut self, seat: Seat) -> Priced {
        let (mut all, mut pricers) =
            (Priced { topics: Topics::NONE, needs: Traits::NONE }, std::mem::take(&mut self.step.scratch.pricers));
        pricers.clear();
        self.each_hearer(PRICES, Involved::in_actions(Place::on(self.active(seat))), |game, turn| {
            let trigger = turn.trigger(game.rules);
            if has_uses(game.field(), turn.entity, &trigger.usages)
                && game.is_able(&trigger.hook, game.place(turn.entity))
            {
                let listens = Priced { topics: trigger.topics, needs: trigger.hook.needs };
                all = Priced { topics: all.topics | listens.topics, needs: all.needs | listens.needs };
                pricers.push(Pricer { turn, listens });
            }
        });
        self.step.scratch.pricers = pricers;
        *self.priced.insert(all)
    }

    /// An action that [is repriced](Self::is_repriced), with the price that it would have.
    #[inline(never)]
    pub(super) fn quote(&mut self, seat: Seat, action: Action) -> Flow<Action> {
        self.is_pricing = true;
        let id = self.record_price(seat, action);
        if let Some(first) = self.first_firing_pass(id, action.kind) {
            self.trial(|game| game.run_passes(id, &passes(action.kind)[first..]))?;
        }
        self.is_pricing = false;
        let priced = if let Data::Action { action, .. } = self.event(id).data { action } else { action };
        self.step.scratch.events.truncate(id.0 as usize);
        Ok(priced)
    }

    /// Prices an action that [is repriced](Self::is_repriced) for real, so that handlers spend their uses.
    #[inline(never)]
    pub(super) fn charge(&mut self, seat: Seat, action: Action) -> Flow {
        let id = self.record_price(seat, action);
        self.first_firing_pass(id, action.kind)
            .map_or(Ok(()), |first| self.run_passes(id, &passes(action.kind)[first..]))
    }

    fn record_price(&mut self, seat: Seat, action: Action) -> EventId {
        let via = self.via_of(seat, action.kind);
        self.record(self.action_event(class::PRICE, Topics::NONE, seat, action, action.cost, via))
    }

    /// A condition that fails counts, so that the pass itself reports it.
    fn first_firing_pass(&mut self, id: EventId, kind: ActionKind) -> Option<usize> {
        let (priced, raised) = (self.priced?.topics, Raised { id, is_inline: false });
        passes(kind).into_iter().position(|pass| {
            pass.meets(priced)
                && (0..self.step.scratch.pricers.len()).any(|index| {
                    let Pricer { turn, listens } = self.step.scratch.pricers[index];
                    listens.topics.meets(pass)
                        && self.holds(turn.entity, turn.trigger(self.rules), raised).unwrap_or(true)
                })
        })
    }

    fn run_passes(&mut self, id: EventId, passes: &[Topics]) -> Flow {
        for &topics in passes {
            // A trial cannot ask anybody or end the game, and goes on with the next pass.
            if let Err(mut stop) = self.offer(id, topics, false)
                && (!self.is_trial || stop.fault_mut().is_some())
            {
                return Err(stop);
            }
        }
        Ok(())
    }
}
