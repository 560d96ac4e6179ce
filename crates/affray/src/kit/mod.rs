//! A kit for a turn-based game of your own.
//!
//! The kit has what most such games have: a character at each seat, with health, skills and statuses; damage in stages;
//! and the words that statuses have in every ruleset. A [`Game`] adds its own figures, moves, events and words, and
//! says what a step does. Its [`Rules`] are then a [`Ruleset`](crate::Ruleset) like the others, with forks, traces,
//! [scenario tests](crate::scenario::Suite::compile_own), [saves](Recorded) and [bots](crate::bots::TurnBased).
//!
//! ```
//! use std::sync::Arc;
//!
//! use affray::gts::attributes;
//! use affray::kit::{Attributes, Definitions, Flow, Game, Play, Rules, Setup};
//! use affray::sim::RandomBot;
//! use affray::{Battle, Packs, Seat, Source};
//!
//! /// Two boxers take turns: a jab deals 1, and a swing 3 half of the time.
//! #[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
//! struct Bout {
//!     turn: Seat,
//! }
//!
//! impl Game for Bout {
//!     const NAME: &str = "bout";
//!     const KINDS: Attributes<Self, Definitions<Self>> = attributes! {
//!         /// Somebody in the ring.
//!         "boxer()" => |reader, all| all.character(reader, &[]);
//!         /// Something that sits on a boxer.
//!         "status()" => |reader, all| all.status(reader, &[]);
//!     };
//!     type Details = ();
//!     type Move = &'static str;
//!
//!     fn step(play: &mut Play<'_, Self>) -> Flow {
//!         let (seat, other) = (play.game().turn, play.next_seat(play.game().turn));
//!         play.game_mut().turn = other;
//!         match play.ask(seat, &["jab", "swing"])? {
//!             "jab" => play.attack(seat, other, 1.0),
//!             _ if play.roll(2) == 2 => play.attack(seat, other, 3.0),
//!             _ => Ok(()),
//!         }
//!     }
//!
//!     fn name_move(_: &Rules<Self>, punch: &'static str) -> String {
//!         punch.into()
//!     }
//! }
//!
//! let text = "define status { id 1 as Guard; shield 2; } define boxer { id 2 as Ace; health 9; statuses Guard; }";
//! let rules = Arc::new(Rules::<Bout>::compile(&Packs::of([Source::new("bout.gts", text)]))?);
//! let mut battle = Battle::start(&rules, &Setup::of([2, 2]), 7)?;
//! battle.play(&mut RandomBot::new(7))?;
//! assert_eq!(battle.outcome().unwrap().winners().count(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Every seat sees all of such a game but its coming rolls. One with hidden cards, or with no characters, implements
//! [`Ruleset`](crate::Ruleset) and [`Provider`](crate::gts::Provider) itself, on [`core`](crate::core).

mod content;
mod damage;
mod effects;
mod event;
mod play;
mod rules;
mod setup;
mod view;
mod words;

use std::fmt::Debug;
use std::hash::Hash;

use affray_core::{Battle, Seat};
pub use affray_core::{Flow, fail};
use affray_gts::{Args, Attribute, Value, Vocabulary};

pub use self::content::{Definitions, Draft};
pub use self::event::Event;
pub use self::play::{Play, Skill};
pub use self::rules::{Board, MAX_SEATS, Rules, Scratch};
pub use self::setup::{Entrant, Setup, SetupError};
pub use self::view::{CharacterView, EntityView, View};
pub use self::words::{Character, word};

/// A word of a game's content that reads or changes the game.
pub type Native<G> = fn(&mut Play<'_, G>, &Args) -> Flow<Value>;

/// What a block of a game's content may hold, as [`attributes!`](crate::gts::attributes) lists it. It fills in an `M`.
pub type Attributes<G, M> = &'static [Attribute<M, Native<G>>];

/// A game in progress that writes itself down, to be saved.
pub type Recorded<G> = crate::save::Recorded<Battle<Rules<G>>, String>;

/// A game. The value itself holds its own figures, such as whose turn it is, and starts as the default.
pub trait Game: Copy + Default + Debug + PartialEq + serde::Serialize + Send + Sync + 'static {
    /// What manifests and saves call it.
    const NAME: &str;
    /// What may follow `define`. Each row reads a [character](Definitions::character), a
    /// [status](Definitions::status) or a [skill](Definitions::skill), with any attributes of the game's own.
    const KINDS: Attributes<Self, Definitions<Self>>;
    /// The events that it [raises](Play::raise), besides those that every game has.
    const EVENTS: &[Event] = &[];
    /// The members of `DamageType` besides `Physical` and `Piercing`.
    const DAMAGE_TYPES: &[&str] = &[];
    /// How many seats it may have, up to [`MAX_SEATS`].
    const SEATS: std::ops::RangeInclusive<usize> = 2..=2;

    /// What its own attributes fill in.
    type Details: Default + Debug + Send + Sync;
    /// One thing that a seat can be [asked](Play::ask) to pick.
    type Move: Copy + Debug + PartialEq + Hash + Send + Sync;

    /// Plays on from one point of rest to the next, usually by asking for one move and making it.
    ///
    /// It may be run again from its start, so it must depend on nothing but `play`. The last seat alive wins; the game
    /// [ends](Play::end) itself where that might never come.
    ///
    /// # Errors
    /// With whatever `play` gives, which it passes on.
    fn step(play: &mut Play<'_, Self>) -> Flow;

    /// What saves, tests and players call a move.
    fn name_move(rules: &Rules<Self>, made: Self::Move) -> String;

    /// Adds its own words, which [`natives!`](crate::gts::natives) lists with [`word`]. `Context` holds the
    /// `:shortcuts`; the other classes are `Character`, `Entity` and `GameEvent`.
    fn declare(_vocabulary: &mut Vocabulary<Native<Self>>) {}

    /// What its own figures are worth to a seat, in health. Bots add that to the seat's lead.
    fn edge(&self, _seat: Seat) -> f64 {
        0.0
    }
}
