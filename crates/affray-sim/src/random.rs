//! The bot that knows nothing.

use affray_core::{Answer, Policy, Question, Ruleset, Seat, Seen, SplitMix};

/// Keeps the seats' streams apart from the low-numbered ones that a ruleset may draw from the same seed.
const FIRST_STREAM: u64 = 1 << 32;

/// Plays every seat at random: single options uniformly, subsets by coin flips, and always the default payment.
///
/// Each seat has a generator of its own, so what one seat is asked does not change what another picks.
#[derive(Clone, Debug)]
pub struct RandomBot {
    seed: u64,
    streams: Vec<SplitMix>,
    lists_options: bool,
}

impl RandomBot {
    /// The bot for the game with this seed.
    pub fn new(seed: u64) -> Self {
        Self { seed, streams: Vec::new(), lists_options: false }
    }

    /// Has every option listed and priced at every decision, as a bot that compares them would.
    #[must_use]
    pub fn listing_options(self) -> Self {
        Self { lists_options: true, ..self }
    }

    /// Picks from `min` to `max` of the options, or all of them if there are fewer than `min`.
    pub fn pick<R: Ruleset>(&mut self, question: &Question<R>) -> Answer<R> {
        pick(question, self.stream(question.seat))
    }

    #[inline]
    fn stream(&mut self, seat: Seat) -> &mut SplitMix {
        while self.streams.len() <= seat.index() {
            self.streams.push(SplitMix::stream(self.seed, FIRST_STREAM + self.streams.len() as u64));
        }
        &mut self.streams[seat.index()]
    }
}

impl<R: Ruleset> Policy<R> for RandomBot {
    fn answer(&mut self, question: &Question<R>, _: &Seen<'_, R>) -> Answer<R> {
        self.pick(question)
    }

    #[inline]
    fn uniform(&mut self, seat: Seat) -> Option<&mut SplitMix> {
        (!self.lists_options).then(|| self.stream(seat))
    }
}

#[inline]
pub(crate) fn pick<R: Ruleset>(question: &Question<R>, rng: &mut SplitMix) -> Answer<R> {
    let options = question.options.len();
    let min = question.min.min(options);
    if min == 1 && question.max == 1 {
        return Answer::new([rng.below(options)]);
    }
    let mut answer = Answer::new((0..options).filter(|_| rng.below(2) == 1));
    while answer.pick.len() > question.max {
        answer.pick.remove(rng.below(answer.pick.len()));
    }
    while answer.pick.len() < min {
        let index = rng.below(options) as u16;
        if !answer.pick.contains(&index) {
            answer.pick.push(index);
        }
    }
    answer
}
