//! A question's options, laid over a fixed set of actions.
//!
//! An option takes the action that its ruleset fixes for it, such as that of the third card in the hand. One that has
//! none, or finds it taken, takes the next spare action. If those run out, the last action turns to the next page. A
//! question of several picks takes one action for each, and then action 0.

use affray_core::{Battle, Question};

use super::observed::Observed;

/// How many actions there are, in both rulesets.
pub const ACTIONS: usize = 64;
/// How many of the picks that an answer has had so far are shown.
pub(super) const EARLIER_PICKS: usize = 4;
pub(super) const QUESTION_COLUMNS: [&str; 6] = ["sort", "name", "min", "max", "picked", "page"];

const DONE: usize = 0;
const NEXT_PAGE: usize = ACTIONS - 1;

/// An option's columns, and how many copies of it there are. That of an action that is not legal is all zeros.
pub(super) type Row = [i16; 8];

/// What a legal action does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Entry {
    Pick(u16),
    Done,
    NextPage,
}

/// An answer in the making.
#[derive(Clone, Debug, Default)]
pub(super) struct Draft {
    pub picks: Vec<u16>,
    pub page: usize,
}

/// Both start empty.
pub(super) struct Menu<'a> {
    pub entries: &'a mut [Option<Entry>; ACTIONS],
    pub rows: &'a mut [Row; ACTIONS],
}

pub(super) fn takes_one<R: Observed>(question: &Question<R>) -> bool {
    (question.min, question.max) == (1, 1)
}

impl Menu<'_> {
    pub fn lay_out<R: Observed>(&mut self, battle: &Battle<R>, question: &Question<R>, draft: &Draft) {
        let (rules, state, takes_one) = (battle.rules(), battle.state(), takes_one(question));
        if !takes_one && draft.picks.len() >= question.min.min(question.options.len()) {
            self.put(DONE, Entry::Done, [1, 0, 0, 0, 0, 0, 0]);
        }
        let (per_page, mut spares) = (NEXT_PAGE - R::FIXED_ACTIONS, 0);
        let open = (0..).zip(&question.options).filter(|(index, _)| !draft.picks.contains(index));
        for (index, choice) in open.take(if draft.picks.len() < question.max { usize::MAX } else { 0 }) {
            match rules.option(state, question.seat, choice) {
                (Some(fixed), columns) if self.entries[fixed].is_none() => self.put(fixed, Entry::Pick(index), columns),
                // Another die of the same face.
                (Some(fixed), _) if self.entries[fixed].is_some_and(|entry| is_copy(question, entry, choice)) => {
                    self.rows[fixed][7] += 1;
                }
                (_, columns) => {
                    if spares / per_page == draft.page {
                        self.put(R::FIXED_ACTIONS + spares % per_page, Entry::Pick(index), columns);
                    }
                    spares += 1;
                }
            }
        }
        if spares > (draft.page + 1) * per_page {
            self.put(NEXT_PAGE, Entry::NextPage, [2, 0, 0, 0, 0, 0, 0]);
        }
    }

    #[inline]
    fn put(&mut self, action: usize, entry: Entry, columns: [i16; 7]) {
        self.entries[action] = Some(entry);
        self.rows[action][..7].copy_from_slice(&columns);
        self.rows[action][7] = 1;
    }
}

fn is_copy<R: Observed>(question: &Question<R>, entry: Entry, choice: &R::Choice) -> bool {
    matches!(entry, Entry::Pick(first) if question.options[usize::from(first)] == *choice)
}
