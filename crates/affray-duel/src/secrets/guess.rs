//! Cards that the other seat could have.

use affray_core::{DefId, Seat, SplitMix};

use crate::Duel;
use crate::deck::{copy_limit, unmet_need};
use crate::rules::Definition;
use crate::state::State;

fn cards(rules: &Duel) -> impl Iterator<Item = (DefId, &Definition)> {
    (0..).map(DefId).zip(&rules.definitions).filter(|(_, definition)| definition.details.sort.is_card())
}

/// Cards that make an official deck with those that have shown. The rules give way if the packs have too few cards.
pub(super) fn rest_of_deck(
    rules: &Duel,
    State { board, field, .. }: &State,
    holder: Seat,
    shown: &[DefId],
    count: usize,
    rng: &mut SplitMix,
) -> Vec<DefId> {
    let team = board.team(holder).map(|character| rules.definition(field.def(character.entity())));
    let mut copies = Vec::new();
    for (def, card) in cards(rules).filter(|(_, card)| unmet_need(card, &team).is_none()) {
        let used = shown.iter().filter(|&&other| other == def).count();
        copies.extend(std::iter::repeat_n(def, copy_limit(card).saturating_sub(used)));
    }
    let draw = |_| if copies.is_empty() { made_card(rules, rng) } else { copies.swap_remove(rng.below(copies.len())) };
    (0..count).map(draw).collect()
}

/// A card in place of one that was made in secret: a discoverable one, if there is any.
pub(super) fn made_card(rules: &Duel, rng: &mut SplitMix) -> DefId {
    let is_card = |&def: &DefId| rules.definition(def).details.sort.is_card();
    let mut candidates: Vec<_> = rules.discoverable.iter().copied().filter(is_card).collect();
    if candidates.is_empty() {
        candidates.extend(cards(rules).map(|(def, _)| def));
    }
    candidates[rng.below(candidates.len())]
}
