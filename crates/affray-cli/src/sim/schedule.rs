//! Who plays whom.

use std::path::{Path, PathBuf};

use affray::duel::{Duel, Setup};
use affray::sim::Matchup;
use affray::{DeckFile, Packs, closest, read_setups};

use crate::console::{Failure, print_report};

/// Enough for intervals of about one point either way, and few enough to wait for.
const USUAL_GAMES: u64 = 12_000;

/// The matchups of a batch, and the decks that they were made from.
pub struct Schedule {
    pub matchups: Vec<Matchup<Setup>>,
    /// The decks' names. A list of setups has none.
    pub decks: Vec<String>,
    /// For each matchup, the position in `decks` of each seat's deck.
    pub pairings: Vec<[usize; 2]>,
}

impl Schedule {
    /// The setups in a file.
    pub fn listed(path: &Path, rules: &Duel) -> Result<Self, Failure> {
        Ok(Self { matchups: read_setups(path, rules)?, decks: Vec::new(), pairings: Vec::new() })
    }

    /// Every pair of the chosen decks, or of the packs' decks, in both seat orders. A lone deck plays itself.
    pub fn round_robin(chosen: &[PathBuf], packs: &Packs, rules: &Duel) -> Result<Self, Failure> {
        let files = match chosen {
            [] => packs.decks().to_vec(),
            _ => chosen.iter().map(|choice| find_deck(choice, packs)).collect::<Result<_, _>>()?,
        };
        if files.is_empty() {
            let advice = "give --deck or --setups, or put deck files in a pack's `decks` folder";
            return Err(Failure::Usage(format!("there is no deck to play: {advice}")));
        }
        let decks: Vec<_> =
            files.iter().filter_map(|file| file.resolve(rules).inspect_err(print_report).ok()).collect();
        if decks.len() < files.len() {
            return Err(Failure::Reported);
        }

        let pairs = (0..decks.len()).flat_map(|a| (a + 1..decks.len()).flat_map(move |b| [[a, b], [b, a]]));
        let pairings = if decks.len() == 1 { vec![[0, 0]] } else { pairs.collect() };
        let setups = pairings.iter().map(|pair| Setup { players: pair.map(|deck| decks[deck].clone()), shuffle: true });
        let matchups = setups.map(|setup| Matchup { setup, first_seed: None }).collect();
        Ok(Self { matchups, decks: files.iter().map(DeckFile::name).collect(), pairings })
    }

    /// A number of games that plays every matchup equally often.
    pub fn default_games(&self) -> u64 {
        let matchups = self.matchups.len() as u64;
        if self.decks.is_empty() { matchups } else { USUAL_GAMES.next_multiple_of(matchups) }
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
fn find_deck(choice: &Path, packs: &Packs) -> Result<DeckFile, Failure> {
    if choice.exists() && !choice.is_dir() {
        return Ok(DeckFile::read(choice)?);
    }
    let wanted = choice.to_string_lossy();
    let is_wanted = |name: &str| name.to_lowercase() == wanted.to_lowercase();
    let mut found: Vec<_> = packs.decks().iter().filter(|deck| is_wanted(deck.stem())).collect();
    if found.is_empty() {
        found.extend(packs.decks().iter().filter(|deck| is_wanted(&deck.name())));
    }
    match found[..] {
        [only] => Ok(only.clone()),
        [] => {
            let stems: Vec<_> = packs.decks().iter().map(DeckFile::stem).collect();
            let advice = match closest(&wanted, stems.iter().copied()) {
                Some(stem) => format!("did you mean `{stem}`?"),
                None if stems.is_empty() => "the packs have no decks".to_owned(),
                None => format!("their decks are {}", stems.join(", ")),
            };
            Err(Failure::Usage(format!("`{wanted}` is neither a file nor a deck of the packs; {advice}")))
        }
        _ => {
            let paths: Vec<_> = found.iter().map(|deck| deck.path()).collect();
            Err(Failure::Usage(format!("several decks are called `{wanted}`; give one of {}", paths.join(", "))))
        }
    }
}
