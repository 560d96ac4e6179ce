//! What an environment needs from a ruleset.

use affray_core::{Ruleset, Seat, StateOf};
use affray_duel::Duel;
use affray_table::Table;

use crate::bots::TurnBased;

/// The rulesets document these, as `observation` and as their `observe` methods.
pub(super) trait Observed: TurnBased {
    const PARTS: &'static [(&'static str, usize, &'static [&'static str])];
    const OPTION_COLUMNS: [&'static str; 7];
    const FIXED_ACTIONS: usize;

    fn names(&self) -> Vec<String>;
    fn state(&self, state: &StateOf<Self>, seat: Seat, out: &mut [i16]);
    fn question(&self, kind: Self::Kind) -> [i16; 2];
    fn option(&self, state: &StateOf<Self>, seat: Seat, choice: &Self::Choice) -> (Option<usize>, [i16; 7]);
}

macro_rules! observed {
    ($rules:ty, $($module:ident)::+) => {
        impl Observed for $rules {
            const PARTS: &'static [(&'static str, usize, &'static [&'static str])] = &$($module)::+::PARTS;
            const OPTION_COLUMNS: [&'static str; 7] = $($module)::+::OPTION_COLUMNS;
            const FIXED_ACTIONS: usize = $($module)::+::FIXED_ACTIONS;

            fn names(&self) -> Vec<String> {
                self.observed_names()
            }

            fn state(&self, state: &StateOf<Self>, seat: Seat, out: &mut [i16]) {
                self.observe(state, seat, out);
            }

            fn question(&self, kind: <Self as Ruleset>::Kind) -> [i16; 2] {
                self.observe_question(kind)
            }

            #[inline]
            fn option(&self, state: &StateOf<Self>, seat: Seat, choice: &Self::Choice) -> (Option<usize>, [i16; 7]) {
                self.observe_option(state, seat, choice)
            }
        }
    };
}

observed!(Duel, affray_duel::observation);
observed!(Table, affray_table::view::observation);
