//! The rules that entities share, on a host with one zone that listens and one that does not.

use affray_core::effects::{self, Effects, Listener, Reach};
use affray_core::symbol::{DURATION, END, SHIELD, USAGE};
use affray_core::{
    DefId, Definition, EntityId, Field, Flow, Recreate, State, Symbol, Topics, Trigger, Usage, VariableSpec, World,
    fail,
};

const PILE: EntityId = EntityId(1);
const TABLE: EntityId = EntityId(2);
const REMOVED: EntityId = EntityId(3);
const PING: Topics = Topics(1);
const PONG: Topics = Topics(2);
const PER_ROUND: Symbol = Symbol(END);

/// A trigger's name in the log, and its body.
#[derive(Clone, Copy, Default)]
struct Hook(&'static str, Body);

#[derive(Clone, Copy, Default)]
enum Body {
    #[default]
    Nothing,
    /// Its condition never holds.
    Never,
    Raise(Topics),
    Create(DefId),
    DisposeOfLast,
    /// Moves the top of the pile to the table.
    Draw,
    Fail,
}

type Def = Definition<(), Hook>;

/// Entities hear events on the table, in order, and then in the pile.
struct Host<'r> {
    definitions: &'r [Def],
    hears: Vec<Topics>,
    world: World<()>,
    listeners: Vec<Listener>,
    log: Vec<String>,
}

impl<'r> Effects<'r> for Host<'r> {
    type Details = ();
    type Hook = Hook;
    type Event = ();

    fn field(&self) -> &Field {
        &self.world.state().field
    }

    fn definition(&self, def: DefId) -> &'r Def {
        &self.definitions[def.index()]
    }

    fn listeners(&mut self) -> &mut Vec<Listener> {
        &mut self.listeners
    }

    fn gather(&mut self, (): (), topics: Topics, reach: Reach) -> bool {
        let field = &self.world.state().field;
        let asleep = field.children(PILE).filter(|_| reach == Reach::All);
        let hearing = field.children(TABLE).chain(asleep).filter(|&entity| field.heard(entity).meets(topics));
        self.listeners.extend(hearing.map(|entity| Listener { entity, def: field.def(entity) }));
        reach == Reach::All || !field.heard(PILE).meets(topics)
    }

    fn holds(&mut self, entity: EntityId, trigger: &'r Trigger<Hook>, (): ()) -> Flow<bool> {
        Ok(self.field().parent(entity) == TABLE && !matches!(trigger.hook.1, Body::Never))
    }

    fn fire(&mut self, entity: EntityId, trigger: &'r Trigger<Hook>, (): ()) -> Flow {
        self.log.push(trigger.hook.0.to_owned());
        match trigger.hook.1 {
            Body::Nothing | Body::Never => {}
            Body::Raise(topics) => effects::dispatch(self, (), topics)?,
            Body::Create(def) => _ = self.create(def, TABLE),
            Body::DisposeOfLast => effects::dispose(self, self.field().children(TABLE).last().unwrap())?,
            Body::Draw => self.world.insert(self.field().first(PILE).unwrap(), TABLE, usize::MAX, &self.hears),
            Body::Fail => return fail("broken"),
        }
        effects::count_use(self, entity, &trigger.usages)
    }

    fn assign(&mut self, entity: EntityId, name: Symbol, value: f64) -> Flow {
        self.world.set(entity, name, value);
        Ok(())
    }

    fn remove(&mut self, entity: EntityId) -> Flow {
        self.world.insert(entity, REMOVED, 0, &self.hears);
        Ok(())
    }
}

impl<'r> Host<'r> {
    /// A host with an instance of each definition on its table. The first definition is that of zones.
    fn new(definitions: &'r [Def]) -> (Self, Vec<EntityId>) {
        let mut world = World::default();
        world.swap(&mut State { board: (), field: Field::new(4, 0), store: () });
        let hears = definitions.iter().map(Def::topics).collect();
        let mut host = Self { definitions, hears, world, listeners: Vec::new(), log: Vec::new() };
        let entities = (1..definitions.len()).map(|def| host.create(DefId(def as u16), TABLE)).collect();
        (host, entities)
    }

