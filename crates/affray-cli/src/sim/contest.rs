//! A batch's compiled content and matchups, and who is rated in it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use affray::duel::Duel;
use affray::sim::{Batch, FinishedGame, Matchup, Record, Results};
use affray::{Packs, Playable, RulesetName, Seat, TwoSided, arena, printable, read_setups};

use super::plan::{Plan, SIDES};
use super::schedule::Schedule;
use crate::console::{Failure, counted, print_report};
use crate::ruleset::Terms;

/// A ruleset whose batches can be made from a [`Plan`].
pub trait Contested: Playable {
    const RULESET: RulesetName;

    fn contest(plan: &Plan, packs: &Packs) -> Result<Contest<Self>, Failure>;

    /// How many seats a setup has.
    fn seats(_: &Self::Setup) -> usize {
        SIDES
    }
}

pub struct Contest<R: Playable> {
    pub rules: Arc<R>,
    pub matchups: Vec<Matchup<R::Setup>>,
    pub seats: usize,
    /// Enough for intervals of a few points at most, and few enough to wait for.
    pub usual_games: u64,
    pub field: Field,
}

/// Who plays.
pub struct Field {
    /// Such as `8 seats`.
    pub description: String,
    pub schedule: Schedule,
    pub entrants: Vec<Entrant>,
    /// For each matchup, the entrants that it seats, by position.
    pub seating: Vec<Vec<(usize, Seat)>>,
    /// The entrant of each [group](FinishedGame::groups) that is one.
    pub groups: Vec<Option<usize>>,
}

/// Something that has a win rate.
#[derive(Clone)]
pub struct Entrant {
    pub sort: Sort,
    /// What tells it from the others of its sort, also in another version of the pack.
    pub key: String,
    pub name: String,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sort {
    Bot,
    Deck,
    Team,
    General,
    Role,
    Character,
    Fighter,
    Card,
    Skill,
    Seat,
}

impl Sort {
    pub fn heading(self) -> &'static str {
        match self {
            Self::Bot => "Bot",
            Self::Deck => "Deck",
            Self::Team => "Team",
            Self::General => "General",
            Self::Role => "Role",
            Self::Character => "Character",
            Self::Fighter => "Fighter",
            Self::Card => "Card",
            Self::Skill => "Skill",
            Self::Seat => "Seat",
        }
    }

    pub fn noun(self) -> String {
        self.heading().to_lowercase()
    }

    /// Whether it is a part of a deck or a team.
    pub fn is_member(self) -> bool {
        matches!(self, Self::Character | Self::Fighter)
    }
}

impl Entrant {
    pub fn new(sort: Sort, key: impl ToString, name: &str) -> Self {
        Self { sort, key: key.to_string(), name: name.into() }
    }

    /// Its name, with its key where namesakes are common. A general's is also what `--general` takes.
    pub fn label(&self) -> String {
        let has_namesakes = !matches!(self.sort, Sort::Deck | Sort::Team | Sort::Seat) && self.key != self.name;
        printable(&if has_namesakes { format!("{} ({})", self.name, self.key) } else { self.name.clone() }).into_owned()
    }
}

impl<R: Playable> Contest<R> {
    pub fn batch(&self, plan: &Plan) -> Batch<'_, R::Setup> {
        let games = plan.games(self.usual_games, self.matchups.len());
        Batch { matchups: &self.matchups, seats: self.seats, games, seed: plan.seed }
    }
}

impl Field {
    /// Each entrant's record.
    pub fn records(&self, results: &Results) -> Vec<Record> {
        let mut records = vec![Record::default(); self.entrants.len()];
        for (seated, tally) in self.seating.iter().zip(&results.matchups) {
            seated.iter().for_each(|&(entrant, seat)| records[entrant] += tally.record(seat));
        }
        for (entrant, &record) in self.groups.iter().zip(&results.groups) {
            entrant.iter().for_each(|&entrant| records[entrant] += record);
        }
        records
    }

    /// The entrants of one game, and whether each won.
    pub fn entrants_of(&self, matchup: usize, game: &FinishedGame) -> impl Iterator<Item = (usize, bool)> {
        let seated = self.seating.get(matchup).into_iter().flatten();
        let dealt = game.groups.iter().filter_map(|&(group, has_won)| Some(((*self.groups.get(group)?)?, has_won)));
        seated.map(|&(entrant, seat)| (entrant, game.outcome.has_won(seat))).chain(dealt)
    }
}

pub fn compile<R: Playable>(packs: &Packs) -> Result<Arc<R>, Failure> {
    let rules = R::from_packs(packs)?;
    print_report(rules.warnings());
    Ok(Arc::new(rules))
}

impl Contested for Duel {
    const RULESET: RulesetName = RulesetName::Duel;

    fn contest(plan: &Plan, packs: &Packs) -> Result<Contest<Self>, Failure> {
        between_sides(plan, packs, [Sort::Deck, Sort::Character], 12_000)
    }
}

impl Contested for arena::Rules {
    const RULESET: RulesetName = RulesetName::Arena;

    fn contest(plan: &Plan, packs: &Packs) -> Result<Contest<Self>, Failure> {
        between_sides(plan, packs, [Sort::Team, Sort::Fighter], 2_400)
    }
}

/// The decks come first among its entrants, in the schedule's order.
fn between_sides<R: TwoSided + Contested>(
    plan: &Plan,
    packs: &Packs,
    [deck, member]: [Sort; 2],
    usual_games: u64,
) -> Result<Contest<R>, Failure> {
    let (rules, terms) = (compile::<R>(packs)?, Terms::of(R::RULESET));
    let (schedule, matchups) = match &plan.setups {
        Some(path) => (Schedule::default(), read_setups(path, &*rules)?),
        None => Schedule::round_robin(&plan.decks, packs, &*rules, terms)?,
    };
    let description = match &schedule.decks[..] {
        [] => counted(matchups.len() as u64, "setup"),
        [only] => format!("{} against itself", printable(only)),
        decks => format!("{} in both {} orders", counted(decks.len() as u64, terms.deck), terms.seat),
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
    let field = Field { description, schedule, entrants, seating, groups: Vec::new() };
    Ok(Contest { rules, matchups, seats: SIDES, usual_games, field })
}
