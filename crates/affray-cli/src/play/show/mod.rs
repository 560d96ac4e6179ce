//! A game in words. Whatever is shown to a seat is made from that seat's view, so it can hold no secret.
//!
//! The texts are content's own, and are made safe for a terminal where they are printed.

mod board;
mod duel;
mod duel_log;
mod table;
mod table_log;

use affray::bots::TurnBased;
use affray::gts::Caption;
use affray::save::Seated;
use affray::show::Words;
use affray::{Answer, Battle, Outcome, Seat, Trace};

pub use self::board::{Board, Row, Tone};

/// A ruleset that people can watch and play.
pub trait Shown: Seated + TurnBased {
    fn seats(battle: &Battle<Self>) -> u8;

    /// What `seat` sees, or with none a referee. `view` is its view.
    fn board(&self, view: &Self::View, seat: Option<Seat>) -> Board;

    /// The open question, for the seat that is asked and no other.
    fn prompt(battle: &Battle<Self>) -> Option<Prompt>;

    /// What the seat that is asked could spend on an option, if that is paid for, by [name](Seated::find_payment).
    fn purse(_: &Battle<Self>, _option: usize) -> Option<Vec<String>> {
        None
    }

    /// The lines that `seat`'s log gains from the start of a game, or from a move in it.
    fn narrate(made: Option<Move<'_, Self>>, after: &Battle<Self>, trace: &Trace, seat: Seat) -> Vec<String>;
}

/// An answer, with the battle in which it was given.
pub struct Move<'a, R: Shown> {
    pub before: &'a Battle<R>,
    pub answer: &'a Answer<R>,
}

pub struct Prompt {
    pub title: String,
    pub options: Vec<Item>,
    pub min: usize,
    pub max: usize,
}

/// Something with a rules text.
#[derive(Default)]
pub struct Item {
    pub label: String,
    pub text: String,
}

impl From<Words> for Item {
    fn from(Words { name, text }: Words) -> Self {
        Self { text: if text.is_empty() { text } else { format!("{name}: {text}") }, label: name }
    }
}

impl Item {
    pub fn plain(label: impl Into<String>) -> Self {
        Self { label: label.into(), text: String::new() }
    }

    fn captioned(caption: Option<&Caption>, otherwise: impl ToString) -> Self {
        Words::of(caption, otherwise).into()
    }

    fn relabelled(self, label: impl FnOnce(&str) -> String) -> Self {
        Self { label: label(&self.label), ..self }
    }

    /// Several as one. A text is given once, however many copies have it.
    fn list(items: impl IntoIterator<Item = Self>) -> Self {
        let (mut labels, mut texts) = (Vec::new(), Vec::new());
        for Self { label, text } in items {
            labels.extend((!label.is_empty()).then_some(label));
            texts.extend((!text.is_empty() && !texts.contains(&text)).then_some(text));
        }
        Self { label: labels.join(", "), text: texts.join("\n") }
    }
}

/// `seat 1 wins`, with `noun` for what a ruleset calls a seat.
pub fn result(outcome: Outcome, noun: &str) -> String {
    match &outcome.winners().map(|seat| seat.0.to_string()).collect::<Vec<_>>()[..] {
        [] => "a draw".into(),
        [only] => format!("{noun} {only} wins"),
        several => format!("{noun}s {} win", several.join(", ")),
    }
}

fn seat_cell(owner: Seat, seat: Option<Seat>) -> String {
    format!("{owner}{}", if seat == Some(owner) { " (you)" } else { "" })
}

/// ` (shield 2, usage 1)`, or nothing.
fn variables<'a>(by_name: impl IntoIterator<Item = (&'a String, &'a f64)>) -> String {
    let listed: Vec<_> = by_name.into_iter().map(|(name, value)| format!("{name} {value}")).collect();
    if listed.is_empty() { String::new() } else { format!(" ({})", listed.join(", ")) }
}

/// Those of `items` that `others` lacks, counting copies.
fn beyond<'a, T, K: PartialEq>(items: &'a [T], others: &[T], key: impl Fn(&T) -> K) -> Vec<&'a T> {
    let mut unmatched: Vec<_> = others.iter().map(&key).collect();
    let is_new = |item: &&T| {
        let wanted = key(item);
        unmatched.iter().position(|other| *other == wanted).map(|found| unmatched.swap_remove(found)).is_none()
    };
    items.iter().filter(is_new).collect()
}
