//! Printing a recording's decisions, each with its trace.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::sync::Arc;

use affray::save::{Input, Recording, Replay};
use affray::{Seat, Trace, printable};
use serde::Serialize;

use super::replayed::Replayed;
use crate::play::show::Board;

const BOARD_WIDTH: usize = 120;

pub struct Explainer<'a> {
    /// The decisions to explain, counted from 1. The start is 0.
    pub range: RangeInclusive<usize>,
    pub seat: Option<Seat>,
    pub is_json: bool,
    /// What the ruleset calls a decision.
    pub noun: &'a str,
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    decision: Option<usize>,
    #[serde(flatten)]
    input: Option<&'a Input>,
    trace: &'a Trace,
}

impl Explainer<'_> {
    /// Explains as far as the game follows its recording, and the decision at which it stops doing so. To report that
    /// is left to the caller.
    pub fn write<G: Replayed>(
        &self,
        rules: &Arc<G::Rules>,
        recording: &Recording,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let mut trace = Trace::default();
        let Ok(mut replay) = Replay::<G>::start(rules, recording, Some(&mut trace)) else { return Ok(()) };
        if self.range.contains(&0) {
            self.entry(0, None, &trace, out)?;
        }
        let mut is_alike = replay.seek(self.range.start().saturating_sub(1)).is_ok();
        while is_alike && let Some(decision) = replay.upcoming().filter(|_| replay.done() < *self.range.end()) {
            let (number, mut trace) = (replay.done() + 1, Trace::default());
            is_alike = replay.step(Some(&mut trace)).is_ok();
            self.entry(number, Some(&decision.input), &trace, out)?;
        }
        if let Some(input) = recording.failed.as_ref().filter(|_| is_alike && replay.done() < *self.range.end()) {
            let mut trace = Trace::default();
            let _ = replay.game().clone().follow(input, Some(&mut trace));
            self.entry(replay.done() + 1, Some(input), &trace, out)?;
        }
        match replay.game().board(self.seat).filter(|_| is_alike && !self.is_json) {
            Some(board) => writeln!(out, "\n{}\n", board_text(&board)),
            None => Ok(()),
        }
    }

    fn entry(&self, number: usize, input: Option<&Input>, trace: &Trace, out: &mut impl Write) -> io::Result<()> {
        let seen = self.seat.map(|seat| trace.seen_by(seat));
        let trace = seen.as_ref().unwrap_or(trace);
        // That another seat was asked at all may give away what it holds, so only what came of it is told.
        let is_known = |input: &&Input| self.seat.is_none() || input.seat.is_none() || input.seat == self.seat;
        let known = input.filter(is_known);
        if trace.entries().is_empty() && known.is_none_or(|input| input.seat.is_none() && input.picks.is_empty()) {
            return Ok(());
        }
        if self.is_json {
            let decision = (known.is_some() || input.is_none()).then_some(number);
            return writeln!(out, "{}", serde_json::to_string(&Json { decision, input: known, trace })?);
        }
        match (input, known) {
            (None, _) => writeln!(out, "start"),
            (_, Some(input)) => writeln!(out, "{} {number}: {input}", self.noun),
            (_, None) => Ok(()),
        }?;
        trace.to_string().lines().try_for_each(|line| writeln!(out, "  {line}"))
    }
}

fn board_text(board: &Board) -> String {
    format!("{}\n{}", printable(&board.heading), board.lines(BOARD_WIDTH).concat().join("\n"))
}
