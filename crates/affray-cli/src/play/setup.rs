//! The setup of a new game.

use std::sync::Arc;

use affray::duel::{self, Duel};
use affray::simulation::{find_deck, find_general};
use affray::table::{self, Table};
use affray::{DeckFile, Packs, Playable, SplitMix};

use super::Options;
use crate::console::{Failure, print_report};
use crate::replay::open::check_seat;

/// The fewest seats at which every role is dealt and the lord has a hit point more.
const USUAL_SEATS: usize = 5;
/// Keeps the draw of decks apart from the shuffles of the same seed.
const DECKS_STREAM: u64 = 3 << 32;

pub fn duel(options: &Options, packs: &Packs, seed: u64) -> Result<(Arc<Duel>, duel::Setup), Failure> {
    if options.seats.is_some_and(|seats| seats != 2) || !options.generals.is_empty() {
        return Err(Failure::Usage("--seats and --general are for `table`, and the ruleset is `duel`".into()));
    }
    if options.decks.len() > 2 {
        return Err(Failure::Usage("a duel takes --deck at most twice: yours, and then the bot's".into()));
    }
    let seat = check_seat(options.seat.unwrap_or(0), 2)?;
    let rules = packs.compile()?;
    print_report(rules.warnings());
    let named = options.decks.iter().map(|deck| find_deck(deck, packs.decks(), "deck"));
    let mut files: Vec<DeckFile> = named.collect::<Result<_, _>>()?;
    let mut others: Vec<_> = packs.decks().iter().filter(|&deck| !files.contains(deck)).cloned().collect();
    SplitMix::stream(seed, DECKS_STREAM).shuffle(&mut others);
    files.extend(others);
    let Some(own) = files.first() else {
        return Err(Failure::Usage(
            "there is no deck to play: give --deck, or put one in a pack's `decks` folder".into(),
        ));
    };
    let mut decks = [own.resolve(&rules)?, files.get(1).unwrap_or(own).resolve(&rules)?];
    decks.rotate_right(seat.index());
    Ok((Arc::new(rules), duel::Setup::Shuffled(decks)))
}

pub fn table(options: &Options, packs: &Packs) -> Result<(Arc<Table>, table::Setup), Failure> {
    let seats = options.seats.unwrap_or(USUAL_SEATS);
    if !options.decks.is_empty() {
        return Err(Failure::Usage("a table has no --deck; name generals with --general".into()));
    }
    if options.generals.len() > seats {
        return Err(Failure::Usage(format!("{} generals are named for {seats} seats", options.generals.len())));
    }
    let seat = check_seat(options.seat.unwrap_or(0), seats as u8)?;
    let content = packs.compile_table()?;
    print_report(content.warnings());
    let mut generals = vec![None; seats];
    for (place, name) in (seat.index()..).zip(&options.generals) {
        generals[place % seats] = Some(find_general(name, content.table().catalog())?);
    }
    Ok((content.table().clone(), content.prefer_own_generals(table::Setup { seats, generals, pools: Vec::new() })))
}
