//! What an action costs once handlers have had their say, and whether the player can pay it.
//!
//! Most handlers of prices are spent, on the other side or picky. So those that could fire are found once for a
//! decision, and the passes only run from the first in which one of them does.

use affray_core::effects::{Effects, Listener, Reach, has_uses};
use affray_core::{Flow, Seat, Topics};
use affray_gts::entity::ListenTo;

use super::listeners::Raised;
use super::{Data, EventId, Game, Traits};
use crate::choice::{Action, ActionKind};
use crate::dice::Dice;
use crate::rules::About;
use crate::state::{Character, Zone};
use crate::topic;
use crate::words::class;

/// The five passes that price an action.
#[inline(always)]
fn passes(kind: ActionKind) -> [Topics; 5] {
    let (is_card, is_switch) = (matches!(kind, ActionKind::Card(_)), matches!(kind, ActionKind::Switch(_)));
    let by_character = if let ActionKind::Skill(user, _) = kind { Some(Character::of(user).is_some()) } else { None };
    let is_skill = by_character == Some(true);
    [
        topic::ADD_DICE | topic::VOID_DICE_SKILL.when(is_skill),
        topic::ELEMENT_DICE | topic::ELEMENT_DICE_SKILL.when(is_skill),
        topic::OMNI_DICE
            | topic::OMNI_DICE_SKILL.when(is_skill)
            | topic::OMNI_DICE_TECHNIQUE.when(by_character == Some(false))
            | topic::OMNI_DICE_SWITCH.when(is_switch)
            | topic::OMNI_DICE_CARD.when(is_card),
        topic::ALL_DICE_CARD.when(is_card),
        topic::FAST_SWITCH.when(is_switch),
    ]
}

#[inline(always)]
fn all_passes(kind: ActionKind) -> Topics {
    let [first, second, third, fourth, fifth] = passes(kind);
    first | second | third | fourth | fifth
}

/// The topics of every pass of every action.
const PRICES: Topics = Topics(2 * topic::FAST_SWITCH.0 - topic::ADD_DICE.0);

/// A trigger that may change a price in the present decision.
#[derive(Clone, Copy)]
pub(super) struct Pricer {
    listener: Listener,
    trigger: usize,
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
        let topics = all_passes(kind);
        self.is_heard_by_entities(topics) && self.has_pricer(seat, topics, self.traits(kind))
    }

    #[inline]
    fn has_pricer(&mut self, seat: Seat, topics: Topics, traits: Traits) -> bool {
        self.priced.unwrap_or_else(|| self.find_pricers(seat)).covers(topics, traits)
            && self.step.scratch.pricers.iter().any(|pricer| pricer.listens.covers(topics, traits))
    }

    #[inline(never)]
    fn find_pricers(&mut self, seat: Seat) -> Priced {
        let (base, active) = (self.listeners().len(), self.active(seat).entity());
        let mut all = Priced { topics: Topics::NONE, needs: Traits::NONE };
        self.gather(Raised { id: EventId(0), is_inline: false }, PRICES, Reach::Awake);
        self.step.scratch.pricers.clear();
        for index in base..self.listeners().len() {
            let listener = self.listeners()[index];
            let place = self.place(listener.entity);
            for (position, trigger) in self.rules.definition(listener.def).triggers.iter().enumerate() {
                let hook = &trigger.hook;
                let may_concern = || match (hook.listen_to, hook.about, place.zone) {
                    (ListenTo::All, ..) => true,
                    (ListenTo::SameArea, About::Subject, Zone::Characters) => place.holder == active,
                    _ => place.seat == seat,
                };
                if trigger.topics.meets(PRICES)
                    && may_concern()
                    && self.is_able(hook, place)
                    && has_uses(self.field(), listener.entity, &trigger.usages)
                {
                    let listens = Priced { topics: trigger.topics, needs: hook.needs };
                    all = Priced { topics: all.topics | listens.topics, needs: all.needs | listens.needs };
                    self.step.scratch.pricers.push(Pricer { listener, trigger: position, listens });
                }
            }
        }
        self.listeners().truncate(base);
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
                    let Pricer { listener, trigger, listens } = self.step.scratch.pricers[index];
                    listens.topics.meets(pass) && {
                        let trigger = &self.rules.definition(listener.def).triggers[trigger];
                        self.holds(listener.entity, trigger, raised).unwrap_or(true)
                    }
                })
        })
    }

    fn run_passes(&mut self, id: EventId, passes: &[Topics]) -> Flow {
        for &topics in passes {
            // A trial cannot ask anybody or end the game, and goes on with the next pass.
            if self.is_heard(topics)
                && let Err(mut stop) = self.offer(id, topics, false)
                && (!self.is_trial || stop.fault_mut().is_some())
            {
                return Err(stop);
            }
        }
        Ok(())
    }
}
