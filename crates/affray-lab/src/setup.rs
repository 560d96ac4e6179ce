//! How battles begin: from a person's choices, or from a recording.

use std::hash::{BuildHasher, RandomState};

use affray::any::{Compiled, Engine};
use affray::arena::{Rules, Skirmish};
use affray::bots::{BotName, Effort, Opponents};
use affray::duel::{Deck, Duel};
use affray::save::Recording;
use affray::simulation::find_general;
use affray::table::data::MAX_SEATS;
use affray::table::{self, Table};
use affray::{Error, Seat, SplitMix, TableContent, TwoSided};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::arena::Bout;
use crate::session::{Line, Notice, Session};
use crate::turns::{Pictured, Script, Turns};

/// The largest seed that every ruleset takes.
const MAX_SEED: u64 = (1 << 31) - 2;
const MAX_FIGHTERS: usize = 1000;
/// What stands for a side that is drawn from all that the packs define. No file has this stem.
const DRAWN: &str = "/";
/// Keeps the draw of sides apart from the shuffles of the same seed.
const SIDES_STREAM: u64 = 4 << 32;
const DECK_SIZE: usize = 30;
const TEAM_SIZE: usize = 3;

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Choices {
    seed: Option<u64>,
    /// Whom the person plays: a seat, or a fighter. With none they watch.
    seat: Option<u8>,
    bot: String,
    /// The stems of two decks' or teams' files.
    sides: Option<[String; 2]>,
    seats: usize,
    general: Option<String>,
    /// How many fighters each team has, by repeating its list.
    fighters: Option<usize>,
}

impl Default for Choices {
    fn default() -> Self {
        let bot = BotName::Greedy.as_str().into();
        Self { seed: None, seat: Some(0), bot, sides: None, seats: 5, general: None, fighters: None }
    }
}

/// The decks, teams or generals to choose from.
pub fn choices(engine: &Engine) -> Vec<Value> {
    let Compiled::Table(content) = engine.compiled() else {
        return engine.side_files().iter().map(|file| json!({ "key": file.stem(), "name": file.name() })).collect();
    };
    let catalog = content.table().catalog();
    let mut generals: Vec<_> =
        catalog.generals.iter().map(|each| (catalog.symbols.text(each.key), &each.name)).collect();
    generals.sort_by_key(|&(key, _)| !content.own_generals().iter().any(|own| own == key));
    generals.into_iter().map(|(key, name)| json!({ "key": key, "name": name })).collect()
}

pub fn start(engine: &Engine, choices: Choices) -> Result<Session, Error> {
    let seed = choices.seed.unwrap_or_else(|| 1 + RandomState::new().hash_one(()) % MAX_SEED);
    match engine.compiled() {
        Compiled::Duel(rules) => {
            let decks = sides(engine, &**rules, &choices, seed, draw_deck)?;
            sit_down::<Duel>(engine, json!(Duel::pit(decks)), seed, &choices)
        }
        Compiled::Table(content) => sit_down::<Table>(engine, json!(table_setup(content, &choices)?), seed, &choices),
        Compiled::Arena(rules) => {
            let mut teams = sides(engine, &**rules, &choices, seed, draw_team)?;
            if let Some(size) = choices.fighters {
                within("fighters", size, 1, MAX_FIGHTERS)?;
                teams = teams.map(|kinds| kinds.into_iter().cycle().take(size).collect());
            }
            let bout = Bout::start(engine, Skirmish { teams }, seed, choices.seat.map(usize::from))?;
            Ok(Session::new(Box::new(bout), false, None))
        }
    }
}

fn sit_down<R: Pictured>(engine: &Engine, setup: Value, seed: u64, choices: &Choices) -> Result<Session, Error> {
    let bots = Opponents::new(vec![choices.bot.parse().map_err(Error::Usage)?], Effort::default(), seed);
    let script = Script { setup, seed, start: None, inputs: Vec::new() };
    let (turns, _) = Turns::<R>::replay(engine, script, choices.seat.map(Seat), bots)?;
    Ok(Session::new(Box::new(turns), true, None))
}

fn within(name: &str, value: usize, least: usize, most: usize) -> Result<(), Error> {
    let outside = || Error::Usage(format!("{name}: it is {value}, but must be from {least} to {most}"));
    if (least..=most).contains(&value) { Ok(()) } else { Err(outside()) }
}

