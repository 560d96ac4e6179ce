//! What replaying needs from each sort of game.

use affray::arena::{Brawlers, Fight};
use affray::save::{Game, Recorded};
use affray::{Battle, Seat};

use crate::console::Failure;
use crate::play::opponents::BotOptions;
use crate::play::show::{Board, Shown};

/// A game that has not ended after this many decisions is left where it stands.
const MOST_DECISIONS: usize = 200_000;

pub trait Replayed: Game {
    fn seats(&self) -> u8;

    /// The board as a seat sees it, or with none a referee.
    fn board(&self, seat: Option<Seat>) -> Option<Board>;

    /// Has bots play to the end, or until content fails, which the recording then holds.
    fn play_on(game: &mut Recorded<Self>, bots: &BotOptions, seed: u64) -> Result<(), Failure>;
}

impl<R: Shown> Replayed for Battle<R> {
    fn seats(&self) -> u8 {
        R::seats(self)
    }

    fn board(&self, seat: Option<Seat>) -> Option<Board> {
        Some(self.rules().board(&self.rules().view(self.state(), seat), seat))
    }

    fn play_on(game: &mut Recorded<Self>, bots: &BotOptions, seed: u64) -> Result<(), Failure> {
        let bots = bots.seat(game.game().seats(), None, game.recording().labels.get("bots"), seed)?;
        game.label("bots", &bots);
        while game.recording().decisions.len() < MOST_DECISIONS
            && let Some((seat, answer)) = bots.answer(game.game(), game.recording().decisions.len())
        {
            let answered = game.apply(seat, answer);
            if game.recording().failed.is_some() {
                break;
            }
            answered.map_err(|error| Failure::Message(error.to_string()))?;
        }
        Ok(())
    }
}

impl Replayed for Fight {
    fn seats(&self) -> u8 {
        2
    }

    fn board(&self, _: Option<Seat>) -> Option<Board> {
        None
    }

    fn play_on(game: &mut Recorded<Self>, bots: &BotOptions, seed: u64) -> Result<(), Failure> {
        if bots.are_given() {
            return Err(Failure::Usage(
                "--bots and --iterations are for `duel` and `table`; brawlers play a fight".into(),
            ));
        }
        match game.play(&mut Brawlers::new(seed)) {
            Err(error) if game.recording().failed.is_none() => Err(Failure::Message(error.message().into())),
            _ => Ok(()),
        }
    }
}
