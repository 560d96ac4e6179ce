//! Playing one game of a batch: by which bots, and what is kept of it.
//!
//! A game is first played as fast as it can be. What has to be counted or recorded is read from a second run of its
//! decisions, so that asking for more never changes the game.

mod fight;
mod turns;
mod watch;

use std::sync::atomic::AtomicBool;

use affray_sim::{BotName, Effort, FinishedGame};

pub(crate) use self::fight::play_fight;
pub(crate) use self::turns::play_turns;
use crate::save::{Content, Recording};

/// How [`Playable::play_as`](crate::Playable::play_as) plays. The default is the fastest.
#[derive(Clone, Copy, Debug, Default)]
pub struct Manner<'a> {
    /// The bots of a duel or a table, dealt to the seats in turn. With none, all are random. An arena has only its
    /// brawlers, and fails with any other.
    pub bots: &'a [BotName],
    /// How hard a search thinks.
    pub effort: Effort,
    /// Whether random bots have every option listed and priced.
    pub lists_options: bool,
    /// Whether to count the [uses](FinishedGame::uses) of cards and skills.
    pub counts_uses: bool,
    /// With a description of the content, the game is recorded.
    pub record: Option<&'a Content>,
    /// Once this is set, bots that think give the game up.
    pub stop: Option<&'a AtomicBool>,
}

/// A game that has been played.
#[derive(Debug)]
pub struct Played {
    /// How it ended, or why it could not.
    pub result: Result<FinishedGame, String>,
    /// Its recording, up to a failure too, if one was asked for and the game could start.
    pub recording: Option<Recording>,
}
