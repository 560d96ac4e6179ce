//! Compiled content.

use affray_core::{
    Asker, DefId, Flow, Outcome, Refusal, Report, Ruleset, Seat, Span, Step, Symbol, Topics, Usage, VariableSpec,
};
use affray_gts::entity::ListenTo;
use affray_gts::{FunctionId, Program, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::dice::{Cost, CostKind, Dice, Die};
use crate::game::{Ear, Face, Game, Needs, Scratch, Traits};
use crate::state::{Board, Next, State, World};
use crate::words::Native;
use crate::words::timeless::Timeless;
use crate::{Choice, GameVersion, Kind, Setup, SetupError, View, symbol};

pub(crate) type Definition = affray_core::Definition<Details, Hook>;
pub(crate) type Trigger = affray_core::Trigger<Hook>;

/// The ids of the entities that the rules themselves create. Where packs lack one, a default stands in.
pub(crate) mod known {
    pub const FROZEN: u32 = 106;
    pub const CRYSTAL: u32 = 111;
    pub const BURNING: u32 = 115;
    pub const BLOOM: u32 = 116;
    pub const QUICKEN: u32 = 117;
    pub const ADVENTURE_DONE: u32 = 171;
    pub const COST_UP: u32 = 201;
    pub const COST_DOWN: u32 = 202;
    pub const LUNAR_CLOUD: u32 = 205;
    pub const EMPOWERED: u32 = 206;
    pub const LUNAR_CRYSTAL: u32 = 211;
    pub const SATIATED: u32 = 303300;
}

/// The `duel` rules with their content. Share it between battles and threads in an `Arc`.
#[derive(Debug)]
pub struct Duel {
    pub(crate) program: Program<Native>,
    pub(crate) glossary: affray_gts::Glossary,
    /// By [`DefId`], in the order that random picks draw from.
    pub(crate) definitions: Vec<Definition>,
    /// The topics of each definition's triggers, but for those on its own disposal, which need no looking for.
    pub(crate) hears: Vec<Topics>,
    /// Those of them that it hears from a hand or a pile.
    pub(crate) hears_off_stage: Vec<Topics>,
    /// The topics that it hears its own disposal by.
    pub(crate) hears_own_disposal: Vec<Topics>,
    /// What choosing an action reads of each card.
    pub(crate) faces: Vec<Face>,
    /// Every definition's triggers in brief, and where each definition's start.
    pub(crate) ears: (Vec<Ear>, Vec<u32>),
    pub(crate) ids: FxHashMap<(Space, u32), DefId>,
    /// Each character skill's [`Skill::number`], by its id.
    pub(crate) skill_numbers: FxHashMap<u32, u16>,
    /// The entities that random picks draw from.
    pub(crate) discoverable: Vec<DefId>,
    /// The same, by type of card and by tag.
    pub(crate) discoverable_by: FxHashMap<Symbol, Vec<DefId>>,
    /// The ids of the cards that an adventure can start at.
    pub(crate) adventure_spots: Vec<u32>,
    pub(crate) extensions: Vec<DefId>,
    pub(crate) extensions_hear: Topics,
    /// The actions that any extension cares for.
    pub(crate) extensions_need: Traits,
    /// The extensions that can be dormant.
    pub(crate) timeless_extensions: u64,
    pub(crate) timeless: Timeless,
    pub(crate) warnings: Report,
    pub(crate) definition_count: usize,
    /// The version of the game that it follows, unless that is the current one.
    pub(crate) version: Option<GameVersion>,
    /// Whether what content reads as a card's cost leaves out its attachments, as in old versions of the game.
    pub(crate) reads_printed_costs: bool,
}

/// Ids are unique within one of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Space {
    Character,
    Entity,
    Attachment,
    Extension,
    Skill,
}

/// What a definition defines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Sort {
    Character,
    #[default]
    Status,
    CombatStatus,
    Summon,
    Support,
    Equipment,
    EventCard,
    Attachment,
    Extension,
}

impl Sort {
    pub const CARDS: u16 = Self::Support.bit() | Self::Equipment.bit() | Self::EventCard.bit();

    /// This sort's place in a set of them.
    pub const fn bit(self) -> u16 {
        1 << self as u16
    }

    pub fn is_card(self) -> bool {
        Self::CARDS & self.bit() != 0
    }

    pub fn symbol(self) -> Symbol {
        Symbol(symbol::CHARACTER.0 + self as u32)
    }

