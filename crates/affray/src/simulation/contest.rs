//! A batch's matchups, whatever their ruleset.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use affray_core::{Seat, Source};
use affray_sim::{Batch, Fixture, Matchup, Used};
use serde_json::Value;

use super::plan::SIDES;
use super::{Entrant, Field, Plan, Schedule, Setups, Sort, find_deck, table};
use crate::any::{Compiled, Engine};
use crate::batch::{Manner, Played};
use crate::setups::{parse_setups, read_list};
use crate::{DeckFile, Error, Playable, RulesetName, TwoSided};

/// The files that a plan names.
pub(super) struct Inputs {
    pub decks: Vec<DeckFile>,
    pub setups: Option<Source>,
}

impl Inputs {
    pub fn read(engine: &Engine, plan: &Plan) -> Result<Self, Error> {
        let (known, ruleset) = (engine.side_files(), engine.ruleset());
        let decks = match &plan.decks[..] {
            [] => known.to_vec(),
            named => named.iter().map(|name| find_deck(name, known, ruleset.terms().deck)).collect::<Result<_, _>>()?,
        };
        let setups = match &plan.setups {
            Some(Setups::File(path)) => Some(read_list(path)?),
            Some(Setups::Listed(list)) => {
                let lines: Vec<_> = list.iter().map(Value::to_string).collect();
                Some(Source::new("setups", &format!("[{}]", lines.join(",\n"))))
            }
            None => None,
        };
        Ok(Self { decks, setups })
    }
}

pub(super) struct Contest {
    pub matchups: Box<dyn Matchups>,
    pub seats: usize,
    /// Enough for intervals of a few points at most, and few enough to wait for.
    pub usual_games: u64,
    pub field: Field,
}

/// There is at least one.
pub(super) trait Matchups: Send + Sync {
    fn len(&self) -> usize;
    fn fixture(&self, seed: u64, game: u64) -> Fixture<'static, ()>;
    fn setup(&self, matchup: usize) -> Value;
    fn seats(&self, matchup: usize) -> usize;
    fn play(&self, fixture: &Fixture<'_, ()>, manner: &Manner<'_>) -> Option<Played>;
    fn name_of(&self, used: &Used) -> Option<&str>;
}

pub(super) struct Lineup<R: Playable> {
    pub rules: Arc<R>,
    pub matchups: Vec<Matchup<R::Setup>>,
    pub seats_of: fn(&R::Setup) -> usize,
    /// A setup as [`Engine::start`] takes it.
    pub as_given: fn(&R::Setup) -> R::Setup,
}

impl<R: Playable> Matchups for Lineup<R> {
    fn len(&self) -> usize {
        self.matchups.len()
    }

    fn fixture(&self, seed: u64, game: u64) -> Fixture<'static, ()> {
        let Fixture { matchup, seed, .. } = Batch { matchups: &self.matchups, seats: 0, games: 0, seed }.fixture(game);
        Fixture { game, matchup, seed, setup: &() }
    }

    fn setup(&self, matchup: usize) -> Value {
        serde_json::to_value((self.as_given)(&self.matchups[matchup].setup)).expect("a setup is made of JSON values")
    }

    fn seats(&self, matchup: usize) -> usize {
        (self.seats_of)(&self.matchups[matchup].setup)
    }

    fn play(&self, fixture: &Fixture<'_, ()>, manner: &Manner<'_>) -> Option<Played> {
        self.rules.play_as(&self.matchups[fixture.matchup].setup, fixture.seed, manner)
    }

    fn name_of(&self, used: &Used) -> Option<&str> {
        self.rules.name_of(used)
    }
}

impl Contest {
    pub fn new(engine: &Engine, plan: &Plan, inputs: &Inputs) -> Result<Self, Error> {
        let ruleset = engine.ruleset();
        match engine.compiled() {
            Compiled::Duel(rules) => between_sides(rules, ruleset, inputs, [Sort::Deck, Sort::Character], 12_000),
            Compiled::Arena(rules) => between_sides(rules, ruleset, inputs, [Sort::Team, Sort::Fighter], 2_400),
            Compiled::Table(content) => table::contest(content, plan, inputs),
        }
    }
}

/// The decks come first among its entrants, in the schedule's order.
fn between_sides<R: TwoSided<Setup: Clone> + 'static>(
    rules: &Arc<R>,
    ruleset: RulesetName,
    inputs: &Inputs,
    [deck, member]: [Sort; 2],
    usual_games: u64,
) -> Result<Contest, Error> {
    let terms = ruleset.terms();
    let (schedule, matchups) = match &inputs.setups {
        Some(source) => (Schedule::default(), parse_setups(source, &**rules)?),
        None => Schedule::round_robin(&inputs.decks, &**rules, terms.deck)?,
    };
    let decks = schedule.stems.iter().zip(&schedule.decks).map(|(stem, name)| Entrant::new(deck, stem, name));
    let mut entrants: Vec<_> = decks.chain([Entrant::new(Sort::Seat, 0, &format!("First {}", terms.seat))]).collect();
    let (mut positions, mut seating) = (BTreeMap::new(), Vec::new());
    for (index, matchup) in matchups.iter().enumerate() {
        let mut seated = vec![(schedule.decks.len(), Seat(0))];
        seated.extend(schedule.pairings.get(index).into_iter().flatten().copied().zip([Seat(0), Seat(1)]));
        let [first, second] = R::members(&matchup.setup).map(BTreeSet::from_iter);
        // One that is on both sides says nothing of its strength.
        for &id in first.symmetric_difference(&second) {
            let position = *positions.entry(id).or_insert_with(|| {
                let caption = rules.glossary().by_kind_and_id(&member.noun(), id);
                entrants.push(Entrant::new(member, id, caption.map_or(&id.to_string(), |caption| &caption.name)));
                entrants.len() - 1
            });
            seated.push((position, Seat(second.contains(&id).into())));
        }
        seating.push(seated);
    }
    let matchups = Box::new(Lineup { rules: rules.clone(), matchups, seats_of: |_| SIDES, as_given: Clone::clone });
    Ok(Contest {
        matchups,
        seats: SIDES,
        usual_games,
        field: Field { schedule, entrants, seating, groups: Vec::new() },
    })
}
