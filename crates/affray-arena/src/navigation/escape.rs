//! The way back for a fighter that has been carried into a wall or off the grid.

use rustc_hash::FxHashSet;

use super::cell::{Cell, Step};
use super::layout::Layout;
use super::terrain::Terrain;
use crate::Vec2;

/// A fighter more moves than this from open ground is lost.
const MAX_DEPTH: usize = 64;
/// How many moves further than the nearest open cell an exit may be. One allows for a dead end beside the way that the
/// fighter came in; more would let it travel inside walls to a goal that is sealed off.
const SLACK: usize = 1;

/// The next cell from `start`, which is not open, toward the nearest open cell that `leads_to_goal`.
///
/// Of exits equally many moves away, the one nearest to `position` wins. That is the side the fighter came in by,
/// unless it is more than half way through, so that a thin wall is no short cut.
#[cold]
pub(super) fn way_out(
    terrain: &Terrain,
    layout: Layout,
    start: Cell,
    position: Vec2,
    mut leads_to_goal: impl FnMut(Cell) -> bool,
) -> Option<Cell> {
    let bounds = terrain.bounds();
    let distance = |cell| (layout.centre(cell) - position).length();
    let mut seen = FxHashSet::from_iter([start]);
    // The cells at one depth, each with the first cell of the way to it.
    let mut ring = vec![(start, None)];
    let (mut depth, mut last_depth) = (0, MAX_DEPTH);
    while depth < last_depth {
        depth += 1;
        let mut next_ring = Vec::new();
        for (cell, first) in ring {
            for next in Step::STRAIGHT.map(|step| cell.after(step)) {
                let leaves_grid = bounds.contains(cell) && !bounds.contains(next);
                if !leaves_grid && seen.insert(next) {
                    next_ring.push((next, first.or(Some(next))));
                }
            }
        }
        let mut exits: Vec<_> = next_ring.extract_if(.., |(cell, _)| terrain.is_open(*cell)).collect();
        exits.sort_by(|a, b| distance(a.0).total_cmp(&distance(b.0)));
        if let Some(&(_, first)) = exits.iter().find(|(exit, _)| leads_to_goal(*exit)) {
            return first;
        }
        if !exits.is_empty() {
            last_depth = last_depth.min(depth + SLACK);
        }
        ring = next_ring;
    }
    None
}
