//! The options that choose the bots.

use std::num::NonZeroU32;

use affray::Seat;
use affray::bots::{BotName, Effort, Opponents};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::console::{Failure, counted};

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
        let saved = saved.and_then(|label| Opponents::names_in(label));
        let bot_at = |seat: usize| match (&self.bots[..], &saved) {
            ([], Some(saved)) => saved[seat % saved.len()],
            ([], None) => BotName::Search,
            (named, _) => named[(seat - usize::from(player.is_some_and(|own| own.index() < seat))) % named.len()],
        };
        let usual = Effort::default();
        let effort = Effort { iterations: self.iterations.unwrap_or(usual.iterations), ..usual };
        Ok(Opponents::new((0..seats.into()).map(bot_at).collect(), effort, seed))
    }
}
