//! `World` and `Field` against a model made of maps and lists.

use std::collections::BTreeMap;

use affray_core::{DefId, EntityId, Field, Mark, State, Symbol, Topics, World};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

const ZONES: [EntityId; 3] = [EntityId(1), EntityId(2), EntityId(3)];
/// A node that holds raw words and nothing else.
const STORE: EntityId = EntityId(4);
const HEARS: [Topics; 6] = [Topics::NONE, Topics::NONE, Topics(1), Topics(2), Topics(6), Topics(1 << 63)];

#[derive(Clone, Debug)]
enum Action {
    Create {
        def: u16,
        parent: Index,
        index: usize,
    },
    /// Makes a list long enough that leaving it no longer recounts its mask.
    Fill {
        def: u16,
        zone: usize,
    },
    Move {
        entity: Index,
        parent: Index,
        index: usize,
    },
    Redefine {
        entity: Index,
        def: u16,
    },
    Set {
        entity: Index,
        name: u32,
        value: i8,
    },
    ClearVariables(Index),
    SetWords(Vec<u64>),
    Clear(usize),
    Board(u8),
    Mark,
    /// Returns to any open mark, which stays usable.
    Undo(Index),
    Commit,
}

fn action() -> impl Strategy<Value = Action> {
    let (def, any_node, zone) = (|| 1..HEARS.len() as u16, any::<Index>, || 0..ZONES.len());
    prop_oneof![
        6 => (def(), any_node(), 0..6usize).prop_map(|(def, parent, index)| Action::Create { def, parent, index }),
        1 => (def(), zone()).prop_map(|(def, zone)| Action::Fill { def, zone }),
        8 => (any_node(), any_node(), 0..6usize)
            .prop_map(|(entity, parent, index)| Action::Move { entity, parent, index }),
        3 => (any_node(), def()).prop_map(|(entity, def)| Action::Redefine { entity, def }),
        8 => (any_node(), 0..4u32, any::<i8>()).prop_map(|(entity, name, value)| Action::Set { entity, name, value }),
        2 => any_node().prop_map(Action::ClearVariables),
        2 => prop::collection::vec(any::<u64>(), 0..4).prop_map(Action::SetWords),
        2 => zone().prop_map(Action::Clear),
        3 => any::<u8>().prop_map(Action::Board),
        4 => Just(Action::Mark),
        3 => any_node().prop_map(Action::Undo),
        1 => Just(Action::Commit),
    ]
}

#[derive(Clone, Debug, Default)]
struct Node {
    def: DefId,
    parent: EntityId,
    children: Vec<EntityId>,
    /// Newest first.
    variables: Vec<(Symbol, f64)>,
}

#[derive(Clone, Debug, Default)]
struct Model {
    board: u8,
    nodes: BTreeMap<EntityId, Node>,
    words: Vec<u64>,
    times_freed: BTreeMap<EntityId, u16>,
}

impl Model {
    fn node(&mut self, id: EntityId) -> &mut Node {
        self.nodes.get_mut(&id).unwrap()
    }

    fn entity(&self, choice: Index) -> Option<EntityId> {
        let entities: Vec<_> = self.nodes.keys().copied().filter(|id| !ZONES.contains(id)).collect();
        (!entities.is_empty()).then(|| *choice.get(&entities))
    }

    /// A zone or entity that is not `moved` or below it.
    fn parent(&self, choice: Index, moved: EntityId) -> EntityId {
        let is_outside =
            |id| std::iter::successors(Some(id), |id| self.nodes[id].parent.some()).all(|above| above != moved);
        *choice.get(&self.nodes.keys().copied().filter(|&id| is_outside(id)).collect::<Vec<_>>())
    }

    fn insert(&mut self, entity: EntityId, parent: EntityId, index: usize) {
        if let Some(old) = std::mem::replace(&mut self.node(entity).parent, parent).some() {
            self.node(old).children.retain(|&child| child != entity);
        }
        let children = &mut self.node(parent).children;
        children.insert(index.min(children.len()), entity);
    }

    fn clear(&mut self, parent: EntityId) {
        for child in std::mem::take(&mut self.node(parent).children) {
            self.clear(child);
            self.nodes.remove(&child);
            *self.times_freed.entry(child).or_default() += 1;
        }
    }

    fn heard(&self, id: EntityId) -> Topics {
        let node = &self.nodes[&id];
        node.children.iter().fold(HEARS[node.def.index()], |all, &child| all | self.heard(child))
    }
}

/// A world and its model, which are written in step.
struct Pair {
    world: World<u8>,
    model: Model,
    marks: Vec<(Mark, State<u8>, Model)>,
}

impl Pair {
    fn new() -> Self {
        let mut world = World::default();
        world.swap(&mut State { board: 0, field: Field::new(STORE.index() + 1, 0), store: () });
        let nodes = ZONES.into_iter().map(|zone| (zone, Node::default())).collect();
        Self { world, model: Model { nodes, ..Model::default() }, marks: Vec::new() }
    }