    fn create(&mut self, def: DefId, zone: EntityId) -> EntityId {
        let entity = self.world.create(def, &self.hears);
        self.world.insert(entity, zone, usize::MAX, &self.hears);
        effects::initialise(&mut self.world, entity, &self.definitions[def.index()].variables, &[]);
        entity
    }

    /// Raises an event, and names the triggers that fired.
    fn raise(&mut self, topics: Topics) -> String {
        effects::dispatch(self, (), topics).unwrap();
        assert_eq!(self.listeners, []);
        std::mem::take(&mut self.log).join(" ")
    }

    fn upkeep(&mut self, entity: EntityId) {
        effects::upkeep(self, entity, &self.definition(self.field().def(entity)).variables).unwrap();
    }

    /// A variable's value, and whether its entity is still on the table.
    fn status(&self, entity: EntityId, name: Symbol) -> (f64, bool) {
        (self.field().get(entity, name).unwrap(), self.field().parent(entity) == TABLE)
    }
}

fn on(topics: Topics, name: &'static str, body: Body) -> Trigger<Hook> {
    Trigger { topics, usages: Default::default(), hook: Hook(name, body) }
}

fn listening(triggers: impl Into<Vec<Trigger<Hook>>>) -> Def {
    Def { triggers: triggers.into(), ..Def::default() }
}

fn holding(variable: VariableSpec) -> Def {
    Def { variables: vec![variable], expires: true, ..Def::default() }
}

/// Fires on `PING` for as long as `limit` lasts.
fn limited(name: &'static str, limit: VariableSpec, counted: bool) -> Def {
    let usages = [Usage { variable: limit.name, counted }].into_iter().collect();
    Def { triggers: vec![Trigger { usages, ..on(PING, name, Body::Nothing) }], ..holding(limit) }
}

fn definitions(own: impl IntoIterator<Item = Def>) -> Vec<Def> {
    [Def::default()].into_iter().chain(own).collect()
}

#[test]
fn listeners_fire_in_order_and_nested_events_finish_first() {
    let definitions = definitions([
        listening([on(PING, "a1", Body::Raise(PONG)), on(PING, "no", Body::Never), on(PING, "a2", Body::Nothing)]),
        listening([on(PONG, "b-pong", Body::Nothing), on(PING, "b-ping", Body::Nothing)]),
    ]);
    let (mut host, _) = Host::new(&definitions);
    assert_eq!([PING, PONG, Topics(4)].map(|topics| host.raise(topics)), ["a1 b-pong a2 b-ping", "b-pong", ""]);
}

#[test]
fn an_entity_created_during_an_event_hears_only_the_next() {
    let definitions = definitions([
        listening([on(PING, "maker", Body::Create(DefId(2)))]),
        listening([on(PING, "made", Body::Nothing)]),
    ]);
    let (mut host, _) = Host::new(&definitions);
    assert_eq!([host.raise(PING), host.raise(PING)], ["maker made", "maker made made"]);
}

#[test]
fn a_condition_is_tested_when_its_turn_comes() {
    let definitions = definitions([
        listening([on(PING, "remover", Body::DisposeOfLast)]),
        listening([on(PING, "removed", Body::Nothing)]),
    ]);
    assert_eq!(Host::new(&definitions).0.raise(PING), "remover");
}

#[test]
fn a_sleeping_entity_that_a_handler_wakes_hears_the_same_event() {
    let definitions = definitions([
        listening([on(PING, "no", Body::Never)]),
        listening([on(PING, "drawer", Body::Draw), on(PING, "again", Body::Nothing)]),
        listening([on(PING, "drawn", Body::Nothing)]),
    ]);
    let (mut host, entities) = Host::new(&definitions);
    host.world.insert(entities[2], PILE, 0, &host.hears);
    host.create(DefId(3), PILE);
    assert_eq!(host.raise(PING), "drawer again drawn");
}

