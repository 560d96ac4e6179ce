//! Keeps one paused search for each goal, within a budget, for as long as edits leave it true.

use rustc_hash::FxHashMap;

use super::cell::{Cell, Step};
use super::flood::Flood;
use super::sweep::Sweep;
use super::terrain::{Profile, Terrain, Topology};

/// The bytes that searches may keep between calls.
const SEARCH_BUDGET: usize = 64 << 20;
/// With more edits than this between two steps, starting afresh is cheaper than checking each.
const MAX_EDITS: usize = 64;
/// How many steps of a route are put on the trails.
const TRAIL_LENGTH: usize = 32;
const MAX_TRAIL_STEPS: usize = 400_000;

enum Search {
    Sweep(Sweep),
    Flood(Flood),
}

impl Search {
    fn new(terrain: &Terrain, from: Cell, goal: Cell) -> Self {
        match terrain.profile() {
            Profile { topology: Topology::Ortho4, has_weights: false, .. } => {
                Self::Sweep(Sweep::new(terrain, from, goal))
            }
            _ => Self::Flood(Flood::new(terrain, from, goal)),
        }
    }

    #[inline(always)]
    fn known_step(&self, from: Cell) -> Option<Step> {
        match self {
            Self::Sweep(sweep) => sweep.known_step(from),
            Self::Flood(flood) => flood.known_step(from),
        }
    }

    fn find_step(&mut self, terrain: &Terrain, from: Cell) -> Option<Step> {
        match self {
            Self::Sweep(sweep) => sweep.find_step(terrain, from),
            Self::Flood(flood) => flood.find_step(terrain, from),
        }
    }

    fn depends_on(&self, cell: Cell) -> bool {
        match self {
            Self::Sweep(sweep) => sweep.depends_on(cell),
            Self::Flood(flood) => flood.depends_on(cell),
        }
    }

    fn heap_bytes(&self) -> usize {
        match self {
            Self::Sweep(sweep) => sweep.heap_bytes(),
            Self::Flood(flood) => flood.heap_bytes(),
        }
    }
}

struct Kept {
    search: Search,
    /// As counted against the budget.
    bytes: usize,
    last_use: u64,
}

pub(super) struct Planner {
    /// By the key of the goal's cell.
    searches: FxHashMap<u32, Kept>,
    bytes: usize,
    budget: usize,
    /// Counts the questions asked.
    clock: u64,
    /// Cells edited since the last search.
    edits: Vec<Cell>,
    /// Whether `edits` or the terrain's profile have to be looked at before anything kept is used.
    is_stale: bool,
    profile: Option<Profile>,
    /// Steps by cell and goal. They outlive their search, so that with more goals than the budget holds, a fighter
    /// still does not search in every frame. They are laid only after an eviction.
    trails: FxHashMap<(u32, u32), Step>,
    has_evicted: bool,
}

impl Default for Planner {
    fn default() -> Self {
        Self {
            searches: FxHashMap::default(),
            bytes: 0,
            budget: SEARCH_BUDGET,
            clock: 0,
            edits: Vec::new(),
            is_stale: true,
            profile: None,
            trails: FxHashMap::default(),
            has_evicted: false,
        }
    }
}

impl Planner {
    pub fn heap_bytes(&self) -> usize {
        self.bytes + self.trails.capacity() * size_of::<((u32, u32), Step)>()
    }

    /// Hears that the terrain has changed: in these cells, or as a whole.
    pub fn note_change(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let room = MAX_EDITS + 1 - self.edits.len();
        self.edits.extend(cells.into_iter().take(room));
        self.is_stale = true;
    }

    /// The first step of a cheapest route between two different cells, if both are open and there is a route.
    pub fn first_step(&mut self, terrain: &Terrain, from: Cell, goal: Cell) -> Option<Step> {
        if !terrain.is_open(from) || !terrain.is_open(goal) {
            return None;
        }
        if self.is_stale {
            self.forget_spoiled(terrain);
        }
        self.known_step(from, goal).or_else(|| self.search(terrain, from, goal))
    }

    /// The first step, if a kept search has it and nothing has changed. The goal is within the largest grid.
    #[inline(always)]
    pub fn known_step(&mut self, from: Cell, goal: Cell) -> Option<Step> {
        self.clock += 1;
        let kept = self.searches.get_mut(&goal.key()).filter(|_| !self.is_stale)?;
        kept.last_use = self.clock;
        kept.search.known_step(from)
    }

