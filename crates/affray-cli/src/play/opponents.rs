//! The bots that answer where no person does.

use std::fmt;
use std::num::NonZeroU32;

use affray::bots::{BotName, Effort, TurnBased};
use affray::save::{Recorded, Seated};
use affray::{Answer, Battle, Seat, SplitMix};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::console::{Failure, counted};

/// After this many decisions bots pick at random, so that a free action that always looks good cannot hold up a game.
const MOST_CONSIDERED: usize = 5_000;

#[derive(clap::Args)]
pub struct BotOptions {
    /// The bots, dealt in turn to the seats that bots play [default: those of the save, or else search]
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = bot_parser())]
    bots: Vec<BotName>,
    /// How many playouts `search` makes for each pick [default: 1,000]
    #[arg(long, value_name = "N")]
    iterations: Option<NonZeroU32>,
}

fn bot_parser() -> impl TypedValueParser<Value = BotName> {
    PossibleValuesParser::new(BotName::ALL.map(BotName::as_str)).try_map(|name| name.parse::<BotName>())
}

pub struct Opponents {
    /// By seat. That of a person's seat is not asked.
    names: Vec<BotName>,
    effort: Effort,
    seed: u64,
}

impl BotOptions {
    pub fn are_given(&self) -> bool {
        !self.bots.is_empty() || self.iterations.is_some()
    }

    /// The bots for all of `seats` but the `player`'s. `saved` is a recording's list of them, by seat.
    pub fn seat(
        &self,
        seats: u8,
        player: Option<Seat>,
        saved: Option<&String>,
        seed: u64,
    ) -> Result<Opponents, Failure> {
        let free = u64::from(seats) - u64::from(player.is_some());
        if self.bots.len() as u64 > free {
            let (named, free) = (self.bots.len(), counted(free, "seat"));
            return Err(Failure::Usage(format!("--bots names {named} bots, but bots play only {free}")));
        }
        let saved: Option<Vec<BotName>> =
            saved.and_then(|list| list.split(',').map(|name| name.parse().ok()).collect());
        let bot_at = |seat: usize| match (&self.bots[..], &saved) {
            ([], Some(saved)) => saved[seat % saved.len()],
            ([], None) => BotName::Search,
            (named, _) => named[(seat - usize::from(player.is_some_and(|own| own.index() < seat))) % named.len()],
        };
        let usual = Effort::default();
        let effort = Effort { iterations: self.iterations.unwrap_or(usual.iterations), ..usual };
        Ok(Opponents { names: (0..seats.into()).map(bot_at).collect(), effort, seed })
    }
}

impl Opponents {
    /// Answers the open question, if there is one. Each decision has a bot of its own, so that a game goes on alike
    /// after an undo or a load.
    pub fn answer<R: Seated + TurnBased>(&self, game: &Recorded<Battle<R>>) -> Option<(Seat, Answer<R>)> {
        let (seat, done) = (game.game().question()?.seat, game.recording().decisions.len());
        let name = if done < MOST_CONSIDERED { self.names[seat.index()] } else { BotName::Random };
        let mut bot = R::bot(name, self.effort, SplitMix::stream(self.seed, done as u64).draw());
        Some((seat, bot.choose(game.game())?))
    }
}

impl fmt::Display for Opponents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.names.iter().map(|name| name.as_str()).collect::<Vec<_>>().join(","))
    }
}
