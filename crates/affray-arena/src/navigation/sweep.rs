//! The routes to one goal on a four-way grid without weights, found 64 cells at a time.
//!
//! Seen from the goal, every move leads either outward or inward, so a route's length is the Manhattan distance plus
//! twice its number of inward moves: its *detours*. The cells with no detour are one pass of shifts over the rows,
//! and each further detour is one move inward and another such pass. Most routes need only a few.
//!
//! A sweep covers a window of the grid. A route with `n` detours strays at most `n` cells from the rectangle between
//! its ends, so the answers that far from the window's rim are those of the whole grid. Ties depend only on the order
//! of neighbouring words, which is the same in every window.

use super::cell::{Area, Cell, Step, ones};
use super::terrain::Terrain;

/// The detours that a first window has room for.
const FIRST_MARGIN: i32 = 12;

/// 64 cells of a row.
#[derive(Clone, Copy, Default)]
struct Word {
    /// Open, and without a route so far.
    waiting: u64,
    reached: u64,
    /// The two bits of each reached cell's [`Step`].
    step_bits: [u64; 2],
}

#[derive(Clone, Copy)]
struct Place {
    row: usize,
    column: usize,
}

pub(super) struct Sweep {
    /// It starts and ends at the edges of words, or of the grid.
    window: Area,
    /// The part of the window whose answers hold for the whole grid.
    trusted: Area,
    columns: usize,
    words: Vec<Word>,
    goal: Cell,
    detours: i32,
    /// For each word, the cells that need exactly `detours`.
    newest: Vec<u64>,
    /// For each row, a bit for each word with such cells. A row has at most 64 words.
    newest_columns: Vec<u64>,
}

impl Sweep {
    /// Starts in a window that suits a fighter at `from`. Both cells are open.
    pub fn new(terrain: &Terrain, from: Cell, goal: Cell) -> Self {
        Self::over(terrain, Area::around(from, FIRST_MARGIN).joined(Area::around(goal, FIRST_MARGIN)), goal)
    }

    fn over(terrain: &Terrain, area: Area, goal: Cell) -> Self {
        let whole_words =
            Area { min: Cell { x: area.min.x & !63, ..area.min }, max: Cell { x: area.max.x | 63, ..area.max } };
        let window = whole_words.clipped(terrain.bounds());
        let (first, last) = (window.min.x as usize / 64, window.max.x as usize / 64);
        let (rows, columns) = ((window.max.y - window.min.y) as usize + 1, last - first + 1);
        let mut words = Vec::with_capacity(rows * columns);
        for y in window.min.y..=window.max.y {
            words
                .extend(terrain.open_words(y)[first..=last].iter().map(|&waiting| Word { waiting, ..Word::default() }));
        }
        let (newest, newest_columns) = (vec![0; words.len()], vec![0; rows]);
        let mut sweep = Self { window, trusted: window, columns, words, goal, detours: 0, newest, newest_columns };
        sweep.claim(sweep.place(goal), 1 << (goal.x % 64), Step::WEST);
        sweep.spread_outward();
        sweep
    }

    /// The first step from a cell, if it has been found already.
    #[inline(always)]
    pub fn known_step(&self, from: Cell) -> Option<Step> {
        if !self.trusted.contains(from) {
            return None;
        }
        let word = &self.words[self.index(self.place(from))];
        let bit = |bits: u64| (bits >> (from.x & 63)) as u8 & 1;
        (bit(word.reached) == 1).then(|| Step(bit(word.step_bits[0]) | bit(word.step_bits[1]) << 1))
    }