    #[cold]
    fn forget_spoiled(&mut self, terrain: &Terrain) {
        let profile = Some(terrain.profile());
        let spoils_all = self.profile != profile || self.edits.len() > MAX_EDITS;
        if spoils_all || !self.edits.is_empty() {
            self.searches.retain(|_, kept| !spoils_all && !self.edits.iter().any(|&cell| kept.search.depends_on(cell)));
            self.recount();
            self.edits.clear();
            self.trails.clear();
        }
        (self.profile, self.is_stale) = (profile, false);
    }

    fn search(&mut self, terrain: &Terrain, from: Cell, goal: Cell) -> Option<Step> {
        if let Some(&step) = self.trails.get(&(from.key(), goal.key())) {
            return Some(step);
        }
        let start = || Kept { search: Search::new(terrain, from, goal), bytes: 0, last_use: self.clock };
        let kept = self.searches.entry(goal.key()).or_insert_with(start);
        let step = kept.search.find_step(terrain, from);
        self.bytes -= kept.bytes;
        kept.bytes = size_of::<Kept>() + kept.search.heap_bytes();
        self.bytes += kept.bytes;
        if self.has_evicted {
            self.lay_trail(from, goal);
        }
        while self.bytes > self.budget && self.searches.len() > 1 {
            self.evict_older_half();
        }
        step
    }

    fn lay_trail(&mut self, mut from: Cell, goal: Cell) {
        if self.trails.len() + TRAIL_LENGTH > MAX_TRAIL_STEPS {
            self.trails.clear();
        }
        let search = &self.searches[&goal.key()].search;
        for _ in 0..TRAIL_LENGTH {
            let Some(step) = search.known_step(from).filter(|_| from != goal) else { return };
            self.trails.insert((from.key(), goal.key()), step);
            from = from.after(step);
        }
    }

    fn evict_older_half(&mut self) {
        let mut uses: Vec<u64> = self.searches.values().map(|kept| kept.last_use).collect();
        let median = *uses.select_nth_unstable(self.searches.len() / 2).1;
        self.searches.retain(|_, kept| kept.last_use >= median);
        self.recount();
        self.has_evicted = true;
    }

    fn recount(&mut self) {
        self.bytes = self.searches.values().map(|kept| kept.bytes).sum();
    }
}

#[cfg(test)]
mod tests {
    use affray_core::SplitMix;

    use super::super::terrain::{BLOCKED, PLAIN};
    use super::*;

    #[test]
    fn evictions_keep_to_the_budget_and_never_show() {
        const BUDGET: usize = 40_000;
        for (seed, topology, weight) in
            [(1, Topology::Ortho4, PLAIN), (2, Topology::Ortho4, 0.5), (3, Topology::Ortho8, PLAIN)]
        {
            let mut rng = SplitMix(seed);
            let mut any_cell = || Cell { x: rng.below(90) as i32, y: rng.below(40) as i32 };
            let mut terrain = Terrain::new(90, 40);
            terrain.topology = topology;
            for count in 0..1200 {
                terrain.set_cost(any_cell(), if count % 4 == 0 { weight } else { BLOCKED });
            }
            let mut trips: Vec<_> = (0..40).map(|_| (any_cell(), any_cell())).collect();
            let (mut roomy, mut cramped) = (Planner::default(), Planner { budget: BUDGET, ..Planner::default() });
            for frame in 0..24 {
                if frame % 4 == 0 {
                    let cell = any_cell();
                    terrain.set_cost(cell, if terrain.is_open(cell) { BLOCKED } else { weight });
                    roomy.note_change([cell]);
                    cramped.note_change([cell]);
                }
                for (from, goal) in trips.iter_mut().filter(|(from, goal)| from != goal) {
                    let cold = Planner::default().first_step(&terrain, *from, *goal);
                    assert_eq!(roomy.first_step(&terrain, *from, *goal), cold);
                    assert_eq!(cramped.first_step(&terrain, *from, *goal), cold);
                    assert!(cramped.bytes <= BUDGET);
                    *from = cold.map_or_else(&mut any_cell, |step| from.after(step));
                }
            }
            assert!(!cramped.trails.is_empty() && !roomy.has_evicted);
        }
    }
}