    pub fn space(self) -> Space {
        match self {
            Self::Character => Space::Character,
            Self::Attachment => Space::Attachment,
            Self::Extension => Space::Extension,
            _ => Space::Entity,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Details {
    pub sort: Sort,
    /// The name that code knows it by.
    pub binding: String,
    /// The extensions that its code reads, as a set.
    pub extensions: u64,
    /// Whether it has conditions that are tested while it is in a hand or a pile.
    pub is_tested_off_stage: bool,
    /// A character's or a technique's skills.
    pub skills: Vec<Skill>,
    /// What playing a card does.
    pub play: Option<Box<Skill>>,
    pub is_undiscoverable: bool,
    pub is_untunable: bool,
    /// The characters that a talent is for.
    pub talent_of: Vec<u32>,
    pub restrictions: crate::deck::Restrictions,
    pub element: Option<Die>,
    /// A [bit](crate::element::Reaction::bit) for each lunar reaction that a character enables.
    pub lunar: u32,
    /// The variable that a character has in place of energy.
    pub special_energy: Option<Symbol>,
    pub nightsoul: Option<u32>,
    /// A character's health and energy, at most.
    pub most: (i32, i32),
    /// The figure of its hint: a number, a text, a function of the state and the entity, or undefined.
    pub hint: Option<Value>,
    /// What an attachment does to its card.
    pub changes: Vec<CardChange>,
    /// An extension's first state, flattened.
    pub first_state: Vec<u64>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum CardChange {
    /// By a number, or by what a function of the state and the attachment gives.
    AddCost(Value),
    DeductCost(Value),
    CostKind(CostKind),
    TuneInto(Die),
    Untunable,
    Effectless,
}

/// What is known of anything that runs: a skill, a card or a handler.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Source {
    /// Cards and handlers have fractions above their definition's id, so that they never equal a skill's.
    pub id: f64,
    /// `normal`, `elemental`, `burst`, `technique` or `playCard`.
    pub kind: Option<Symbol>,
    /// The variable of its limit per round.
    pub per_round: Option<Symbol>,
    /// The id of the extension that its code reads.
    pub extension: Option<u32>,
    pub span: Span,
}

/// Something that a player can use or play.
#[derive(Clone, Debug, Default)]
pub(crate) struct Skill {
    pub source: Source,
    /// Tells it from every other skill in the round's log.
    pub number: u16,
    pub cost: Cost,
    pub is_fast: bool,
    pub is_hidden: bool,
    pub is_prepared: bool,
    pub gains_no_energy: bool,
    pub is_always_plunging: bool,
    pub targets: Vec<Targets>,
    /// How many choices of targets it can have, if that is known to be few.
    pub most_choices: Option<u8>,
    /// Whether paying is all that it takes: it has no targets, limits or requirements.
    pub is_plain: bool,
    pub traits: Traits,
    pub requirements: Vec<Requirement>,
    pub usages: SmallVec<[Usage; 2]>,
    pub effects: Vec<Effect>,
}

/// The candidates for one of a skill's targets.
#[derive(Clone, Debug)]
pub(crate) enum Targets {
    Query(Value),
    Code(FunctionId),
    /// The player's living characters, with a tag if one is given.
    Characters(Option<Symbol>),
    /// The characters that the card is a talent of, who may have to be able to use skills.
    Talented {
        must_act: bool,
    },
    /// Those who have not eaten, who may have to be injured.
    Unsatiated {
        must_be_injured: bool,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Requirement {
    Code(FunctionId),
    TalentedIsActive,
    SomeoneUnsatiated,
    NobodySatiated,
}

/// One thing that a skill, a card or a handler does. All but the first two are what attributes stand for.
#[derive(Clone, Debug)]
pub(crate) enum Effect {
    Code(FunctionId),
    /// Calls a function with an extension's state and the event.
    Mutate(Value),
    Dispose,
    /// Takes the card out of play for this reason, without spending its usage.
    Leave(Symbol),
    Equip,
    /// Moves the card to the supports, and ends the effects if there is no room.
    Support,
    StartAdventure,
    SatiateTarget,
    SatiateAll,
    Upkeep(Box<[VariableSpec]>),
    Shield,
    Conflict {
        ids: Box<[u32]>,
        anywhere: bool,
    },
    /// Uses a skill, or the normal attack, after giving the character a status with these options.
    Prepared {
        skill: Option<u32>,
        next: Option<(u32, Value)>,
        /// Whether the status has a `usage`, which then says when it goes.
        repeats: bool,
    },
    Blessing([Die; 2]),
    HintSwirled,
    HintDamaged,
    LeaveWithNightsoul,
    EndNightsoul,
}

/// Which part of an event `listenTo` is measured against.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum About {
    #[default]
    Anything,
    Player,
    Subject,
    /// Where the subject is, so that `myself` never matches.
    SubjectPlace,
    Source,
    /// The subject or the source.
    Either,
    /// The subject must be the listener.
    Listener,
}

/// What an event's name, or an attribute, requires beyond the topic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Test {
    #[default]
    Always,
    HasDiceCost,
    HasVoidCost,
    IsSlow,
    ByCharacter,
    ByTechnique,
    HitsOpponent,
    HasValue,
    IsOpen,
    CanUseSkills,
    WasDrawn,
    StaysInHand,
    IsNotInPile,
    IsNotDiscard,
    IsCustom(Value),
    Shields,
    MasterLeft,
    NightsoulIsSpent,
    IsBlessed([Die; 2]),
    IsSwirl,
    IsSwirlable,
    /// A limit per round is not at its first value.
    HasSpentUses,
}

/// The duel's part of a trigger.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hook {
    pub source: Source,
    /// The definition that holds it, and its place among that one's triggers.
    pub home: (DefId, u16),
    pub about: About,
    pub listen_to: ListenTo,
    pub test: Test,
    /// A [bit](crate::state::Zone::bit) for each zone that it fires from.
    pub zones: u8,
    /// Whether it also fires on a defeated character.
    pub outlives: bool,
    pub needs: Needs,
    pub conditions: Box<[FunctionId]>,
    pub effects: Box<[Effect]>,
}

impl Duel {
    /// The problems that did not stop the content from compiling.
    pub fn warnings(&self) -> &Report {
        &self.warnings
    }

    /// The name and the text of every definition.
    pub fn glossary(&self) -> &affray_gts::Glossary {
        &self.glossary
    }

    /// How many `define` statements the packs hold.
    pub fn definition_count(&self) -> usize {
        self.definition_count
    }

    #[inline]
    pub(crate) fn definition(&self, def: DefId) -> &Definition {
        &self.definitions[def.index()]
    }

    #[inline]
    pub(crate) fn ears(&self, def: DefId) -> &[Ear] {
        let (ears, starts) = &self.ears;
        &ears[starts[def.index()] as usize..starts[def.index() + 1] as usize]
    }

    /// The extensions to wake as an instance arrives. What a condition wakes is undone with it, so it would catch up
    /// again each time.
    #[inline]
    pub(crate) fn extensions_tested(&self, def: DefId, is_on_stage: bool) -> u64 {
        let details = &self.definition(def).details;
        if is_on_stage || details.is_tested_off_stage { details.extensions } else { 0 }
    }

    #[inline]
    pub(crate) fn find(&self, space: Space, id: u32) -> Option<DefId> {
        self.ids.get(&(space, id)).copied()
    }
}

impl Ruleset for Duel {
    type Board = Board;
    type Store = ();
    type Scratch = Scratch;
    type Setup = Setup;
    type SetupError = SetupError;
    type Kind = Kind;
    type Choice = Choice;
    type Payment = Dice;
    type View = View;

    fn set_up(&self, setup: &Setup, seed: u64, world: &mut World) -> Result<(), SetupError> {
        crate::setup::set_up(self, setup, seed, world)
    }

    fn step(&self, step: &mut Step<Self>, asker: &mut Asker<'_, Self>) -> Flow {
        Game::new(self, step, asker).advance()
    }

    fn begin_play(&self, step: &mut Step<Self>, asker: &mut Asker<'_, Self>) {
        Game::new(self, step, asker).lull_extensions();
    }

    fn interrupt_play(&self, step: &mut Step<Self>, asker: &mut Asker<'_, Self>) {
        Game::new(self, step, asker).rouse_extensions();
    }

    #[inline]
    fn outcome(&self, state: &State) -> Option<Outcome> {
        (state.board.next == Next::Nothing).then(|| Outcome::won_by(state.board.winner))
    }

    fn check_payment(&self, state: &State, choice: Option<&Choice>, payment: &Dice) -> Result<(), Refusal> {
        crate::choice::check_payment(state, choice, payment).map_err(Refusal::Payment)
    }

    fn view(&self, state: &State, seat: Option<Seat>) -> View {
        View::new(self, state, seat)
    }

    fn checksum(&self, state: &State) -> u64 {
        crate::view::checksum(self, state)
    }

    fn secrets(&self) -> Option<&dyn affray_core::Secrets<Self>> {
        Some(self)
    }
}
