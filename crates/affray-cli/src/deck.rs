//! `affray deck`: turns a share code into a deck file, and back.

use std::path::{Path, PathBuf};

use affray::duel::GameVersion;
use affray::{DeckFile, Packs, RulesetName, ShareIds};

use crate::console::{Failure, print_result};

#[derive(clap::Args)]
pub struct Options {
    /// A share code, to print its deck file, or a deck file, to print its code
    #[arg(value_name = "CODE|FILE")]
    deck: String,
    /// A JSON object from share ids to definitions' ids
    #[arg(long, value_name = "FILE")]
    share_ids: PathBuf,
    /// A folder or .gts file that defines the cards; repeatable [default: the starter pack]
    #[arg(long = "pack", value_name = "PACK")]
    packs: Vec<PathBuf>,
    /// Check the deck against an earlier version of the game, such as v4.7.0 [default: the current]
    #[arg(long, value_name = "VERSION")]
    game_version: Option<GameVersion>,
    /// Spell the code in another of its 256 ways
    #[arg(long, value_name = "N")]
    salt: Option<u8>,
}

pub fn run(Options { deck, share_ids, packs, game_version, salt }: &Options) -> Result<(), Failure> {
    // No code has a dot.
    let is_file = deck.contains('.') || Path::new(deck).is_file();
    if salt.is_some() && !is_file {
        return Err(Failure::Usage("--salt is for making a code, so it needs a deck file".into()));
    }
    let ids = ShareIds::read(share_ids)?;
    let rules = Packs::choose(packs, Some(RulesetName::Duel), *game_version)?.0.compile()?;
    if is_file {
        let code = ids.encode(&DeckFile::read(deck)?.resolve(&rules)?, salt.unwrap_or(0));
        return print_result(&code.map_err(|error| Failure::Message(format!("{deck}: {error}")))?);
    }
    let decoded = ids.decode(deck).map_err(|error| Failure::Message(error.to_string()))?;
    let file = DeckFile::listing("<share code>", &decoded, &rules);
    // A deck that breaks a rule is still printed, to be mended.
    print_result(file.text().trim_end())?;
    Ok(file.resolve(&rules).map(drop)?)
}
