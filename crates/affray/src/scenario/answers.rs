//! The answers that a test has scripted for its next action.

use std::collections::{BTreeMap, VecDeque};

use affray_core::Seat;

use super::datum::Datum;

/// A line of answers for each seat.
#[derive(Default)]
pub(super) struct Answers(BTreeMap<u8, VecDeque<Datum>>);

impl Answers {
    /// Puts answers at the end of a seat's line.
    pub fn append(&mut self, seat: Seat, answers: Vec<Datum>) {
        self.0.entry(seat.0).or_default().extend(answers);
    }

    /// Puts answers ahead of those that a seat has.
    pub fn prepend(&mut self, seat: Seat, answers: Vec<Datum>) {
        let line = self.0.entry(seat.0).or_default();
        answers.into_iter().rev().for_each(|answer| line.push_front(answer));
    }

    /// A seat's next answer.
    pub fn next(&self, seat: Seat) -> Option<&Datum> {
        self.0.get(&seat.0)?.front()
    }

    /// Takes a seat's next answer if it fits some options, and gives their positions. An array picks several.
    pub fn take(
        &mut self,
        seat: Seat,
        options: &[Datum],
        count: std::ops::RangeInclusive<usize>,
    ) -> Option<Vec<usize>> {
        let wanted = match self.next(seat)? {
            Datum::List(several) => several,
            one => std::slice::from_ref(one),
        };
        let mut picked = Vec::new();
        for each in wanted {
            picked.push((0..options.len()).find(|index| !picked.contains(index) && options[*index].fits(each))?);
        }
        count.contains(&picked.len()).then(|| self.0.get_mut(&seat.0)?.pop_front().map(|_| picked))?
    }

    /// The first answer that is left, and whose it is.
    pub fn unused(&self) -> Option<(Seat, &Datum)> {
        self.0.iter().find_map(|(&seat, line)| Some((Seat(seat), line.front()?)))
    }
}