#[test]
fn a_fault_stops_the_event() {
    let definitions = definitions([listening([on(PING, "first", Body::Fail), on(PING, "second", Body::Nothing)])]);
    let (mut host, _) = Host::new(&definitions);
    let mut stop = effects::dispatch(&mut host, (), PING).unwrap_err();
    assert_eq!((&*stop.fault_mut().unwrap().message, &*host.log.join(" ")), ("broken", "first"));
}

#[test]
fn usage_runs_out_and_only_an_entity_that_expires_goes_with_it() {
    let twice = VariableSpec::new(USAGE, 2.0);
    let definitions = definitions([
        limited("goes", twice, true),
        Def { expires: false, ..limited("stays", twice, true) },
        limited("free", twice, false),
    ]);
    let (mut host, entities) = Host::new(&definitions);
    assert_eq!([(); 3].map(|()| host.raise(PING)), ["goes stays free", "goes stays free", "free"]);
    assert_eq!([0, 1, 2].map(|at| host.status(entities[at], USAGE)), [(0.0, false), (0.0, true), (2.0, true)]);
}

#[test]
fn a_trigger_whose_limit_is_missing_does_not_fire() {
    let definitions = definitions([limited("fires", VariableSpec::new(USAGE, 2.0), true)]);
    let (mut host, entities) = Host::new(&definitions);
    host.world.clear_variables(entities[0]);
    assert_eq!(host.raise(PING), "");
}

#[test]
fn consuming_and_disposing_leave_usage_at_zero() {
    let definitions = definitions([(); 2].map(|()| holding(VariableSpec::new(USAGE, 2.0))));
    let (mut host, entities) = Host::new(&definitions);
    effects::consume(&mut host, entities[0], USAGE, 5.0).unwrap();
    effects::dispose(&mut host, entities[1]).unwrap();
    assert_eq!([0, 1].map(|at| host.status(entities[at], USAGE)), [(0.0, false); 2]);
}

#[test]
fn upkeep_refills_a_limit_per_round() {
    let once_a_round = VariableSpec { per_round: true, ..VariableSpec::new(PER_ROUND, 1.0) };
    let definitions = definitions([limited("fires", once_a_round, true)]);
    let (mut host, entities) = Host::new(&definitions);
    assert_eq!([host.raise(PING), host.raise(PING)], ["fires", ""]);
    host.upkeep(entities[0]);
    assert_eq!(host.raise(PING), "fires");
}

#[test]
fn upkeep_ends_a_duration() {
    let definitions = definitions([holding(VariableSpec::new(DURATION, 2.0))]);
    let (mut host, entities) = Host::new(&definitions);
    let rounds = [(); 2].map(|()| {
        host.upkeep(entities[0]);
        host.status(entities[0], DURATION)
    });
    assert_eq!(rounds, [(1.0, true), (0.0, false)]);
}

#[test]
fn a_shield_takes_what_it_can_and_goes_when_it_is_spent() {
    let definitions = definitions([holding(VariableSpec::new(SHIELD, 3.0))]);
    for (incoming, taken, left) in [(1.0, 1.0, (2.0, true)), (3.0, 3.0, (0.0, false)), (5.0, 3.0, (0.0, false))] {
        let (mut host, entities) = Host::new(&definitions);
        assert_eq!(effects::absorb(&mut host, entities[0], incoming).unwrap(), taken);
        assert_eq!(host.status(entities[0], SHIELD), left);
    }
}

#[test]
fn creating_an_entity_again_stacks_it_up_to_its_limit() {
    let stacking = Recreate::Append { amount: 1.0, limit: 5.0 };
    let definitions = definitions([holding(VariableSpec { recreate: stacking, ..VariableSpec::new(SHIELD, 1.0) })]);
    let (mut host, entities) = Host::new(&definitions);
    let shields = [&[][..], &[(SHIELD, 2.0)], &[(SHIELD, 2.0)]].map(|given| {
        effects::restack(&mut host.world, entities[0], definitions[1].variables.iter(), given);
        host.status(entities[0], SHIELD).0
    });
    assert_eq!(shields, [2.0, 4.0, 5.0]);
}
