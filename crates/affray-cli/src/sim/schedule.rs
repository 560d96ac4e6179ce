//! Who plays whom.

use std::path::{Path, PathBuf};

use affray::sim::Matchup;
use affray::{DeckFile, Packs, Playable, TwoSided, closest};

use crate::console::{Failure, print_report};
use crate::ruleset::Terms;

type Matchups<R> = Vec<Matchup<<R as Playable>::Setup>>;

/// The decks or teams that a batch's matchups were made from.
#[derive(Default)]
pub struct Schedule {
    /// The decks' names. A list of setups has none.
    pub decks: Vec<String>,
    /// The stems of their files.
    pub stems: Vec<String>,
    /// For each matchup, the position in `decks` of each seat's deck.
    pub pairings: Vec<[usize; 2]>,
}

impl Schedule {
    /// Every pair of the chosen decks, or of the packs' decks, in both seat orders. A lone deck plays itself.
    pub fn round_robin<R: TwoSided>(
        chosen: &[PathBuf],
        packs: &Packs,
        rules: &R,
        terms: Terms,
    ) -> Result<(Self, Matchups<R>), Failure> {
        let (known, noun) = (R::side_files(packs), terms.deck);
        let files = match chosen {
            [] => known.to_vec(),
            _ => chosen.iter().map(|choice| find_deck(choice, known, noun)).collect::<Result<_, _>>()?,
        };
        if files.is_empty() {
            let advice = format!("give --deck or --setups, or put {noun} files in a pack's `{noun}s` folder");
            return Err(Failure::Usage(format!("there is no {noun} to play: {advice}")));
        }
        let decks: Vec<_> = files.iter().filter_map(|file| rules.side(file).inspect_err(print_report).ok()).collect();
        if decks.len() < files.len() {
            return Err(Failure::Reported);
        }

        let pairs = (0..decks.len()).flat_map(|a| (a + 1..decks.len()).flat_map(move |b| [[a, b], [b, a]]));
        let pairings = if decks.len() == 1 { vec![[0, 0]] } else { pairs.collect() };
        let setups = pairings.iter().map(|pair| R::pit(pair.map(|deck| decks[deck].clone())));
        let matchups = setups.map(|setup| Matchup { setup, first_seed: None }).collect();
        let stems = files.iter().map(|file| file.stem().into()).collect();
        Ok((Self { decks: files.iter().map(DeckFile::name).collect(), stems, pairings }, matchups))
    }

    /// Names a matchup in a message.
    pub fn describe(&self, matchup: usize) -> String {
        match self.pairings.get(matchup) {
            Some(&[first, second]) => format!("{} against {}", self.decks[first], self.decks[second]),
            None => format!("setup {matchup}"),
        }
    }
}

/// The file at `choice`, or else the pack's deck that has it as its file stem or name.
fn find_deck(choice: &Path, known: &[DeckFile], noun: &str) -> Result<DeckFile, Failure> {
    if choice.exists() && !choice.is_dir() {
        return Ok(DeckFile::read(choice)?);
    }
    let wanted = choice.to_string_lossy();
    let is_wanted = |name: &str| name.to_lowercase() == wanted.to_lowercase();
    let mut found: Vec<_> = known.iter().filter(|deck| is_wanted(deck.stem())).collect();
    if found.is_empty() {
        found.extend(known.iter().filter(|deck| is_wanted(&deck.name())));
    }
    match found[..] {
        [only] => Ok(only.clone()),
        [] => {
            let stems: Vec<_> = known.iter().map(DeckFile::stem).collect();
            let advice = match closest(&wanted, stems.iter().copied()) {
                Some(stem) => format!("did you mean `{stem}`?"),
                None if stems.is_empty() => format!("the packs have no {noun}s"),
                None => format!("their {noun}s are {}", stems.join(", ")),
            };
            Err(Failure::Usage(format!("`{wanted}` is neither a file nor a {noun} of the packs; {advice}")))
        }
        _ => {
            let paths: Vec<_> = found.iter().map(|deck| deck.path()).collect();
            Err(Failure::Usage(format!("several {noun}s are called `{wanted}`; give one of {}", paths.join(", "))))
        }
    }
}