fn table_setup(
    content: &TableContent,
    &Choices { seats, seat, ref general, .. }: &Choices,
) -> Result<table::Setup, Error> {
    within("seats", seats, 2, MAX_SEATS)?;
    let (mut generals, own) = (vec![None; seats], usize::from(seat.unwrap_or(0)));
    within("seat", own, 0, seats - 1)?;
    generals[own] = general.as_ref().map(|name| find_general(name, content.table().catalog())).transpose()?;
    Ok(content.prefer_own_generals(table::Setup { seats, generals, pools: Vec::new() }))
}

/// Sides are only looked up among the packs' files, never by a path.
fn sides<R: TwoSided>(
    engine: &Engine,
    rules: &R,
    choices: &Choices,
    seed: u64,
    draw: fn(&R, &mut SplitMix) -> R::Side,
) -> Result<[R::Side; 2], Error> {
    let (files, mut rng) = (engine.side_files(), SplitMix::stream(seed, SIDES_STREAM));
    let usual = |side: usize| files.get(side).or(files.first()).map_or(DRAWN, |file| file.stem());
    let [first, second] = [0, 1].map(|side| match choices.sides.as_ref().map_or(usual(side), |named| &named[side]) {
        DRAWN => Ok(draw(rules, &mut rng)),
        stem => {
            let missing = || Error::Usage(format!("the packs have no {} `{stem}`", engine.ruleset().terms().deck));
            Ok::<_, Error>(rules.side(files.iter().find(|file| file.stem() == stem).ok_or_else(missing)?)?)
        }
    });
    Ok([first?, second?])
}

/// Takes whatever the rules of deck building allow, in a random order. Small packs give a short deck.
fn draw_deck(rules: &Duel, rng: &mut SplitMix) -> Deck {
    let mut listings: Vec<_> = rules.catalog().flat_map(|each| [each, each]).collect();
    rng.shuffle(&mut listings);
    listings.sort_by_key(|each| !each.is_character);
    let mut deck = Deck::default();
    for listing in listings {
        let mut next = deck.clone();
        match listing.is_character {
            true if deck.characters.len() < TEAM_SIZE => next.characters.push(listing.id),
            false if deck.cards.len() < DECK_SIZE => next.cards.push(listing.id),
            _ => continue,
        }
        if rules.check_deck(&next).iter().all(|problem| problem.id.is_none()) {
            deck = next;
        }
    }
    Deck { unofficial: true, ..deck }
}

fn draw_team(rules: &Rules, rng: &mut SplitMix) -> Vec<u32> {
    let mut kinds: Vec<_> = rules.fighter_kinds().map(|kind| kind.id).collect();
    rng.shuffle(&mut kinds);
    kinds.into_iter().cycle().take(TEAM_SIZE).collect()
}

/// Plays a recording of the engine's ruleset under the lab's content. The packs that it names are not read.
pub fn open(engine: &Engine, recording: &Recording) -> Result<Session, Error> {
    let (saved, own) = (&recording.content, engine.content());
    if saved.game_version != own.game_version {
        let flag = saved.game_version.map_or("without --game-version".into(), |it| format!("with --game-version {it}"));
        return Err(Error::Save(format!("it is a game of another version; start the lab {flag}")));
    }
    // A person's save opens in their seat, where they left off. Any other is watched from its start.
    let seat = recording.labels.get("seat").and_then(|seat| seat.parse().ok()).map(Seat);
    let (mut line, notice): (Box<dyn Line>, _) = match engine.compiled() {
        Compiled::Duel(_) => take_up::<Duel>(engine, recording, seat)?,
        Compiled::Table(_) => take_up::<Table>(engine, recording, seat)?,
        Compiled::Arena(_) => Bout::open(engine, recording).map(|(bout, notice)| (Box::new(bout) as _, notice))?,
    };
    if seat.is_none() {
        line.seek(0);
    }
    Ok(Session::new(line, false, Some(notice).filter(Notice::is_news)))
}

fn take_up<R: Pictured>(
    engine: &Engine,
    recording: &Recording,
    seat: Option<Seat>,
) -> Result<(Box<dyn Line>, Notice), Error> {
    let names = recording.labels.get("bots").and_then(|label| Opponents::names_in(label));
    let bots = Opponents::new(names.unwrap_or(vec![BotName::Greedy]), Effort::default(), recording.seed);
    let (turns, notice) = Turns::<R>::replay(engine, Script::of(recording), seat, bots)?;
    Ok((Box::new(turns), notice))
}
