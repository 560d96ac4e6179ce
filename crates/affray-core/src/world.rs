//! A battle's state, and the journal through which every write to it can be undone.

use std::fmt::Debug;

use crate::field::{Cell, Node};
use crate::{DefId, EntityId, Field, Symbol, Topics};

/// Lists longer than this keep a departed child's topics in their mask rather than be walked again.
const RECOUNTED_CHILDREN: u32 = 16;

/// A part of the state that a ruleset lays out itself, and that a [`World`] undoes along with the rest.
pub trait Journaled: Clone + Default + Debug + Send + Sync {
    /// A point to return to. Two are equal if nothing was written between them.
    type Mark: Copy + Debug + Eq;

    /// Remembers the present.
    fn mark(&mut self) -> Self::Mark;
    /// Takes back every write since `mark`.
    fn undo(&mut self, mark: Self::Mark);
    /// Makes every write so far final.
    fn commit(&mut self);
    /// The bytes that it holds on the heap, its journal aside.
    fn heap_bytes(&self) -> usize;
}

impl Journaled for () {
    type Mark = ();

    fn mark(&mut self) {}
    fn undo(&mut self, (): ()) {}
    fn commit(&mut self) {}
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// Everything that changes in a battle. `B`, the *board*, is the ruleset's small fixed part, and `S`, the *store*,
/// whatever else it needs.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct State<B, S = ()> {
    /// The ruleset's own figures: whose turn it is, the generator, and so on.
    pub board: B,
    /// The entities.
    pub field: Field,
    /// The ruleset's data of no fixed size.
    pub store: S,
}

impl<B: Copy, S: Clone> Clone for State<B, S> {
    #[inline]
    fn clone(&self) -> Self {
        Self { board: self.board, field: self.field.clone(), store: self.store.clone() }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.board = source.board;
        self.field.clone_from(&source.field);
        self.store.clone_from(&source.store);
    }
}

/// A point that a [`World`] can return to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark<M = ()> {
    store: M,
    saved_boards: usize,
    saved_nodes: usize,
    saved_cells: usize,
    nodes: usize,
    cells: usize,
}

/// A row as it was. It comes first, so that it is copied in the same aligned pieces as it is read in.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
struct Saved<T> {
    row: T,
    index: usize,
}

/// A [`State`] that is being written. One journal serves failed steps, open questions, conditions and pricing.
///
/// Methods that change who listens take `hears`, the topics of each definition by [`DefId`].
#[derive(Debug, Default)]
pub struct World<B, S = ()> {
    state: State<B, S>,
    saved_boards: Vec<B>,
    saved_nodes: Vec<Saved<Node>>,
    saved_cells: Vec<Saved<Cell>>,
    /// The board is saved whole, at its first write after a mark.
    board_is_saved: bool,
    /// How many nodes and cells there were at the last commit.
    committed: (usize, usize),
    arrangement: u64,
    /// No node that was saved from here on has changed the arrangement.
    arranged_until: usize,
}

/// A copy has the state as it stands, and no journal.
impl<B: Copy + Default, S: Journaled> Clone for World<B, S> {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.swap(&mut self.state.clone());
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.state.clone_from(&source.state);
        self.arrangement += 1;
        self.commit();
    }
}

impl<B: Copy> World<B> {
    /// Takes back every write since the last commit.
    pub fn roll_back(&mut self) {
        let (nodes, cells) = self.committed;
        self.undo(Mark { store: (), saved_boards: 0, saved_nodes: 0, saved_cells: 0, nodes, cells });
    }
}

impl<B: Copy, S: Journaled> World<B, S> {
    /// The state as it stands.
    #[inline]
    pub fn state(&self) -> &State<B, S> {
        &self.state
    }

    /// A number that changes whenever something that hears may have arrived, moved or left, by a write, an undo or a
    /// swap. It tells a ruleset whether an index of listeners that it keeps outside the state is current.
    #[inline]
    pub fn arrangement(&self) -> u64 {
        self.arrangement
    }

    #[inline]
    fn rearrange(&mut self) {
        (self.arrangement, self.arranged_until) = (self.arrangement + 1, self.saved_nodes.len());
    }

    /// Exchanges the state for another, and commits.
    #[inline]
    pub fn swap(&mut self, other: &mut State<B, S>) {
        std::mem::swap(&mut self.state, other);
        self.arrangement += 1;
        self.commit();
    }

