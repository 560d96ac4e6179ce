//! Common sense in a duel.

use affray_core::{Answer, Battle, EntityId, Question, Seat};
use affray_duel::{Action, ActionKind, CharacterSummary, Choice, Die, Duel, Kind, SideSummary};

use super::{Move, Tactics, TurnBased, key, offer, standing_of_lead};

struct DuelTactics;

impl TurnBased for Duel {
    const TACTICS: &'static dyn Tactics<Self> = &DuelTactics;
}

impl Tactics<Duel> for DuelTactics {
    fn list_moves(&self, start: &Battle<Duel>, question: &Question<Duel>, moves: &mut Vec<Move<Duel>>) {
        match question.kind {
            Kind::Mulligan => list_exchanges(question, moves),
            Kind::Reroll => list_rerolls(&start.rules().summary(start.state(), question.seat), question, moves),
            Kind::Active | Kind::Select | Kind::Action => list_single_picks(start, question, moves),
        }
    }

    fn standing(&self, battle: &Battle<Duel>, seat: Seat) -> f64 {
        let [own, other] = [seat, Seat(seat.0 ^ 1)].map(|seat| strength(&battle.rules().summary(battle.state(), seat)));
        standing_of_lead(own - other, 20.0)
    }

    fn continues_answer(&self, _: &Question<Duel>) -> bool {
        false
    }

    fn is_at_rest(&self, question: &Question<Duel>) -> bool {
        question.kind == Kind::Action
    }

    /// The next round's roll, by when the dice have been spent and the summons have struck.
    fn is_horizon(&self, question: &Question<Duel>, _: Seat, picks: &[Choice]) -> bool {
        let action = |pick: &Choice| if let Choice::Action(action) = pick { Some(action.kind) } else { None };
        question.kind == Kind::Reroll && picks.iter().rev().find_map(action) == Some(ActionKind::End)
    }
}

/// A side's worth in points of health.
fn strength(side: &SideSummary) -> f64 {
    let of_character = |each: &CharacterSummary| {
        let aura = if each.has_aura { -0.5 } else { 0.0 };
        3.0 + f64::from(each.health) + 0.5 * f64::from(each.energy) + each.equipment as f64 + aura
    };
    let team: f64 = side.characters.iter().filter(|each| each.is_alive).map(of_character).sum();
    team + 0.3 * side.hand as f64 + 0.7 * side.combat_statuses as f64 + 1.5 * side.summons as f64 + side.supports as f64
}

fn subset(key: u64, weight: u32, picks: impl Iterator<Item = usize>) -> Move<Duel> {
    Move { answer: Answer::new(picks), key, weight, ends_turn: false }
}

/// Keeping the hand, or changing all of it.
fn list_exchanges(question: &Question<Duel>, moves: &mut Vec<Move<Duel>>) {
    moves.extend([subset(0, 8, 0..0), subset(1, 1, 0..question.options.len())]);
}

/// Keeping the dice that the active character can use, or those that any of the team can.
fn list_rerolls(side: &SideSummary, question: &Question<Duel>, moves: &mut Vec<Move<Duel>>) {
    let active = side.active.map(|position| usize::from(position)..=usize::from(position));
    for (key, users) in (0..).zip([&side.characters[active.unwrap_or(0..=0)], &side.characters]) {
        let is_useful = |face| face == Die::Omni || users.iter().any(|each| each.is_alive && each.element == face);
        let is_rolled = |&index: &usize| !matches!(question.options[index], Choice::Die(face) if is_useful(face));
        let new = subset(key, 1, (0..question.options.len()).filter(is_rolled));
        if moves.iter().all(|earlier| earlier.answer.pick != new.answer.pick) {
            moves.push(new);
        }
    }
}

fn list_single_picks(start: &Battle<Duel>, question: &Question<Duel>, moves: &mut Vec<Move<Duel>>) {
    let field = &start.state().field;
    let definition = |entity: EntityId| {
        let is_there = entity.index() < field.extent() && field.parent(entity) != EntityId::NONE;
        if is_there { u64::from(field.def(entity).0) } else { u64::from(entity.0) << 16 }
    };
    let (mut previous, mut aim) = (None, 0);
    for (index, &choice) in question.options.iter().enumerate() {
        let (key, weight, ends_turn) = match choice {
            Choice::Action(action) => {
                // An action comes once for each choice of its targets, in a row.
                aim = if previous.replace(action.kind) == Some(action.kind) { aim + 1 } else { 0 };
                let key = match action.kind {
                    ActionKind::Skill(user, skill) => key(0, definition(user) << 8 | u64::from(skill)),
                    ActionKind::Card(card) => key(1, definition(card)),
                    ActionKind::Tune(card, _) => key(2, definition(card)),
                    ActionKind::Switch(position) => key(3, position.into()),
                    ActionKind::End => key(4, 0),
                };
                (key.wrapping_add(aim), habit(&action), action.kind == ActionKind::End)
            }
            Choice::Character(position) => (key(5, position.into()), 1, false),
            Choice::Definition(id) => (key(6, id.into()), 1, false),
            Choice::Card(_) | Choice::Die(_) => (key(7, index as u64), 1, false),
        };
        offer(moves, Move { answer: Answer::new([index]), key, weight, ends_turn });
    }
}

fn habit(action: &Action) -> u32 {
    match action.kind {
        ActionKind::Skill(..) if action.cost.energy() > 0 => 200,
        ActionKind::Skill(..) => 60,
        ActionKind::Card(_) => 12,
        ActionKind::End => 6,
        ActionKind::Tune(..) | ActionKind::Switch(_) => 1,
    }
}