    fn create(&mut self, def: u16, parent: EntityId, index: usize) -> EntityId {
        let entity = self.world.create(DefId(def), &HEARS);
        let twin = self.model.nodes.insert(entity, Node { def: DefId(def), ..Node::default() });
        assert!(twin.is_none(), "{entity:?} was handed out twice");
        self.insert(entity, parent, index);
        entity
    }

    fn insert(&mut self, entity: EntityId, parent: EntityId, index: usize) {
        self.world.insert(entity, parent, index, &HEARS);
        self.model.insert(entity, parent, index);
    }

    /// Gives `None` for an action that has nothing to work on.
    fn apply(&mut self, action: &Action) -> Option<()> {
        let Self { world, model, marks } = self;
        match *action {
            Action::Create { def, parent, index } => {
                self.create(def, self.model.parent(parent, EntityId::NONE), index);
            }
            Action::Fill { def, zone } => (0..18).for_each(|_| _ = self.create(def, ZONES[zone], usize::MAX)),
            Action::Move { entity, parent, index } => {
                let entity = model.entity(entity)?;
                self.insert(entity, self.model.parent(parent, entity), index);
            }
            Action::Redefine { entity, def } => {
                let entity = model.entity(entity)?;
                world.redefine(entity, DefId(def), &HEARS);
                model.node(entity).def = DefId(def);
            }
            Action::Set { entity, name, value } => {
                let (entity, name, value) = (model.entity(entity)?, Symbol(name), f64::from(value));
                world.set(entity, name, value);
                let variables = &mut model.node(entity).variables;
                match variables.iter_mut().find(|(other, _)| *other == name) {
                    Some(variable) => variable.1 = value,
                    None => variables.insert(0, (name, value)),
                }
            }
            Action::ClearVariables(entity) => {
                let entity = model.entity(entity)?;
                world.clear_variables(entity);
                model.node(entity).variables.clear();
            }
            Action::SetWords(ref words) => {
                world.set_words(STORE, words);
                model.words.clone_from(words);
            }
            Action::Clear(zone) => {
                world.clear(ZONES[zone]);
                model.clear(ZONES[zone]);
            }
            Action::Board(value) => (*world.board_mut(), model.board) = (value, value),
            Action::Mark => marks.push((world.mark(), world.state().clone(), model.clone())),
            Action::Undo(choice) => {
                marks.truncate(choice.index(marks.len().max(1)) + 1);
                let (mark, state, old_model) = marks.last()?;
                world.undo(*mark);
                assert_eq!(world.state(), state, "undoing restores every byte, free lists included");
                model.clone_from(old_model);
            }
            Action::Commit => {
                world.commit();
                marks.clear();
            }
        }
        Some(())
    }

    fn assert_agreement(&self) {
        let (State { board, field, .. }, model) = (self.world.state(), &self.model);
        assert_eq!((*board, &field.words(STORE).collect::<Vec<_>>()), (model.board, &model.words));
        for (&id, node) in &model.nodes {
            assert_eq!((field.def(id), field.parent(id)), (node.def, node.parent));
            assert_eq!(field.generation(id), model.times_freed.get(&id).copied().unwrap_or(0));
            assert_eq!(field.children(id).collect::<Vec<_>>(), node.children);
            assert_eq!((field.count(id), field.first(id)), (node.children.len(), node.children.first().copied()));
            assert!(node.children.iter().enumerate().all(|(position, &child)| field.position(child) == position));
            let first_of_kind = node.children.iter().copied().find(|child| model.nodes[child].def == DefId(2));
            assert_eq!(field.find(id, DefId(2)), first_of_kind);
            assert_eq!(field.variables(id).collect::<Vec<_>>(), node.variables);
            assert!(node.variables.iter().all(|&(name, value)| field.get(id, name) == Some(value)));
            assert_eq!(field.heard(id) | model.heard(id), field.heard(id), "the mask of {id:?} claims too little");
        }
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_world_follows_its_model_through_writes_and_nested_undos(actions in prop::collection::vec(action(), 0..100)) {
        let mut pair = Pair::new();
        for action in &actions {
            pair.apply(action);
            pair.assert_agreement();
        }
    }
}

#[test]
fn a_short_list_stops_hearing_what_has_left_it() {
    let mut pair = Pair::new();
    let holder = pair.create(2, ZONES[0], 0);
    let held = pair.create(3, holder, 0);
    pair.insert(held, ZONES[1], 0);
    assert_eq!(ZONES.map(|zone| pair.world.state().field.heard(zone)), [HEARS[2], HEARS[3], Topics::NONE]);
}

#[test]
fn cleared_places_are_used_again_so_the_field_stops_growing() {
    let mut pair = Pair::new();
    let sizes = [(); 20].map(|()| {
        for _ in 0..10 {
            let entity = pair.create(2, ZONES[0], 0);
            pair.world.set(entity, Symbol(1), 1.0);
        }
        pair.apply(&Action::Clear(0));
        (pair.world.state().field.extent(), pair.world.state().field.heap_bytes())
    });
    assert_eq!(sizes, [sizes[0]; 20]);
}