    /// Remembers the present.
    #[inline]
    pub fn mark(&mut self) -> Mark<S::Mark> {
        self.board_is_saved = false;
        Mark {
            store: self.state.store.mark(),
            saved_boards: self.saved_boards.len(),
            saved_nodes: self.saved_nodes.len(),
            saved_cells: self.saved_cells.len(),
            nodes: self.state.field.nodes.len(),
            cells: self.state.field.cells.len(),
        }
    }

    /// Takes back every write since `mark`, which must have been made since the last commit.
    #[inline(always)]
    pub fn undo(&mut self, mark: Mark<S::Mark>) {
        if self.mark() != mark {
            self.undo_writes(mark);
        }
    }

    #[inline(never)]
    fn undo_writes(&mut self, mark: Mark<S::Mark>) {
        let State { board, field, store } = &mut self.state;
        store.undo(mark.store);
        if let Some(saved) = self.saved_boards.get(mark.saved_boards) {
            *board = *saved;
        }
        self.saved_boards.truncate(mark.saved_boards);
        self.board_is_saved = false;
        Self::restore(field, &self.saved_nodes, &self.saved_cells, mark);
        self.saved_nodes.truncate(mark.saved_nodes);
        self.saved_cells.truncate(mark.saved_cells);
        if self.arranged_until > mark.saved_nodes {
            self.rearrange();
        }
    }

    /// A copy of the board and the field as they were at `mark`, with an empty store.
    #[cold]
    pub fn state_at(&self, mark: Mark<S::Mark>) -> State<B, S> {
        let board = *self.saved_boards.get(mark.saved_boards).unwrap_or(&self.state.board);
        let mut field = self.state.field.clone();
        Self::restore(&mut field, &self.saved_nodes, &self.saved_cells, mark);
        State { board, field, store: S::default() }
    }

    #[inline]
    fn restore(field: &mut Field, nodes: &[Saved<Node>], cells: &[Saved<Cell>], mark: Mark<S::Mark>) {
        for &Saved { row, index } in nodes[mark.saved_nodes..].iter().rev() {
            field.nodes[index] = row;
        }
        for &Saved { row, index } in cells[mark.saved_cells..].iter().rev() {
            field.cells[index] = row;
        }
        field.nodes.truncate(mark.nodes);
        field.cells.truncate(mark.cells);
    }

    /// Makes every write so far final.
    #[inline]
    pub fn commit(&mut self) {
        self.state.store.commit();
        self.saved_boards.clear();
        self.saved_nodes.clear();
        self.saved_cells.clear();
        self.arranged_until = 0;
        self.board_is_saved = false;
        self.committed = (self.state.field.nodes.len(), self.state.field.cells.len());
    }

    /// The store, for writing. It keeps its own journal.
    #[inline]
    pub fn store_mut(&mut self) -> &mut S {
        &mut self.state.store
    }

    /// The board, for writing.
    #[inline]
    pub fn board_mut(&mut self) -> &mut B {
        if !self.board_is_saved {
            self.save_board();
        }
        &mut self.state.board
    }

    #[inline(never)]
    fn save_board(&mut self) {
        self.saved_boards.push(self.state.board);
        self.board_is_saved = true;
    }

    /// A new entity with no variables, which is nowhere until it is [inserted](Self::insert).
    pub fn create(&mut self, def: DefId, hears: &[Topics]) -> EntityId {
        let fresh = Node { def, heard: hears[def.index()], ..Node::default() };
        let nodes = &mut self.state.field.nodes;
        let Some(id) = nodes[0].next.some() else {
            nodes.push(fresh);
            return EntityId(nodes.len() as u32 - 1);
        };
        let node = self.node_mut(id);
        let next_free = node.next;
        *node = Node { generation: node.generation, ..fresh };
        self.node_mut(EntityId::NONE).next = next_free;
        id
    }

    /// Moves an entity to `index` among the children of `parent`, or to the end if there are fewer.
    pub fn insert(&mut self, entity: EntityId, parent: EntityId, index: usize, hears: &[Topics]) {
        self.detach(entity, hears);
        let before = self.state.field.children(parent).take(index).last();
        let holder = self.node_mut(parent);
        holder.len += 1;
        let next = match before {
            None => std::mem::replace(&mut holder.first, entity),
            Some(before) => std::mem::replace(&mut self.node_mut(before).next, entity),
        };
        let node = self.node_mut(entity);
        (node.parent, node.next) = (parent, next);
        let heard = node.heard;
        if heard == Topics::NONE {
            return;
        }
        self.rearrange();
        let mut above = parent;
        while above != EntityId::NONE && self.state.field.heard(above) | heard != self.state.field.heard(above) {
            let node = self.node_mut(above);
            node.heard |= heard;
            above = node.parent;
        }
    }

