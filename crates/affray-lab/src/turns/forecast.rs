//! What an answer would change, and how likely each change is.

use std::collections::{BTreeMap, BTreeSet};

use affray::{Answer, Battle, Seat};
use affray_rpc::Error;
use serde::Serialize;

use super::Pictured;

/// How many resamples an answer is tried on.
pub const SAMPLES: u16 = 8;

/// One number of a board: a seat's or one of its characters', such as its health or how many it has of an entity.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
struct Figure {
    seat: usize,
    character: Option<usize>,
    /// Figures are shown in the order in which a ruleset first counts them.
    #[serde(skip)]
    rank: usize,
    what: &'static str,
    name: String,
}

#[derive(Default)]
pub struct Figures(BTreeMap<Figure, i64>);

impl Figures {
    /// Adds the figures of a seat or of a character: each sort, with its names and amounts.
    pub fn add<const N: usize>(&mut self, seat: usize, character: Option<usize>, sorts: [(&'static str, Amounts); N]) {
        for (rank, (what, amounts)) in sorts.into_iter().enumerate() {
            for (name, amount) in amounts {
                *self.0.entry(Figure { seat, character, rank, what, name }).or_default() += amount;
            }
        }
    }
}

pub type Amounts = Vec<(String, i64)>;

pub fn amount(number: impl Into<i64>) -> Amounts {
    vec![(String::new(), number.into())]
}

pub fn one_each(names: impl IntoIterator<Item = String>) -> Amounts {
    names.into_iter().map(|name| (name, 1)).collect()
}

#[derive(Serialize)]
pub struct Change {
    #[serde(flatten)]
    figure: Figure,
    by: i64,
    chance: f64,
}

pub fn changes<R: Pictured>(battle: &Battle<R>, seat: Seat, answer: &Answer<R>) -> Result<Vec<Change>, Error> {
    let (Figures(now), mut counts) = (battle.rules().figures(&battle.view(seat)), BTreeMap::<_, u16>::new());
    for (samples, view) in R::forecasts(battle, seat, answer)? {
        let Figures(then) = battle.rules().figures(&view);
        for figure in now.keys().chain(then.keys()).collect::<BTreeSet<_>>() {
            let by = then.get(figure).unwrap_or(&0) - now.get(figure).unwrap_or(&0);
            if by != 0 {
                *counts.entry((figure.clone(), by)).or_default() += samples;
            }
        }
    }
    let change = |((figure, by), samples)| Change { figure, by, chance: f64::from(samples) / f64::from(SAMPLES) };
    Ok(counts.into_iter().map(change).collect())
}
