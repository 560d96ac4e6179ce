//! What is read off a duel or a table for its batch's figures.

use std::collections::BTreeMap;

use affray_core::{Answer, Battle, BattleError, Seat, Symbol};
use affray_duel::{ActionKind, Choice, Duel};
use affray_sim::Used;
use affray_table::data::Player;
use affray_table::symbol::GAME_RULE;
use affray_table::{Counted, Table};

use crate::TableContent;
use crate::bots::TurnBased;
use crate::save::Seated;

pub(crate) trait Watched: TurnBased + Seated {
    /// The uses of cards and skills so far.
    type Counts: Default;

    /// Counts at one position of a game, with the answer that is given there.
    fn count(counts: &mut Self::Counts, battle: &Battle<Self>, answer: Option<&Answer<Self>>);

    fn uses(counts: Self::Counts, rules: &Self) -> impl Iterator<Item = ((Seat, Used), u64)>;

    /// A finished game's [groups](affray_sim::FinishedGame::groups).
    fn groups(_: &Battle<Self>) -> Vec<(usize, bool)> {
        Vec::new()
    }

    fn tell(error: BattleError<Self::SetupError>) -> String {
        error.to_string()
    }
}

/// A use is a skill or a card that the player chose as an action.
impl Watched for Duel {
    type Counts = BTreeMap<(Seat, Used), u64>;

    fn count(counts: &mut Self::Counts, battle: &Battle<Self>, answer: Option<&Answer<Self>>) {
        let used = || {
            let (question, index) = (battle.question()?, usize::from(*answer?.pick.first()?));
            let Choice::Action(action) = question.options.get(index)? else { return None };
            let sort = match action.kind {
                ActionKind::Skill(..) => Used::Skill,
                ActionKind::Card(_) => Used::Card,
                _ => return None,
            };
            Some((question.seat, sort(Self::pending(battle)?.options[index].id?.to_string())))
        };
        if let Some(used) = used() {
            *counts.entry(used).or_default() += 1;
        }
    }

    fn uses(counts: Self::Counts, _: &Self) -> impl Iterator<Item = ((Seat, Used), u64)> {
        counts.into_iter()
    }
}

/// A use is what the rules count as one, so skills that fire by themselves are among them.
impl Watched for Table {
    /// By seat, whether it is a card, and name: the rules' count when it was last read, and all that it has risen by.
    /// Death and some skills set the rules' count back.
    type Counts = BTreeMap<(Seat, bool, u32), (i32, u64)>;

    fn count(counts: &mut Self::Counts, battle: &Battle<Self>, _: Option<&Answer<Self>>) {
        let state = battle.state();
        for seat in (0..state.board.seats).map(Seat) {
            for (counted, now) in Player::at_seat(seat).uses(&state.store) {
                let (Counted::Card(name) | Counted::Skill(name)) = counted;
                let (last, total) = counts.entry((seat, counted == Counted::Card(name), name.0)).or_default();
                *total += u64::try_from(now.saturating_sub(std::mem::replace(last, now))).unwrap_or(0);
            }
        }
    }

    fn uses(counts: Self::Counts, rules: &Self) -> impl Iterator<Item = ((Seat, Used), u64)> {
        let catalog = rules.catalog();
        counts.into_iter().filter(|&(_, (_, total))| total > 0).filter_map(|((seat, is_card, name), (_, total))| {
            let (name, key) = (Symbol(name), || catalog.symbols.text(Symbol(name)).to_owned());
            let used = if is_card {
                // A card such as Fire Slash is counted under the name of what it counts as, which may be no card's.
                catalog.kinds.iter().any(|kind| kind.true_name == name).then(|| Used::Card(key()))
            } else {
                // The parts of a skill are also counted under its name.
                let skill = rules.skill(catalog.find_skill(name)?);
                (skill.parent.is_none() && !key().starts_with('#') && name != GAME_RULE).then(|| Used::Skill(key()))
            };
            Some(((seat, used?), total))
        })
    }

    /// A role counts once in a game, however many seats have it, because they win and lose together.
    fn groups(battle: &Battle<Self>) -> Vec<(usize, bool)> {
        let (state, outcome) = (battle.state(), battle.outcome());
        let mut roles = [None; TableContent::ROLES.len()];
        let mut groups = Vec::with_capacity(2 * usize::from(state.board.seats) + roles.len());
        for seat in (0..state.board.seats).map(Seat) {
            let has_won = outcome.is_some_and(|outcome| outcome.has_won(seat));
            let general = usize::from(state.board.generals[seat.index()]);
            let role = battle.rules().text(&state.store, state.store.get(Player::at_seat(seat).role()));
            if let Some(role) = TableContent::ROLES.iter().position(|&known| known == role) {
                *roles[role].get_or_insert(false) |= has_won;
                groups.push((TableContent::group_of(general, Some(role)), has_won));
            }
            groups.push((TableContent::group_of(general, None), has_won));
        }
        groups.extend(roles.into_iter().enumerate().filter_map(|(role, has_won)| Some((role, has_won?))));
        groups
    }

    /// By its place, its cause and the skill that was running, so that one mistake gives one message whatever set it
    /// off.
    fn tell(mut error: BattleError<Self::SetupError>) -> String {
        if let BattleError::Fault(fault) = &mut error {
            fault.definitions.truncate(1);
        }
        error.to_string()
    }
}
