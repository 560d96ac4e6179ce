//! A duel's log: what was done in the open, and how a seat's view changed with it.

use affray::duel::{CardView, CharacterView, Duel, EntityView, Kind, PlayerView, View};
use affray::{Battle, Seat};

use super::duel::{named, skill, targets};
use super::{Move, beyond};
use crate::console::counted;

pub(super) fn narrate(made: &Move<'_, Duel>, after: &Battle<Duel>, seat: Seat) -> Vec<String> {
    let (rules, before, after) = (&**after.rules(), made.before.view(seat), after.view(seat));
    let mut lines: Vec<_> = deed(made, &before, seat).into_iter().collect();
    for (owner, (was, is)) in (0..).map(Seat).zip(before.players.iter().zip(&after.players)) {
        lines.extend(changes(rules, was, is).into_iter().map(|change| format!("  {owner}: {change}")));
    }
    if after.round != before.round {
        lines.push(format!("round {} begins", after.round));
    }
    lines
}

/// Which cards were put back, tuned or selected, and which dice were rolled, only their owner knows.
fn deed(made: &Move<'_, Duel>, view: &View, seat: Seat) -> Option<String> {
    let (rules, pending, picks) = (made.before.rules(), Duel::pending(made.before)?, &made.answer.pick);
    let who = pending.seat;
    let offer = match pending.kind {
        Kind::Mulligan if who == seat => {
            return Some(format!("{who} puts back {}", counted(picks.len() as u64, "card")));
        }
        Kind::Action => pending.options.get(usize::from(*picks.first()?))?,
        _ => return None,
    };
    Some(match (offer.action?, offer.id) {
        ("skill", Some(id)) => format!("{who} uses {}{}", skill(rules, id).label, targets(rules, view, offer)),
        ("card", Some(id)) => format!("{who} plays {}{}", named(rules, id).label, targets(rules, view, offer)),
        ("tune", _) => format!("{who} tunes a die"),
        ("switch", _) => format!("{who} switches"),
        _ => format!("{who} ends the round"),
    })
}

fn changes(rules: &Duel, was: &PlayerView, is: &PlayerView) -> Vec<String> {
    let (name, mut lines) = (|id| named(rules, id).label, Vec::new());
    for (position, now) in is.characters.iter().enumerate() {
        // Characters may change places, or turn into others.
        let same = Some(&was.characters[position]).filter(|before| before.id == now.id);
        let before = same.or(was.characters.iter().find(|before| before.id == now.id));
        let told = character_changes(rules, before.unwrap_or(&was.characters[position]), now);
        lines.extend(told.into_iter().map(|change| format!("{} {change}", name(now.id))));
    }
    if let Some(position) = is.active.filter(|_| is.active != was.active) {
        lines.push(format!("{} is active", name(is.characters[usize::from(position)].id)));
    }
    let [before, now] = [was, is].map(|side| [&side.combat_statuses[..], &side.summons, &side.supports].concat());
    lines.extend(comings_and_goings(rules, &before, &now));
    let id = |card: &Option<CardView>| card.as_ref().map(|card| card.id);
    let drawn = beyond(&is.hand, &was.hand, id);
    match drawn.iter().filter_map(|&card| id(card)).map(name).collect::<Vec<_>>() {
        _ if drawn.is_empty() => {}
        names if names.is_empty() => lines.push(format!("takes {}", counted(drawn.len() as u64, "card"))),
        names => lines.push(format!("takes {}", names.join(", "))),
    }
    lines
}

fn character_changes(rules: &Duel, was: &CharacterView, is: &CharacterView) -> Vec<String> {
    let mut lines = Vec::new();
    if is.health != was.health {
        lines.push(format!("has {} hp ({:+})", is.health, i64::from(is.health) - i64::from(was.health)));
    }
    match (was.alive, is.alive) {
        (true, false) => lines.push("is defeated".into()),
        _ => lines.extend(comings_and_goings(rules, &was.entities, &is.entities)),
    }
    lines
}

fn comings_and_goings(rules: &Duel, was: &[EntityView], is: &[EntityView]) -> Vec<String> {
    let told = [("gains", is, was), ("loses", was, is)].into_iter().flat_map(|(verb, these, others)| {
        beyond(these, others, |each| each.id).into_iter().map(move |each| (verb, each.id))
    });
    told.map(|(verb, id)| format!("{verb} {}", named(rules, id).label)).collect()
}
