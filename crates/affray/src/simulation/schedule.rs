//! Who plays whom.

use std::path::Path;

use affray_core::{Report, closest};
use affray_sim::Matchup;

use crate::{DeckFile, Error, Playable, TwoSided};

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
    /// Every pair of the decks, in both seat orders. A lone deck plays itself.
    pub(super) fn round_robin<R: TwoSided>(
        files: &[DeckFile],
        rules: &R,
        noun: &str,
    ) -> Result<(Self, Matchups<R>), Error> {
        if files.is_empty() {
            let advice = format!("name {noun}s or setups, or put {noun} files in a pack's `{noun}s` folder");
            return Err(Error::Usage(format!("there is no {noun} to play: {advice}")));
        }
        let mut problems = Report::default();
        let resolve = |file| rules.side(file).map_err(|report| append(&mut problems, report)).ok();
        let decks: Vec<_> = files.iter().filter_map(resolve).collect();
        if decks.len() < files.len() {
            return Err(problems.into());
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

fn append(all: &mut Report, mut more: Report) {
    more.diagnostics.iter_mut().for_each(|problem| problem.span.file += all.sources.len() as u32);
    all.sources.append(&mut more.sources);
    all.diagnostics.append(&mut more.diagnostics);
}

/// The file at `choice`, or else the pack's deck that has it as its file stem or name. `noun` is what
/// messages call one.
///
/// # Errors
/// If the file is unreadable, or not exactly one deck is called so.
pub fn find_deck(choice: &Path, known: &[DeckFile], noun: &str) -> Result<DeckFile, Error> {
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
            Err(Error::Usage(format!("`{wanted}` is neither a file nor a {noun} of the packs; {advice}")))
        }
        _ => {
            let paths: Vec<_> = found.iter().map(|deck| deck.path()).collect();
            Err(Error::Usage(format!("several {noun}s are called `{wanted}`; give one of {}", paths.join(", "))))
        }
    }
}
