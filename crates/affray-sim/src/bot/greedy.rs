//! The bot that looks one move ahead.

use affray_core::{Answer, Battle, Ruleset, Seat};

use super::Move;
use super::knowledge::Knowledge;
use super::playout::{Imagination, Unguided, Until};

/// How many resamples each move is tried on.
const SAMPLES: usize = 8;

/// The move after which the seat stands best on average. A tie goes to ending the turn, or else to the first.
pub(super) fn choose<R: Ruleset>(known: &Knowledge<'_, R>, mind: &mut Imagination<R>) -> Option<Answer<R>> {
    let mut samples = known.samples(&mut mind.rng).take(SAMPLES).peekable();
    let mut moves = mind.moves_of(samples.peek()?);
    if moves.len() > 1 {
        moves.sort_by_key(|each| !each.ends_turn);
        let samples: Vec<_> = samples.collect();
        let seat = known.question().seat;
        let mut best = (0, f64::NEG_INFINITY);
        for (position, each) in moves.iter().enumerate() {
            let worth = worth_with_best_sequel(&samples, each, seat, mind);
            if worth > best.1 {
                best = (position, worth);
            }
        }
        moves.swap(0, best.0);
    }
    moves.into_iter().next().map(|best| best.answer)
}

/// A card is as good as its best target, so a pick that only begins an answer is judged with the best pick after it.
fn worth_with_best_sequel<R: Ruleset>(
    samples: &[Battle<R>],
    first: &Move<R>,
    seat: Seat,
    mind: &mut Imagination<R>,
) -> f64 {
    let begin = |sample: &Battle<R>| {
        let mut fork = sample.clone();
        fork.apply(seat, first.answer.clone()).ok()?;
        fork.question().is_some_and(|next| next.seat == seat && mind.tactics.continues_answer(next)).then_some(fork)
    };
    match samples.iter().map(begin).collect::<Option<Vec<_>>>() {
        Some(begun) => mind.moves_of(&begun[0]).iter().map(|next| worth(&begun, next, seat, mind)).fold(0.0, f64::max),
        None => worth(samples, first, seat, mind),
    }
}

fn worth<R: Ruleset>(samples: &[Battle<R>], tried: &Move<R>, seat: Seat, mind: &mut Imagination<R>) -> f64 {
    let mut fork = samples[0].clone();
    let worth_in = |sample| {
        if tried.ends_turn {
            return mind.worth(sample, seat);
        }
        mind.play(sample, &mut fork, &tried.answer, &mut Unguided, Until::Rest);
        mind.worth(&fork, seat)
    };
    samples.iter().map(worth_in).sum::<f64>() / samples.len() as f64
}
