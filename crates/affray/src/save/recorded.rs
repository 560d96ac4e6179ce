//! A game that writes itself down.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Content, Decision, Difference, Game, Input, Mismatch, Recording, Replay};
use crate::RulesetName;

/// A game in progress, with its recording. A clone is a fork of both.
#[derive(Clone, Debug)]
pub struct Recorded<G, N = RulesetName> {
    pub(super) game: G,
    pub(super) recording: Recording<N>,
}

impl<G: Game, N: Clone> Recorded<G, N> {
    /// Starts a game with `rules`, which `content` describes.
    ///
    /// # Errors
    /// If the setup is refused, or content fails before the first decision.
    pub fn start(content: &Content<N>, rules: &Arc<G::Rules>, setup: &G::Setup, seed: u64) -> Result<Self, Mismatch> {
        let game = G::begin(rules, setup, seed, None)?;
        let recording = Recording {
            content: content.clone(),
            setup: serde_json::to_value(setup).map_err(|error| Mismatch::Setup(error.to_string()))?,
            seed,
            labels: BTreeMap::new(),
            start: game.position(),
            decisions: Vec::new(),
            failed: None,
        };
        Ok(Self { game, recording })
    }

    /// Goes on from the end of a recording, with `rules`, which `content` describes. They may have changed, as long as
    /// the game so far has not.
    ///
    /// # Errors
    /// With the first decision that differs.
    pub fn load(content: &Content<N>, rules: &Arc<G::Rules>, recording: &Recording<N>) -> Result<Self, Difference>
    where
        N: PartialEq + std::fmt::Display,
    {
        if recording.content.ruleset != content.ruleset {
            let other = format!("it is a game of `{}`, not of `{}`", recording.content.ruleset, content.ruleset);
            return Err(Difference { decision: 0, input: None, mismatch: Mismatch::Setup(other) });
        }
        let mut replay = Replay::start(rules, recording, None)?;
        replay.seek(recording.decisions.len())?;
        Ok(replay.resume(content))
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The game so far, ready to be [written](Recording::write).
    pub fn recording(&self) -> &Recording<N> {
        &self.recording
    }

    /// Sets one of the recording's [labels](Recording::labels).
    pub fn label(&mut self, name: &str, value: impl ToString) {
        self.recording.labels.insert(name.into(), value.to_string());
    }

    /// Goes back to `game`, a fork from when there were `decisions` decisions.
    ///
    /// # Errors
    /// If the recording has another position there. Nothing then changes.
    pub fn rewind(&mut self, decisions: usize, game: G) -> Result<(), Mismatch> {
        let recorded = self.recording.decisions.iter().map(|decision| &decision.after);
        if [&self.recording.start].into_iter().chain(recorded).nth(decisions) != Some(&game.position()) {
            return Err(Mismatch::Position);
        }
        self.recording.decisions.truncate(decisions);
        (self.game, self.recording.failed) = (game, None);
        Ok(())
    }

    /// Writes down the decision that the game has just made.
    pub(super) fn note(&mut self, input: Input) {
        self.recording.decisions.push(Decision { input, after: self.game.position() });
        self.recording.failed = None;
    }
}
