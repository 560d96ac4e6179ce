//! Playing a resample onwards, in thought.

use affray_core::{Answer, Battle, Policy, Question, Ruleset, Seat, Seen, SplitMix};

use super::{Move, Tactics};

/// A playout that has not reached its horizon by now never may.
const MOST_PICKS: usize = 400;

/// Where a playout stops.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Until {
    Rest,
    Horizon,
    /// The end of the game. Unguided picks are then uniform, which a ruleset can play fastest.
    End,
}

/// Makes the first picks of a playout.
pub(super) trait Guide<R: Ruleset> {
    /// Whether it wants the next pick.
    fn is_leading(&self) -> bool;

    /// The position of the move to make. Once it has stopped leading, that is [`by_habit`].
    fn lead(&mut self, seat: Seat, moves: &[Move<R>], rng: &mut SplitMix) -> usize;
}

/// Leaves every pick to habit.
pub(super) struct Unguided;

impl<R: Ruleset> Guide<R> for Unguided {
    fn is_leading(&self) -> bool {
        false
    }

    fn lead(&mut self, _: Seat, moves: &[Move<R>], rng: &mut SplitMix) -> usize {
        by_habit(moves, rng)
    }
}

/// What the playouts for one pick share.
pub(super) struct Imagination<R: Ruleset> {
    pub tactics: &'static dyn Tactics<R>,
    pub rng: SplitMix,
    /// How many have been played.
    pub decisions: u64,
    moves: Vec<Move<R>>,
    picks: Vec<R::Choice>,
}

impl<R: Ruleset> Imagination<R> {
    pub fn new(tactics: &'static dyn Tactics<R>, rng: SplitMix) -> Self {
        Self { tactics, rng, decisions: 0, moves: Vec::new(), picks: Vec::new() }
    }

    /// The moves of a resample's open question.
    pub fn moves_of(&self, sample: &Battle<R>) -> Vec<Move<R>> {
        let mut moves = Vec::new();
        sample.question().into_iter().for_each(|question| self.tactics.list_moves(sample, question, &mut moves));
        moves
    }

    /// Forks `start` into `fork`, answers its question with `first`, and plays on.
    pub fn play(
        &mut self,
        start: &Battle<R>,
        fork: &mut Battle<R>,
        first: &Answer<R>,
        guide: &mut impl Guide<R>,
        until: Until,
    ) {
        let Some(seat) = start.question().map(|question| question.seat) else { return };
        fork.clone_from(start);
        self.picks.clear();
        let mut playout = Playout { mind: self, start, seat, first: Some(first), guide, until, decisions: 0 };
        // Content that fails in thought is judged where it stopped; the real game reports it if it gets there.
        let decisions = fork.play(&mut playout).unwrap_or(playout.decisions);
        self.decisions += decisions;
    }

    /// What a position is worth to a seat, from 0 to 1. The margin counts a little, so that a bot that is sure to win
    /// or to lose still has a reason to play well.
    pub fn worth(&self, battle: &Battle<R>, seat: Seat) -> f64 {
        const MARGINS_SHARE: f64 = 0.3;
        let standing = self.tactics.standing(battle, seat);
        battle.outcome().map_or(standing, |outcome| {
            let result = if outcome.is_draw() { 0.5 } else { f64::from(u8::from(outcome.has_won(seat))) };
            MARGINS_SHARE * standing + (1.0 - MARGINS_SHARE) * result
        })
    }
}

struct Playout<'a, R: Ruleset, G> {
    mind: &'a mut Imagination<R>,
    start: &'a Battle<R>,
    seat: Seat,
    first: Option<&'a Answer<R>>,
    guide: &'a mut G,
    until: Until,
    decisions: u64,
}

impl<R: Ruleset, G> Playout<'_, R, G> {
    fn has_arrived(&self, question: &Question<R>) -> bool {
        let Imagination { tactics, picks, .. } = &*self.mind;
        match self.until {
            Until::End => false,
            _ if picks.len() >= MOST_PICKS => true,
            Until::Rest => tactics.is_at_rest(question),
            Until::Horizon => tactics.is_horizon(question, self.seat, picks),
        }
    }
}

impl<R: Ruleset, G: Guide<R>> Policy<R> for Playout<'_, R, G> {
    fn answer(&mut self, question: &Question<R>, _: &Seen<'_, R>) -> Answer<R> {
        let answer = if let Some(first) = self.first.take() {
            first.clone()
        } else if self.has_arrived(question) {
            // An answer that is refused is how a policy ends its play.
            return Answer::new([usize::MAX]);
        } else if self.until == Until::End && !self.guide.is_leading() {
            crate::random::pick(question, &mut self.mind.rng)
        } else {
            let Imagination { tactics, rng, moves, .. } = &mut *self.mind;
            moves.clear();
            tactics.list_moves(self.start, question, moves);
            moves[self.guide.lead(question.seat, moves, rng)].answer.clone()
        };
        self.decisions += u64::from(!self.mind.tactics.continues_answer(question));
        self.mind.picks.extend(answer.pick.first().and_then(|&index| question.options.get(usize::from(index))));
        answer
    }

    #[inline]
    fn uniform(&mut self, _: Seat) -> Option<&mut SplitMix> {
        (self.until == Until::End && self.first.is_none() && !self.guide.is_leading()).then_some(&mut self.mind.rng)
    }
}

/// Draws a move by its weight.
pub(super) fn by_habit<R: Ruleset>(moves: &[Move<R>], rng: &mut SplitMix) -> usize {
    let mut left = rng.below(moves.iter().map(|each| each.weight as usize).sum());
    let is_drawn = |each: &Move<R>| left.checked_sub(each.weight as usize).map(|rest| left = rest).is_none();
    moves.iter().position(is_drawn).unwrap_or(0)
}
