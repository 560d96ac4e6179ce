//! What players are asked, and how that reads outside the engine.

use affray_core::{Battle, EntityId, Seat};
use serde::Serialize;

use crate::Duel;
use crate::dice::{Cost, Dice, Die};
use crate::state::{Character, Place, State, Zone};

/// How many targets a skill or a card can have.
pub(crate) const MAX_TARGETS: usize = 4;

/// The sorts of question.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Which cards to put back and draw anew.
    #[default]
    Mulligan,
    /// Which dice to roll again.
    Reroll,
    /// Which character to make active.
    Active,
    /// Which of some definitions to take.
    Select,
    /// What to do with the turn.
    Action,
}

/// One option of a question. [`Duel::pending`] says what it means in terms of a [`View`](crate::View).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// A card in hand.
    Card(EntityId),
    /// A die.
    Die(Die),
    /// The character at a position.
    Character(u8),
    /// The definition with an id.
    Definition(u32),
    /// An action.
    Action(Action),
}

/// Something to do with a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action {
    /// What it is.
    pub kind: ActionKind,
    /// What it costs, after every discount.
    pub cost: Cost,
    /// Whether the turn stays with the player.
    pub is_fast: bool,
    pub(crate) targets: TargetList,
}

/// The sorts of action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActionKind {
    /// Uses the skill at an index among those of the active character or of its technique.
    Skill(EntityId, u8),
    /// Plays a card.
    Card(EntityId),
    /// Discards a card to turn a die into a face.
    Tune(EntityId, Die),
    /// Makes the character at a position active.
    Switch(u8),
    /// Ends the player's round.
    End,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TargetList([u16; MAX_TARGETS]);

impl TargetList {
    /// These targets and one more, if there is room.
    #[inline]
    pub fn and(mut self, target: EntityId) -> Self {
        if let Some(slot) = self.0.iter_mut().find(|slot| **slot == 0) {
            *slot = target.0 as u16;
        }
        self
    }

    pub fn iter(self) -> impl Iterator<Item = EntityId> {
        self.0.into_iter().map_while(|id| EntityId(id.into()).some())
    }
}

/// The open question, as the protocol writes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Pending {
    /// Who decides.
    pub seat: Seat,
    /// What about.
    pub kind: Kind,
    /// The fewest picks.
    pub min: usize,
    /// The most picks.
    pub max: usize,
    /// What may be picked.
    pub options: Vec<Offer>,
}

/// One option, with the fields that apply to it. Positions count in the lists of a [`View`](crate::View).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Offer {
    /// The sort of action: `skill`, `card`, `tune`, `switch` or `end`.
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub action: Option<&'static str>,
    /// A position in the hand.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hand: Option<usize>,
    /// The id of a skill, a card or another definition.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<u32>,
    /// A position among the dice.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub die: Option<usize>,
    /// That die's face.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub face: Option<Die>,
    /// The face that tuning gives.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub into: Option<Die>,
    /// A position in the team.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub character: Option<u8>,
    /// A skill's or a card's targets.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub targets: Option<Vec<Position>>,
    /// An action's cost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<Cost>,
    /// Whether an action leaves the turn with the player.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fast: Option<bool>,
}

/// Where a target is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Position {
    /// Whose it is.
    pub seat: Seat,
    /// The name of its list in a [`View`](crate::View).
    pub zone: &'static str,
    /// The position of the character that it is on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub character: Option<u8>,
    /// Its position in that list.
    pub index: usize,
}

impl Position {
    pub(crate) fn of(State { board, field, .. }: &State, entity: EntityId) -> Self {
        let place = Place::of(field, entity);
        let zone =
            ["entities", "combatStatuses", "summons", "supports", "hand", "pile", "removed"][place.zone as usize];
        let character = place.character().map(|character| board.position(character));
        match (Character::of(entity), character) {
            (Some(_), Some(position)) => {
                Self { seat: place.seat, zone: "characters", character: None, index: position.into() }
            }
            _ => {
                let listed = if place.zone == Zone::Characters { entity } else { place.holder };
                Self { seat: place.seat, zone, character, index: field.position(listed) }
            }
        }
    }
}

impl Duel {
    /// A battle's open question.
    pub fn pending(battle: &Battle<Self>) -> Option<Pending> {
        let question = battle.question()?;
        let offer = |(index, choice)| battle.rules().offer(battle.state(), index, choice);
        let options = question.options.iter().enumerate().map(offer).collect();
        Some(Pending { seat: question.seat, kind: question.kind, min: question.min, max: question.max, options })
    }

    fn offer(&self, state: &State, index: usize, choice: &Choice) -> Offer {
        let definition = |entity| self.definition(state.field.def(entity));
        let plain = Offer::default;
        let held = |card| Offer { hand: Some(state.field.position(card)), id: Some(definition(card).id), ..plain() };
        let action = match *choice {
            Choice::Card(card) => return held(card),
            Choice::Die(face) => return Offer { die: Some(index), face: Some(face), ..plain() },
            Choice::Character(position) => return Offer { character: Some(position), ..plain() },
            Choice::Definition(id) => return Offer { id: Some(id), ..plain() },
            Choice::Action(action) => action,
        };
        let targets = Some(action.targets.iter().map(|target| Position::of(state, target)).collect());
        let (name, offer) = match action.kind {
            ActionKind::Skill(user, index) => {
                let id = definition(user).details.skills[usize::from(index)].source.id;
                ("skill", Offer { id: Some(id as u32), targets, ..plain() })
            }
            ActionKind::Card(card) => ("card", Offer { targets, ..held(card) }),
            ActionKind::Tune(card, into) => ("tune", Offer { into: Some(into), ..held(card) }),
            ActionKind::Switch(position) => ("switch", Offer { character: Some(position), ..plain() }),
            ActionKind::End => ("end", plain()),
        };
        Offer { action: Some(name), cost: Some(action.cost), fast: Some(action.is_fast), ..offer }
    }
}

impl Action {
    /// Those of some dice that can go towards this action.
    #[inline]
    pub(crate) fn spendable(&self, mut dice: Dice) -> Dice {
        if let ActionKind::Tune(_, into) = self.kind {
            dice.take(into, u8::MAX);
            dice.take(Die::Omni, u8::MAX);
        }
        dice
    }
}

pub(crate) fn check_payment(state: &State, choice: Option<&Choice>, payment: &Dice) -> Result<(), String> {
    let Some(Choice::Action(action)) = choice else {
        return if payment.total() == 0 { Ok(()) } else { Err("only an action is paid for".into()) };
    };
    if state.board.side(state.board.turn).dice.without(payment).is_none() {
        return Err("the player does not hold those dice".into());
    }
    if action.spendable(*payment) != *payment {
        return Err("tuning cannot be paid with omni, or with the face that it gives".into());
    }
    if payment.total() != action.cost.dice() || !payment.afford(&action.cost) {
        let parts = (0..=Cost::ALIGNED).filter(|&kind| action.cost.get(kind) > 0);
        let parts: Vec<_> =
            parts.map(|kind| format!("{} {}", action.cost.get(kind), Cost::NAMES[usize::from(kind)])).collect();
        let cost = if parts.is_empty() { "no dice".into() } else { parts.join(" and ") };
        return Err(format!("those dice do not match the cost, which is {cost}"));
    }
    Ok(())
}