    /// Makes an entity an instance of another definition. Its variables stay as they are.
    pub fn redefine(&mut self, entity: EntityId, def: DefId, hears: &[Topics]) {
        self.node_mut(entity).def = def;
        self.rearrange();
        self.recount(entity, hears);
    }

    /// Frees everything below `zone`, which must be a root, so that the ids can be used again. The zone must be one
    /// whose entities do not listen, because the [arrangement](Self::arrangement) stays.
    pub fn clear(&mut self, zone: EntityId) {
        let node = self.node_mut(zone);
        let mut next = node.first;
        (node.first, node.len, node.heard) = (EntityId::NONE, 0, Topics::NONE);
        while let Some(entity) = next.some() {
            if self.state.field.first(entity).is_some() {
                self.clear(entity);
            }
            self.clear_variables(entity);
            let free = std::mem::replace(&mut self.node_mut(EntityId::NONE).next, entity);
            let node = self.node_mut(entity);
            next = node.next;
            *node = Node { next: free, generation: node.generation.wrapping_add(1), ..Node::default() };
        }
    }

    /// Sets a variable, adding it if the entity lacks it. No range applies and no event is raised.
    #[inline]
    pub fn set(&mut self, entity: EntityId, name: Symbol, value: f64) {
        match self.state.field.cell_named(entity, name) {
            Some(cell) => self.cell_mut(cell).bits = value.to_bits(),
            None => self.prepend_cell(entity, name.0, value.to_bits()),
        }
    }

    /// Stores raw words on a node in place of variables. Only those that differ are written.
    pub fn set_words(&mut self, node: EntityId, words: &[u64]) {
        let mut held = self.state.field.chain(node).count();
        if held > words.len() {
            self.clear_variables(node);
            held = 0;
        }
        let (new, kept) = words.split_at(words.len() - held);
        let mut index = self.state.field.nodes[node.index()].cells;
        for &bits in kept {
            let Cell { bits: old, next, .. } = self.state.field.cells[index as usize];
            if old != bits {
                self.cell_mut(index).bits = bits;
            }
            index = next;
        }
        new.iter().rev().for_each(|&bits| self.prepend_cell(node, 0, bits));
    }

    /// Removes all of a node's variables.
    pub fn clear_variables(&mut self, node: EntityId) {
        if let Some((last, _)) = self.state.field.chain(node).last() {
            let first = std::mem::take(&mut self.node_mut(node).cells);
            let free = std::mem::replace(&mut self.cell_mut(0).next, first);
            self.cell_mut(last).next = free;
        }
    }

    fn prepend_cell(&mut self, node: EntityId, key: u32, bits: u64) {
        let fresh = Cell { bits, key, next: self.state.field.nodes[node.index()].cells };
        let cells = &mut self.state.field.cells;
        let mut index = cells[0].next;
        if index == 0 {
            index = cells.len() as u32;
            cells.push(fresh);
        } else {
            let next_free = std::mem::replace(self.cell_mut(index), fresh).next;
            self.cell_mut(0).next = next_free;
        }
        self.node_mut(node).cells = index;
    }

    fn detach(&mut self, entity: EntityId, hears: &[Topics]) {
        let Node { parent, next, heard, .. } = self.state.field.nodes[entity.index()];
        if parent == EntityId::NONE {
            return;
        }
        let before = self.state.field.children(parent).take_while(|&child| child != entity).last();
        let holder = self.node_mut(parent);
        holder.len -= 1;
        let is_short = holder.len <= RECOUNTED_CHILDREN;
        match before {
            None => holder.first = next,
            Some(before) => self.node_mut(before).next = next,
        }
        if heard != Topics::NONE && is_short {
            self.recount(parent, hears);
        }
    }

    fn recount(&mut self, mut node: EntityId, hears: &[Topics]) {
        while node != EntityId::NONE {
            let field = &self.state.field;
            let heard =
                field.children(node).fold(hears[field.def(node).index()], |all, child| all | field.heard(child));
            if heard == field.heard(node) {
                return;
            }
            let changed = self.node_mut(node);
            changed.heard = heard;
            node = changed.parent;
        }
    }

    #[inline]
    fn node_mut(&mut self, id: EntityId) -> &mut Node {
        let node = &mut self.state.field.nodes[id.index()];
        self.saved_nodes.push(Saved { row: *node, index: id.index() });
        node
    }

    #[inline]
    fn cell_mut(&mut self, index: u32) -> &mut Cell {
        let cell = &mut self.state.field.cells[index as usize];
        self.saved_cells.push(Saved { row: *cell, index: index as usize });
        cell
    }
}
