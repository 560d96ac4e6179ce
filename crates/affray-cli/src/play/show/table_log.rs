//! A table's log: what happened in the open, and how a seat's view of the cards changed.
//!
//! Other seats' answers are never told, because even being asked gives away that one holds a card.

use affray::table::Table;
use affray::table::view::{CardView, PileView, PlayerView};
use affray::{Battle, Note, Seat, Trace};

use super::beyond;
use super::table::{by_key, card};
use crate::console::counted;

/// How the effects that are worth a line begin, after the seat that they are about.
const OPEN_DEEDS: [&str; 8] =
    ["uses ", "responds with ", "has ", "is dying", "dies, ", "turns over", "is chained", "is freed"];
const OPEN_EVENTS: [&str; 2] = ["the judgement is ", "the turn of "];

pub(super) fn narrate(before: Option<&Battle<Table>>, after: &Battle<Table>, trace: &Trace, seat: Seat) -> Vec<String> {
    let (rules, now) = (&**after.rules(), after.view(seat));
    let mut lines: Vec<_> =
        trace.seen_by(seat).entries().iter().filter_map(|entry| open_note(rules, &entry.note)).collect();
    let Some(before) = before.map(|battle| battle.view(seat)) else { return lines };
    for (owner, (was, is)) in (0..).map(Seat).zip(before.players.iter().zip(&now.players)) {
        lines.extend(card_changes(rules, was, is).into_iter().map(|change| format!("  {owner} {change}")));
    }
    let discarded = arrivals(&now.discard_pile, &before.discard_pile).into_iter();
    // Cards that were used or judged have been told already.
    let is_untold = |name: &String| !lines.iter().any(|line| line.contains(name));
    let untold = discarded.filter(|&each| !before.processing.known.contains(each));
    let names: Vec<_> = untold.map(|each| card(rules, each).label).filter(is_untold).collect();
    lines.extend((!names.is_empty()).then(|| format!("  discarded: {}", names.join(", "))));
    lines
}

fn open_note(rules: &Table, note: &Note) -> Option<String> {
    match note {
        Note::Effect(text) => {
            let deed = text.strip_prefix("seat ").and_then(|rest| rest.split_once(' '));
            let is_open = deed.is_some_and(|(_, deed)| OPEN_DEEDS.iter().any(|start| deed.starts_with(start)));
            (is_open || OPEN_EVENTS.iter().any(|start| text.starts_with(start))).then(|| text.clone())
        }
        Note::Cue { name, arguments } if name == "skill" => match &arguments[..] {
            [seat, key, ..] if !key.starts_with('#') => Some(format!("{seat} invokes {}", by_key(rules, key).label)),
            _ => None,
        },
        _ => None,
    }
}

fn arrivals<'a>(pile: &'a PileView, others: &PileView) -> Vec<&'a CardView> {
    beyond(&pile.known, &others.known, |card| card.id)
}

fn card_changes(rules: &Table, was: &PlayerView, is: &PlayerView) -> Vec<String> {
    let tell = |verb: &str, cards: Vec<&CardView>| {
        let names: Vec<_> = cards.into_iter().map(|each| card(rules, each).label).collect();
        (!names.is_empty()).then(|| format!("{verb} {}", names.join(", ")))
    };
    let grown = || (is.hand.count > was.hand.count).then(|| format!("holds {}", counted(is.hand.count as u64, "card")));
    // A card may come to be known without having moved.
    let verb = if is.hand.count > was.hand.count || was.hand.known.len() == was.hand.count { "gets" } else { "holds" };
    let gained = tell(verb, arrivals(&is.hand, &was.hand)).or_else(grown);
    gained.into_iter().chain(tell("loses", arrivals(&was.equipment, &is.equipment))).collect()
}
