//! How a test's answers meet a table's questions, each of which takes one pick.

use affray_core::{Flow, Stop};
use affray_table::About;
use affray_table::view::{Datum as Shown, Offer, Pending};

use super::words::Player;
use super::{card, named};
use crate::scenario::answers::Answers;
use crate::scenario::datum::{Datum, listed};

/// What the player does when asked for an action of the play phase.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Turn {
    /// What the next answer says, which must be possible.
    Act,
    Pass,
}

pub(super) struct Picks<'a> {
    answers: &'a mut Answers,
    turn: Turn,
    has_acted: bool,
    /// Why a question could not be answered. It is kept apart from the faults of content.
    pub refusal: Option<String>,
}

impl<'a> Picks<'a> {
    pub fn new(answers: &'a mut Answers, turn: Turn) -> Self {
        Self { answers, turn, has_acted: false, refusal: None }
    }

    /// The position of the pick, and a line about it for the trace unless there was no choice.
    pub fn pick(&mut self, pending: &Pending) -> Flow<(usize, Option<String>)> {
        let options: Vec<_> = pending.options.iter().map(option).collect();
        let position = self.choose(pending, &options).map_err(|refusal| {
            self.refusal = Some(refusal);
            Stop::fault("the test has no answer")
        })?;
        let is_worth_telling = options.len() > 1 && pending.kind != About::Play;
        Ok((position, is_worth_telling.then(|| format!("{}: {}", question(pending), options[position]))))
    }

    fn choose(&mut self, pending: &Pending, options: &[Datum]) -> Result<usize, String> {
        let (seat, find) = (pending.seat, |wanted: Offer| pending.options.iter().position(|offer| *offer == wanted));
        if pending.kind == About::Play {
            if self.turn == Turn::Pass {
                return Ok(find(Offer::Pass).unwrap_or(0));
            }
            if std::mem::replace(&mut self.has_acted, true) {
                return Err(format!("{seat} cannot complete that action with those picks"));
            }
            let usable = listed(options.iter().filter(|option| matches!(option, Datum::Thing(_))));
            let wanted = self.answers.next(seat).map(Datum::to_string).unwrap_or_default();
            let picked = self.answers.take(seat, options, 1..=1).map(|picked| picked[0]);
            return picked.ok_or_else(|| format!("{seat} cannot use {wanted} now; it can use {usable}"));
        }
        // These would use up a `false` or a `true` that is meant for a real question.
        if matches!(pending.options[..], [Offer::Pass | Offer::Confirm]) {
            return Ok(0);
        }
        if let Some(picked) = self.answers.take(seat, options, 1..=1) {
            return Ok(picked[0]);
        }
        let declined = find(Offer::Pass).filter(|_| pending.picked == 0);
        let finished = find(Offer::Confirm).filter(|_| pending.picked > 0);
        declined.or(finished).or((options.len() == 1).then_some(0)).ok_or_else(|| {
            let answer =
                self.answers.next(seat).map_or("it has no answer".into(), |next| format!("its answer is {next}"));
            format!("{}, and {answer}; the options are {}", question(pending), listed(options))
        })
    }
}

fn question(pending: &Pending) -> String {
    let matter = match pending.kind {
        About::Play => "for an action",
        About::Use => "for a card to use",
        About::Respond => "for a card to respond with",
        About::Invoke => "whether to invoke",
        About::Order => "which skill goes first",
        About::Option => "for an option",
        About::Cards => "for a card",
        About::Players => "for a player",
    };
    let reason = if pending.reason.is_empty() { String::new() } else { format!(" ({})", pending.reason) };
    format!("{} is asked {matter}{reason}", pending.seat)
}

/// What a test calls an option.
pub(super) fn option(offer: &Offer) -> Datum {
    match offer {
        Offer::Pass => Datum::Truth(false),
        Offer::Confirm => Datum::Truth(true),
        Offer::Card { card: Some(view) } => Datum::Thing(card(view)),
        Offer::Card { card: None } | Offer::Unseen { .. } => Datum::Text("unseen".into()),
        Offer::Player { seat } => Datum::Thing(Player(*seat).thing()),
        Offer::Skill { skill } | Offer::CardFor { skill, .. } => Datum::Thing(named(skill)),
        Offer::Option { value } => match value {
            Shown::Whole(number) => Datum::Number((*number).into()),
            Shown::Number(number) => Datum::Number(*number),
            Shown::Text(text) => Datum::Text(text.clone()),
            _ => Datum::Nothing,
        },
    }
}
