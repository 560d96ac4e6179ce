//! Where entities live: a forest in two flat tables.
//!
//! A *node* is a zone or an entity, with an ordered list of children (a zone's cards, a character's statuses) and a
//! chain of *cells* (its variables). Each node knows the topics that anything at or below it hears, so an event
//! skips a whole zone with one mask test. Masks may claim too much but never too little.

use crate::{DefId, EntityId, Symbol, Topics};

/// Room for what the next steps create, so that a fork does not start by growing.
const HEADROOM: usize = 8;
/// A larger field gives its memory back when it is dropped.
const MAX_SPARE_BYTES: usize = 32 << 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Node {
    pub heard: Topics,
    pub parent: EntityId,
    pub first: EntityId,
    pub next: EntityId,
    pub len: u32,
    pub cells: u32,
    pub def: DefId,
    pub generation: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cell {
    pub bits: u64,
    pub key: u32,
    pub next: u32,
}

/// The entities of a battle. It is read here and written through a [`World`](crate::World).
///
/// Position 0 of each table is never used: it ends lists, and its `next` starts the list of free places.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Field {
    pub(crate) nodes: Vec<Node>,
    pub(crate) cells: Vec<Cell>,
}

impl Clone for Field {
    #[inline]
    fn clone(&self) -> Self {
        let (nodes, cells) = SPARE_TABLES.try_with(std::cell::Cell::take).unwrap_or_default();
        Self { nodes: with_headroom(&self.nodes, nodes), cells: with_headroom(&self.cells, cells) }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.nodes.clone_from(&source.nodes);
        self.cells.clone_from(&source.cells);
    }
}

thread_local! {
    /// The tables of the last field dropped. Search forks and drops in turn, and the allocator is half of that cost.
    static SPARE_TABLES: std::cell::Cell<(Vec<Node>, Vec<Cell>)> = const { std::cell::Cell::new((Vec::new(), Vec::new())) };
}

impl Drop for Field {
    #[inline]
    fn drop(&mut self) {
        if (1..=MAX_SPARE_BYTES).contains(&self.heap_bytes()) {
            let tables = (std::mem::take(&mut self.nodes), std::mem::take(&mut self.cells));
            // A thread that is ending keeps nothing.
            let _ = SPARE_TABLES.try_with(|spare| spare.set(tables));
        }
    }
}

/// A copy, in the `spare` table if that is just the size, so that a field's bytes do not depend on what came before.
#[inline]
fn with_headroom<T: Copy>(items: &[T], spare: Vec<T>) -> Vec<T> {
    let wanted = items.len() + HEADROOM;
    let mut copy = if spare.capacity() == wanted { spare } else { Vec::with_capacity(wanted) };
    copy.clear();
    copy.extend_from_slice(items);
    copy
}

impl Field {
    /// A field of empty zones with the ids `1..zones`, and room for `entities` more.
    pub fn new(zones: usize, entities: usize) -> Self {
        let mut field = Self { nodes: Vec::with_capacity(zones + entities), cells: Vec::with_capacity(entities) };
        field.nodes.resize(zones.max(1), Node::default());
        field.cells.push(Cell::default());
        field
    }

    /// How many ids have been handed out, free ones included.
    #[inline]
    pub fn extent(&self) -> usize {
        self.nodes.len()
    }

    /// The bytes that the field holds on the heap.
    pub fn heap_bytes(&self) -> usize {
        self.nodes.capacity() * size_of::<Node>() + self.cells.capacity() * size_of::<Cell>()
    }

    /// What an entity is an instance of.
    #[inline]
    pub fn def(&self, entity: EntityId) -> DefId {
        self.nodes[entity.index()].def
    }

    /// How many earlier entities had this id, modulo 2^16.
    #[inline]
    pub fn generation(&self, entity: EntityId) -> u16 {
        self.nodes[entity.index()].generation
    }

    /// The zone or entity that holds this one.
    #[inline]
    pub fn parent(&self, entity: EntityId) -> EntityId {
        self.nodes[entity.index()].parent
    }

    /// The topics that the node, or anything below it, may hear.
    #[inline]
    pub fn heard(&self, node: EntityId) -> Topics {
        self.nodes[node.index()].heard
    }

    /// How many children a node has.
    #[inline]
    pub fn count(&self, parent: EntityId) -> usize {
        self.nodes[parent.index()].len as usize
    }

    /// A node's first child.
    #[inline]
    pub fn first(&self, parent: EntityId) -> Option<EntityId> {
        self.nodes[parent.index()].first.some()
    }

    /// The sibling after an entity.
    #[inline]
    pub fn next(&self, entity: EntityId) -> Option<EntityId> {
        self.nodes[entity.index()].next.some()
    }

    /// A node's children, in order.
    #[inline]
    pub fn children(&self, parent: EntityId) -> impl Iterator<Item = EntityId> + '_ {
        let mut next = self.nodes[parent.index()].first;
        std::iter::from_fn(move || {
            let child = next.some()?;
            next = self.nodes[child.index()].next;
            Some(child)
        })
    }

    /// The child that is an instance of `def`.
    #[inline]
    pub fn find(&self, parent: EntityId, def: DefId) -> Option<EntityId> {
        self.children(parent).find(|&child| self.def(child) == def)
    }

    /// An entity's index among its parent's children.
    pub fn position(&self, entity: EntityId) -> usize {
        self.children(self.parent(entity)).take_while(|&sibling| sibling != entity).count()
    }

    /// The value of a variable, if the entity has it.
    #[inline]
    pub fn get(&self, entity: EntityId, name: Symbol) -> Option<f64> {
        self.cell_named(entity, name).map(|cell| f64::from_bits(self.cells[cell as usize].bits))
    }

    /// Every variable of an entity, newest first.
    pub fn variables(&self, entity: EntityId) -> impl Iterator<Item = (Symbol, f64)> + '_ {
        self.chain(entity).map(|(_, cell)| (Symbol(cell.key), f64::from_bits(cell.bits)))
    }

    /// The words that [`World::set_words`](crate::World::set_words) stored on a node.
    #[inline]
    pub fn words(&self, node: EntityId) -> impl Iterator<Item = u64> + '_ {
        self.chain(node).map(|(_, cell)| cell.bits)
    }

    #[inline]
    pub(crate) fn cell_named(&self, entity: EntityId, name: Symbol) -> Option<u32> {
        self.chain(entity).find(|(_, cell)| cell.key == name.0).map(|(index, _)| index)
    }

    #[inline]
    pub(crate) fn chain(&self, node: EntityId) -> impl Iterator<Item = (u32, &Cell)> {
        let mut next = self.nodes[node.index()].cells;
        std::iter::from_fn(move || {
            let index = next;
            let cell = (index != 0).then(|| &self.cells[index as usize])?;
            next = cell.next;
            Some((index, cell))
        })
    }
}