    /// Searches on until an open cell has its first step, or cannot have one.
    pub fn find_step(&mut self, terrain: &Terrain, from: Cell) -> Option<Step> {
        // A margin in proportion to the trip keeps the restarts few when many fighters share the goal.
        let mut margin = FIRST_MARGIN + ((from.x - self.goal.x).abs() + (from.y - self.goal.y).abs()) / 8;
        let mut sources = Vec::new();
        loop {
            if let Some(step) = self.known_step(from) {
                return Some(step);
            }
            let is_spent = self.newest_columns.iter().all(|&columns| columns == 0);
            if !is_spent && self.trusted.contains(from) {
                self.add_detour(terrain.bounds(), &mut sources);
            } else if is_spent && !self.has_reached(from) && !self.touches_rim(terrain.bounds()) {
                return None;
            } else {
                margin = margin.max(2 * self.detours);
                let area = self.window.joined(Area::around(from, margin)).joined(Area::around(self.goal, margin));
                *self = Self::over(terrain, area, self.goal);
                margin *= 2;
            }
        }
    }

    /// Whether an edit of this cell spoils the sweep.
    pub fn depends_on(&self, cell: Cell) -> bool {
        self.window.contains(cell)
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.words) + size_of_val(&*self.newest) + size_of_val(&*self.newest_columns)
    }

    #[inline]
    fn place(&self, cell: Cell) -> Place {
        Place { row: (cell.y - self.window.min.y) as usize, column: (cell.x - self.window.min.x) as usize / 64 }
    }

    #[inline]
    fn index(&self, place: Place) -> usize {
        place.row * self.columns + place.column
    }

    fn has_reached(&self, cell: Cell) -> bool {
        self.window.contains(cell) && self.words[self.index(self.place(cell))].reached >> (cell.x % 64) & 1 == 1
    }

    /// The window without a rim of some width. There is no rim where the grid ends too.
    fn inside_rim(&self, bounds: Area, width: i32) -> Area {
        let inset = |side: i32, bound: i32, by: i32| if side == bound { side } else { side + by };
        let Area { min, max } = self.window;
        Area {
            min: Cell { x: inset(min.x, bounds.min.x, width), y: inset(min.y, bounds.min.y, width) },
            max: Cell { x: inset(max.x, bounds.max.x, -width), y: inset(max.y, bounds.max.y, -width) },
        }
    }

    /// Whether routes might go on outside the window.
    fn touches_rim(&self, bounds: Area) -> bool {
        let (Area { min, max }, inside) = (self.window, self.inside_rim(bounds, 1));
        let ends = (min.x..=max.x).flat_map(|x| [Cell { x, y: min.y }, Cell { x, y: max.y }]);
        let sides = (min.y..=max.y).flat_map(|y| [Cell { x: min.x, y }, Cell { x: max.x, y }]);
        ends.chain(sides).any(|cell| !inside.contains(cell) && self.has_reached(cell))
    }

    /// Gives a step to those of the cells that are waiting for one.
    #[inline(always)]
    fn claim(&mut self, place: Place, cells: u64, step: Step) {
        let index = self.index(place);
        let word = &mut self.words[index];
        let claimed = cells & word.waiting;
        word.waiting ^= claimed;
        word.reached |= claimed;
        word.step_bits[0] |= claimed * u64::from(step.0 & 1);
        word.step_bits[1] |= claimed * u64::from(step.0 >> 1);
        self.newest[index] |= claimed;
        self.newest_columns[place.row] |= u64::from(claimed != 0) << place.column;
    }

    /// The cells of a column of words that lie west of the goal, and those that lie east.
    #[inline]
    fn sides(&self, column: usize) -> (u64, u64) {
        let bit = self.goal.x & 63;
        match column.cmp(&self.place(self.goal).column) {
            std::cmp::Ordering::Less => (u64::MAX, 0),
            std::cmp::Ordering::Equal => (!(u64::MAX << bit), u64::MAX << bit << 1),
            std::cmp::Ordering::Greater => (0, u64::MAX),
        }
    }

    /// Reaches the cells that need one more detour. `sources` is only room to work in.
    fn add_detour(&mut self, bounds: Area, sources: &mut Vec<(Place, u64)>) {
        sources.clear();
        for (row, columns) in self.newest_columns.iter_mut().enumerate() {
            for column in ones(std::mem::take(columns)) {
                sources.push((Place { row, column }, std::mem::take(&mut self.newest[row * self.columns + column])));
            }
        }
        for &(place, cells) in &*sources {
            self.move_inward(place, cells);
        }
        self.spread_outward();
        self.detours += 1;
        let inside = self.inside_rim(bounds, self.detours);
        self.trusted = if inside.contains(self.goal) { inside } else { Area::EMPTY };
    }

    #[inline]
    fn move_inward(&mut self, place: Place, cells: u64) {
        let (Place { row, column }, goal) = (place, self.place(self.goal));
        let (west, east) = self.sides(column);
        self.claim(place, (cells & west) << 1, Step::WEST);
        self.claim(place, (cells & east) >> 1, Step::EAST);
        if (cells & west) >> 63 == 1 {
            self.claim(Place { row, column: column + 1 }, 1, Step::WEST);
        }
        if cells & east & 1 == 1 {
            self.claim(Place { row, column: column - 1 }, 1 << 63, Step::EAST);
        }
        if row < goal.row {
            self.claim(Place { row: row + 1, column }, cells, Step::SOUTH);
        } else if row > goal.row {
            self.claim(Place { row: row - 1, column }, cells, Step::NORTH);
        }
    }

    /// Reaches every cell that outward moves lead to from the newest ones.
    fn spread_outward(&mut self) {
        let goal_row = self.place(self.goal).row;
        self.spread_along(goal_row);
        for row in goal_row + 1..self.newest_columns.len() {
            self.spread_across(row - 1, row, Step::SOUTH);
        }
        for row in (0..goal_row).rev() {
            self.spread_across(row + 1, row, Step::NORTH);
        }
    }

    #[inline(always)]
    fn spread_across(&mut self, inner_row: usize, row: usize, back: Step) {
        for column in ones(self.newest_columns[inner_row]) {
            self.claim(Place { row, column }, self.newest[self.index(Place { row: inner_row, column })], back);
        }
        if self.newest_columns[row] != 0 {
            self.spread_along(row);
        }
    }

    fn spread_along(&mut self, row: usize) {
        let goal_column = self.place(self.goal).column;
        for column in ones(self.newest_columns[row]) {
            let cells = self.newest[self.index(Place { row, column })];
            let (west, east) = self.sides(column);
            if column >= goal_column {
                self.run_east(Place { row, column }, cells & !west);
            }
            if column <= goal_column {
                self.run_west(Place { row, column }, cells & !east);
            }
        }
    }

    #[inline(always)]
    fn run_east(&mut self, mut place: Place, mut sources: u64) {
        let mut entries = sources << 1;
        loop {
            let waiting = self.words[self.index(place)].waiting;
            // The carry of an addition runs to the end of each stretch of ones.
            let run = (waiting.wrapping_add(entries & waiting) ^ waiting | entries) & waiting;
            self.claim(place, run, Step::WEST);
            place.column += 1;
            if place.column == self.columns || (sources | run) >> 63 == 0 {
                return;
            }
            (sources, entries) = (0, 1);
        }
    }

    #[inline(always)]
    fn run_west(&mut self, mut place: Place, mut sources: u64) {
        let mut entries = sources >> 1;
        loop {
            // No carry runs this way, so the stride doubles instead.
            let mut clear = self.words[self.index(place)].waiting;
            let mut run = entries & clear;
            for stride in [1, 2, 4, 8, 16, 32] {
                run |= run >> stride & clear;
                clear &= clear >> stride;
            }
            self.claim(place, run, Step::EAST);
            if place.column == 0 || (sources | run) & 1 == 0 {
                return;
            }
            place.column -= 1;
            (sources, entries) = (0, 1 << 63);
        }
    }
}
