//! What checking and simulating need from a ruleset, so that each is written once.

use std::sync::Arc;

use affray_arena::{Rules, Skirmish, SkirmishResult};
use affray_core::{Outcome, Report, Ruleset, Seat, World};
use affray_duel::{Deck, Duel, Setup};
use affray_gts::Glossary;
use affray_sim::{FinishedGame, RandomBot, play_battle};
use serde::de::DeserializeOwned;

use crate::{DeckFile, LoadError, Packs, TableContent};

/// Compiled content that bots can play by themselves.
pub trait Playable: Sized + Send + Sync {
    /// What a game starts from.
    type Setup: DeserializeOwned + Sync;

    /// Compiles packs together.
    ///
    /// # Errors
    /// If the content has an error, or is for another ruleset.
    fn from_packs(packs: &Packs) -> Result<Self, LoadError>;

    /// The problems that did not stop the content from compiling.
    fn warnings(&self) -> &Report;

    /// The names and texts that players read.
    fn glossary(&self) -> &Glossary;

    /// Checks that a game can start from a setup and a seed.
    ///
    /// # Errors
    /// With the reason why it cannot.
    fn check_setup(&self, setup: &Self::Setup, seed: u64) -> Result<(), String>;

    /// Plays a game to its end with the ruleset's own bot.
    ///
    /// # Errors
    /// If the setup is refused, or content fails.
    fn play_out(self: &Arc<Self>, setup: &Self::Setup, seed: u64) -> Result<FinishedGame, String>;

    /// Like [`Self::play_out`], with every option listed at every decision, in a ruleset that has options.
    ///
    /// # Errors
    /// If the setup is refused, or content fails.
    fn play_out_listing(self: &Arc<Self>, setup: &Self::Setup, seed: u64) -> Result<FinishedGame, String> {
        self.play_out(setup, seed)
    }
}

/// Content for games of two sides, each of which brings a deck or a team.
pub trait TwoSided: Playable {
    /// What one side brings: a deck or a team.
    type Side: Clone;

    /// The packs' files that describe sides.
    fn side_files(packs: &Packs) -> &[DeckFile];

    /// How many `define` statements the packs hold.
    fn definition_count(&self) -> usize;

    /// The side that a file describes.
    ///
    /// # Errors
    /// With every problem in the file.
    fn side(&self, file: &DeckFile) -> Result<Self::Side, Report>;

    /// An ordinary game between two sides.
    fn pit(sides: [Self::Side; 2]) -> Self::Setup;
}

impl Playable for Duel {
    type Setup = Setup;

    fn from_packs(packs: &Packs) -> Result<Self, LoadError> {
        packs.compile()
    }

    fn warnings(&self) -> &Report {
        self.warnings()
    }

    fn glossary(&self) -> &Glossary {
        self.glossary()
    }

    fn check_setup(&self, setup: &Setup, seed: u64) -> Result<(), String> {
        self.set_up(setup, seed, &mut World::default()).map_err(|error| error.to_string())
    }

    fn play_out(self: &Arc<Self>, setup: &Setup, seed: u64) -> Result<FinishedGame, String> {
        play_battle(self, setup, seed, &mut RandomBot::new(seed)).map_err(|error| error.to_string())
    }

    fn play_out_listing(self: &Arc<Self>, setup: &Setup, seed: u64) -> Result<FinishedGame, String> {
        play_battle(self, setup, seed, &mut RandomBot::new(seed).listing_options()).map_err(|error| error.to_string())
    }
}

impl TwoSided for Duel {
    type Side = Deck;

    fn side_files(packs: &Packs) -> &[DeckFile] {
        packs.decks()
    }

    fn definition_count(&self) -> usize {
        self.definition_count()
    }

    fn side(&self, file: &DeckFile) -> Result<Deck, Report> {
        file.resolve(self)
    }

    fn pit(players: [Deck; 2]) -> Setup {
        Setup::Shuffled(players)
    }
}

/// A team stands in for a seat, and a frame for a decision.
impl Playable for Rules {
    type Setup = Skirmish;

    fn from_packs(packs: &Packs) -> Result<Self, LoadError> {
        packs.compile_arena()
    }

    fn warnings(&self) -> &Report {
        self.warnings()
    }

    fn glossary(&self) -> &Glossary {
        self.glossary()
    }

    fn check_setup(&self, setup: &Skirmish, _: u64) -> Result<(), String> {
        setup.teams.iter().try_for_each(|team| Skirmish::check_team(team, self)).map_err(|error| error.message().into())
    }

    fn play_out(self: &Arc<Self>, setup: &Skirmish, seed: u64) -> Result<FinishedGame, String> {
        let SkirmishResult { winner, frames, checksum } =
            setup.play(self, seed).map_err(|error| error.message().to_owned())?;
        Ok(FinishedGame { outcome: Outcome::won_by(winner.map(Seat)), decisions: frames, checksum, groups: Vec::new() })
    }
}

impl TwoSided for Rules {
    type Side = Vec<u32>;

    fn side_files(packs: &Packs) -> &[DeckFile] {
        packs.teams()
    }

    fn definition_count(&self) -> usize {
        self.definition_count()
    }

    fn side(&self, file: &DeckFile) -> Result<Vec<u32>, Report> {
        file.resolve_team(self)
    }

    fn pit(teams: [Vec<u32>; 2]) -> Skirmish {
        Skirmish { teams }
    }
}

impl Playable for TableContent {
    type Setup = affray_table::Setup;

    fn from_packs(packs: &Packs) -> Result<Self, LoadError> {
        packs.compile_table()
    }

    fn warnings(&self) -> &Report {
        &self.table().catalog().warnings
    }

    fn glossary(&self) -> &Glossary {
        &self.table().catalog().glossary
    }

    fn check_setup(&self, setup: &Self::Setup, seed: u64) -> Result<(), String> {
        self.table().set_up(setup, seed, &mut World::default()).map_err(|error| error.to_string())
    }

    fn play_out(self: &Arc<Self>, setup: &Self::Setup, seed: u64) -> Result<FinishedGame, String> {
        self.play_at_random(setup, seed)
    }
}
