//! What checking and simulating need from a ruleset, so that each is written once.

use std::sync::Arc;

use affray_arena::{Rules, Skirmish};
use affray_core::{Report, Ruleset, World};
use affray_duel::{Deck, Duel, Setup};
use affray_gts::Glossary;
use affray_sim::{FinishedGame, Used};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::batch::{Manner, Played, play_fight, play_turns};
use crate::{DeckFile, LoadError, Packs, TableContent};

/// Compiled content that bots can play by themselves.
pub trait Playable: Sized + Send + Sync {
    /// What a game starts from.
    type Setup: Serialize + DeserializeOwned + Send + Sync;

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
    fn play_out(self: &Arc<Self>, setup: &Self::Setup, seed: u64) -> Result<FinishedGame, String> {
        self.play_as(setup, seed, &Manner::default()).expect("nothing stops it").result
    }

    /// Plays a game to its end, unless it is [stopped](Manner::stop).
    fn play_as(self: &Arc<Self>, setup: &Self::Setup, seed: u64, manner: &Manner<'_>) -> Option<Played>;

    /// The name that players see of a card or a skill that was used.
    fn name_of(&self, used: &Used) -> Option<&str>;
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

    /// The ids of each side's characters or kinds of fighter.
    fn members(setup: &Self::Setup) -> [Vec<u32>; 2];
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

    fn play_as(self: &Arc<Self>, setup: &Setup, seed: u64, manner: &Manner<'_>) -> Option<Played> {
        play_turns(self, setup, seed, manner)
    }

    fn name_of(&self, used: &Used) -> Option<&str> {
        let caption = match used {
            Used::Card(id) => self.glossary().by_id(id.parse().ok()?),
            Used::Skill(id) => self.glossary().by_kind_and_id("skill", id.parse().ok()?),
        };
        caption.map(|caption| &*caption.name)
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

    fn members(setup: &Setup) -> [Vec<u32>; 2] {
        match setup {
            Setup::Shuffled(decks) | Setup::Stacked(decks) => decks.each_ref().map(|deck| deck.characters.clone()),
            Setup::Position(scene) => {
                scene.players.each_ref().map(|side| side.characters.iter().map(|character| character.id).collect())
            }
        }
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

    fn play_as(self: &Arc<Self>, setup: &Skirmish, seed: u64, manner: &Manner<'_>) -> Option<Played> {
        Some(play_fight(self, setup, seed, manner))
    }

    fn name_of(&self, used: &Used) -> Option<&str> {
        let (Used::Card(key) | Used::Skill(key)) = used;
        self.ability_name(key)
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

    fn members(setup: &Skirmish) -> [Vec<u32>; 2] {
        setup.teams.clone()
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

    fn play_as(self: &Arc<Self>, setup: &Self::Setup, seed: u64, manner: &Manner<'_>) -> Option<Played> {
        play_turns(self.table(), setup, seed, manner)
    }

    fn name_of(&self, used: &Used) -> Option<&str> {
        let catalog = self.table().catalog();
        Some(match used {
            Used::Card(key) => &catalog.kinds[catalog.find_kind(catalog.symbols.get(key)?)?].name,
            Used::Skill(key) => &catalog.skills[catalog.find_skill(catalog.symbols.get(key)?)?.index()].name,
        })
    }
}
