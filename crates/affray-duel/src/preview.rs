//! What an answer would lead to, as far as the seat that is asked can tell.

use std::cmp::Reverse;
use std::num::NonZeroU16;

use affray_core::{Answer, Battle, BattleError, EntityId, Refusal, ResampleError, Seat};
use serde::Serialize;

use crate::secrets::knowledge;
use crate::state::{SEATS, State, Zone};
use crate::{Duel, Kind, View};

/// One thing that an answer may lead to.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Forecast {
    /// How many of the samples came out like this.
    pub samples: u16,
    /// Who is asked next, unless the game is over.
    pub seat: Option<Seat>,
    /// What about.
    pub kind: Option<Kind>,
    /// What the seat that answered sees then. Cards that it would draw and a new round's dice are hidden.
    pub view: View,
}

/// Why there is no preview.
#[derive(Debug, thiserror::Error)]
pub enum PreviewError {
    /// The answer is not legal, or content fails on it.
    #[error(transparent)]
    Battle(#[from] BattleError),
    /// There is no resample to try it on.
    #[error(transparent)]
    Resample(#[from] ResampleError),
}

impl Duel {
    /// Plays an answer up to the next question on `samples` resamples, and gives the different results, the commonest
    /// first. It reveals nothing that `seat` does not know, and always gives the same.
    ///
    /// # Errors
    /// If [`Battle::apply`] would refuse the answer, or content fails on a sample.
    pub fn preview(
        battle: &Battle<Self>,
        seat: Seat,
        answer: &Answer<Self>,
        samples: NonZeroU16,
    ) -> Result<Vec<Forecast>, PreviewError> {
        match battle.question().map(|question| question.seat) {
            None => return Err(BattleError::Refused(Refusal::NoQuestion).into()),
            Some(asked) if asked != seat => {
                return Err(BattleError::Refused(Refusal::WrongSeat { asked, answered: seat }).into());
            }
            Some(_) => {}
        }
        let mut forecasts = Vec::<Forecast>::new();
        for seed in 0..samples.get() {
            let new = forecast(battle.resample(seat, seed.into())?, seat, answer.clone())?;
            match forecasts.iter_mut().find(|old| (old.seat, old.kind, &old.view) == (new.seat, new.kind, &new.view)) {
                Some(old) => old.samples += 1,
                None => forecasts.push(new),
            }
        }
        forecasts.sort_by_key(|forecast| Reverse(forecast.samples));
        Ok(forecasts)
    }
}

fn forecast(mut sample: Battle<Duel>, seat: Seat, answer: Answer<Duel>) -> Result<Forecast, BattleError> {
    let (unknown, round) = (unknown_cards(sample.state(), seat), sample.state().board.round);
    sample.apply(seat, answer)?;
    let (State { board, field, .. }, mut view) = (sample.state(), sample.view(seat));
    let own = &mut view.players[seat.index()];
    for (shown, card) in own.hand.iter_mut().zip(field.children(Zone::Hand.of(seat))) {
        shown.take_if(|_| unknown.contains(&(card, field.generation(card))));
    }
    if board.round != round {
        own.dice.fill(None);
    }
    let next = sample.question();
    Ok(Forecast { samples: 1, seat: next.map(|next| next.seat), kind: next.map(|next| next.kind), view })
}

/// The cards that a resample has only guessed, each with its generation, because ids are used again.
fn unknown_cards(State { field, .. }: &State, seat: Seat) -> Vec<(EntityId, u16)> {
    let zones = SEATS.into_iter().flat_map(|holder| [Zone::Hand, Zone::Pile].map(|zone| zone.of(holder)));
    let cards = zones.flat_map(|zone| field.children(zone));
    cards.filter(|&card| !knowledge::can_locate(field, card, seat)).map(|card| (card, field.generation(card))).collect()
}
