//! Skills, whichever language they are written in.
//!
//! A skill is a core [`Definition`](affray_core::Definition). Its triggers are its *listeners*: one for each timing
//! that it fires or refreshes at, and one for each modifier that it answers.

use affray_core::{DefId, Flow, Location, Symbol};
use affray_gts::Value;
use smallvec::SmallVec;

use crate::{Area, Game, Phase, Scope, Topic};

/// A skill or a status.
pub type Definition = affray_core::Definition<Skill, Hook>;
/// One listener.
pub type Trigger = affray_core::Trigger<Hook>;

/// Runs skills that are written in another language. It is shared between threads.
pub trait SkillHost: Send + Sync {
    /// Runs one of a skill's [`Code::Hosted`].
    fn call(&self, game: &mut Game<'_>, code: u32, skill: DefId, arguments: &[Value]) -> Flow<Value>;
    /// Runs one of its own functions that it has handed to the game.
    fn call_function(&self, game: &mut Game<'_>, function: Value, arguments: &[Value]) -> Flow<Value>;
    /// A step has ended, well or not. Objects may move now, so the host must forget every one of them.
    fn end_step(&self, game: &mut Game<'_>) -> Flow;
}

/// Something to run.
#[derive(Clone, Copy, Debug, Default)]
pub enum Code {
    /// Nothing. The default applies.
    #[default]
    None,
    /// It always gives this.
    Const(Value),
    /// A part of the rules.
    Rule(fn(&mut Game<'_>, &[Value]) -> Flow<Value>),
    /// GamingTS.
    Script(u32),
    /// The host's.
    Hosted(u32),
}

impl Code {
    /// Whether there is anything to run.
    #[inline]
    pub fn is_some(self) -> bool {
        !matches!(self, Self::None)
    }
}

/// The part that a listener plays at its timing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString)]
pub enum Role {
    /// Bookkeeping before any use: no question, no count, no announcement.
    Refresh,
    /// It is offered, paid for, counted and used. Modifiers have this role too.
    #[default]
    Use,
    /// Bookkeeping after every use.
    LateRefresh,
}

/// What is known to hold whenever a listener does anything, so that the other seats need not be tried.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Guard {
    /// The player has this skill. The rules also test that it is in force, unless the listener's own code is hosted.
    pub owner_of: Option<DefId>,
    /// The player is the timing's target.
    pub is_target: bool,
    /// For a modifier, "the player" is its second argument and not its first.
    pub is_of_second: bool,
    /// For a modifier, the code is known to give one answer whatever a card's target is.
    pub ignores_target: bool,
}

/// What must be true of a timing's data, or of a modifier's card, for a listener to be tried at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Occasion {
    /// Nothing.
    #[default]
    Any,
    /// It is this phase.
    Phase(Phase),
    /// Its card has one of these true names. Spare places are empty.
    Card([Symbol; 4]),
    /// The player loses a card from this area.
    Loss(Area),
}

/// The table's part of a trigger. At a timing, each code gets `(raising, target, player, data)`.
#[derive(Clone, Debug, Default)]
pub struct Hook {
    /// Whose it is. Linking sets this.
    pub skill: DefId,
    /// What it listens to.
    pub topic: Topic,
    /// How.
    pub role: Role,
    /// Higher ones go first. At 0 or below, nobody is asked for their order.
    pub priority: f64,
    /// Whom it can concern.
    pub guard: Guard,
    /// When.
    pub occasion: Occasion,
    /// Whether it may fire. By default the guard is the whole condition.
    pub condition: Code,
    /// How often it is offered in one raising. The default is once.
    pub times: Code,
    /// How it is offered. The default is one [`Game::do_cost`].
    pub offer: Code,
    /// Whether it is invoked. The default is a question of yes or no.
    pub cost: Code,
    /// What it does; true ends the timing. For a modifier, its answer.
    pub effect: Code,
}

impl Hook {
    /// A listener that has no limits of usage.
    pub fn into_trigger(self) -> Trigger {
        Trigger { topics: self.topic.bit(), usages: SmallVec::new(), hook: self }
    }
}

/// How a skill is used, other than through its listeners.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString)]
pub enum Sort {
    /// It is not.
    #[default]
    Passive,
    /// With cards and targets, in the play phase or when a skill asks for it.
    Active,
    /// It makes a card to use or to respond with.
    ViewAs,
    /// It is what a card does.
    Card,
    /// It is an entity that sits on a player for a while. It fires without a question or an announcement.
    Status,
}

/// The code of active, view-as and card skills. `cards` and `selected` are lists, and `terms` is a
/// [`Request`](crate::data::Request)'s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::VariantArray)]
pub enum Callback {
    /// `(player, card, terms)`: whether it can be used, and for a view-as skill, in the play phase. By default its
    /// limits decide, and a card with fixed targets needs one.
    CanUse,
    /// `(player, is_response, effect)`: whether a view-as skill can answer a request. The default is yes.
    CanAnswer,
    /// `(player)`: a list of texts or numbers, of which the player first picks one. Nothing means no such pick.
    Interaction,
    /// `(player)`: a list of ids of cards that may be picked besides the player's own.
    ExtraCards,
    /// `(player, id, cards)`: whether this card can be picked too. By default any can, if there is a most.
    CardFilter,
    /// `(player, to, selected, cards, card, terms)`: whether this target can be picked too. By default any can, if
    /// there is a most; for a card, [`Game::accepted_seats`] and its limits decide.
    TargetFilter,
    /// `(player, to, selected, card, terms)`: whether a card suits a target, however many it has. The default is yes.
    /// The skill's `reach` and `spares_user` apply first.
    Suits,
    /// `(player, selected, cards, card)`: whether the picks are complete. By default their numbers decide.
    Feasible,
    /// `(player)`: the fewest cards. The default is 0.
    MinCards,
    /// `(player)`: the most cards.
    MaxCards,
    /// `(player)`: the fewest targets. The default is 0.
    MinTargets,
    /// `(player, card)`: the most targets.
    MaxTargets,
    /// `(player, cards)`: the card that a view-as skill makes of these, or nothing.
    ViewAs,
    /// `(player, use, skill use)`: a view-as skill's price. It may change the use; text refuses it.
    BeforeUse,
    /// `(player, use, is_response)`: once the card that a view-as skill made has been used or played.
    AfterUse,
    /// `(skill use)` for an active skill's effect, or `(use)` as a card is declared.
    OnUse,
    /// `(use, is_finished)`: before and after a card's effects on all of its targets.
    OnAction,
    /// `(effect)`: true skips this target.
    AboutToEffect,
    /// `(effect)`: what a card does.
    OnEffect,
    /// `(effect)`: a delayed trick has been cancelled.
    OnNullified,
    /// `(player, is_start)`: the skill has been gained.
    OnAcquire,
    /// `(player, is_death)`: the skill has been lost.
    OnLose,
}

impl Callback {
    /// Every callback. Each converts to and from its name.
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;
}

/// How far a card's targets may be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reach {
    /// Anywhere.
    #[default]
    Any,
    /// In the user's attack range.
    AttackRange,
    /// Within the skill's `distance_limit`.
    Distance,
}

/// The table's part of a definition.
#[derive(Clone, Debug, Default)]
pub struct Skill {
    /// The name that content and answers know it by.
    pub key: Symbol,
    /// Where it is written.
    pub location: Option<Location>,
    /// How it is used.
    pub sort: Sort,
    /// The skill that a player must have in force to have this one, if that is another.
    pub parent: Option<DefId>,
    /// The skills that come and go with it.
    pub related: Vec<DefId>,
    /// The names under which each use is counted.
    pub counts_as: SmallVec<[Symbol; 2]>,
    /// The most uses in each [`Scope`]. They bind active and view-as skills without [`Callback::CanUse`], and cards.
    pub limits: [Option<i32>; 4],
    /// A mark that each use flips between 0 and 1.
    pub switch: Option<Symbol>,
    /// The pattern of the cards that a view-as skill makes.
    pub pattern: Symbol,
    /// How far a card reaches.
    pub reach: Reach,
    /// See [`Reach::Distance`].
    pub distance_limit: i32,
    /// Whether a card never suits its user.
    pub spares_user: bool,
    /// The name of the card that gives it, if it is equipment's. Such skills are offered after a player's own.
    pub equipment: Option<Symbol>,
    /// The scope at whose end its `duration` drops and its limits per round refill.
    pub clock: Scope,
    /// What a client shows when it is used.
    pub animation: Symbol,
    /// Whether a client shows nothing.
    pub is_mute: bool,
    /// Whether it listens in every room from the start.
    pub is_global: bool,
    /// Whether what voids only optional skills leaves it alone.
    pub is_compulsory: bool,
    /// Whether nothing voids it.
    pub is_permanent: bool,
    /// Whether only a lord gets it from a general.
    pub is_lords: bool,
    /// The kingdoms in which a general gives it. With none, all.
    pub kingdoms: Vec<Symbol>,
    /// Whether it follows FreeKill's legacy API, in which ending a timing also cancels what it leads up to.
    pub is_legacy: bool,
    /// Its code, by [`Callback`].
    pub callbacks: [Code; Callback::ALL.len()],
}

impl Skill {
    /// One of its callbacks.
    #[inline]
    pub fn code(&self, callback: Callback) -> Code {
        self.callbacks[callback as usize]
    }
}
