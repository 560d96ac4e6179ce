//! The bots that answer where no person does.

use std::fmt;

use affray_core::{Answer, Battle, Seat, SplitMix};

use super::{BotName, Effort, TurnBased};

/// After this many decisions bots pick at random, so that a free action that always looks good cannot hold up a game.
const MOST_CONSIDERED: usize = 5_000;

/// A bot for every seat. It is written as a recording's `bots` label is.
#[derive(Clone, Debug)]
pub struct Opponents {
    names: Vec<BotName>,
    effort: Effort,
    seed: u64,
}

impl Opponents {
    /// These bots, dealt to the seats in turn. With none, they pick at random.
    pub fn new(names: Vec<BotName>, effort: Effort, seed: u64) -> Self {
        Self { names, effort, seed }
    }

    /// The bots that a recording's label lists, if they all exist.
    pub fn names_in(label: &str) -> Option<Vec<BotName>> {
        label.split(',').map(|name| name.parse().ok()).collect()
    }

    /// The same bots, who choose afresh for each `stream`.
    #[must_use]
    pub fn reseeded(self, stream: u64) -> Self {
        Self { seed: SplitMix::stream(self.seed, stream).draw(), ..self }
    }

    /// Answers the open question, if there is one, of a game that has had `done` decisions. Each decision has a bot of
    /// its own, so that a game goes on alike after an undo or a load.
    pub fn answer<R: TurnBased>(&self, battle: &Battle<R>, done: usize) -> Option<(Seat, Answer<R>)> {
        let seat = battle.question()?.seat;
        let name = self.names.iter().copied().cycle().nth(seat.index()).filter(|_| done < MOST_CONSIDERED);
        let seed = SplitMix::stream(self.seed, done as u64).draw();
        Some((seat, R::bot(name.unwrap_or(BotName::Random), self.effort, seed).choose(battle)?))
    }
}

impl fmt::Display for Opponents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.names.iter().map(|name| name.as_str()).collect::<Vec<_>>().join(","))
    }
}
