//! Linked content, and how the core runs it.

use std::sync::Arc;

use affray_core::{Asker, DefId, Flow, Outcome, Refusal, Ruleset, Seat, Secrets, SplitMix, Step, Symbol, Topics};
use affray_gts::Value;
use smallvec::SmallVec;

use crate::data::{Card, FieldType, LAYOUTS, Slot, Store, TextTraits, Texts};
use crate::game::{Game, Scratch};
use crate::{
    Catalog, Choice, Definition, Guard, Kind, Occasion, Role, Setup, SetupError, Skill, SkillHost, Topic, Trigger, View,
};

pub(crate) type World = affray_core::World<Board, Store>;
/// The state of a table game.
pub type State = affray_core::State<Board, Store>;

/// The figures that are no object's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Board {
    pub(crate) rng: SplitMix,
    /// How many seats there are.
    pub seats: u8,
    /// The round, from 1.
    pub round: u16,
    /// The seats that have won, once the game is over.
    pub winners: Option<u8>,
    /// Each seat's first general, by its position in the catalog.
    pub generals: [u16; 8],
    pub(crate) last_event: i32,
    pub(crate) last_damage: i32,
    pub(crate) last_arrival: u32,
    /// The scopes that some mark may end with.
    pub(crate) timed_marks: u8,
    /// Whether a filter skill was listed when hands were last filtered.
    pub(crate) has_filtered: bool,
}

/// A trigger, with what dispatch reads of it before anything runs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Listener {
    pub priority: f64,
    pub skill: DefId,
    pub trigger: u16,
    pub topic: Topic,
    pub role: Role,
    pub guard: Guard,
    pub occasion: Occasion,
}

/// The `table` ruleset with its content.
pub struct Table {
    catalog: Catalog,
    pub(crate) host: Option<Arc<dyn SkillHost>>,
    pub(crate) traits: Vec<TextTraits>,
    pub(crate) listeners: Vec<Listener>,
    /// For each skill, its own listeners and those that its ownership guards.
    pub(crate) affected: Vec<SmallVec<[u32; 4]>>,
    /// For each class of record and each text, the position of the field with that name, from 1.
    fields: Vec<Vec<u8>>,
    /// No entity listens through the field: the room's lists say who does.
    pub(crate) hears: Vec<Topics>,
    /// Where the store keeps each topic's list of listeners, and each skill's standing. Later words may move.
    pub(crate) first_topic: usize,
    pub(crate) first_standing: usize,
    pub(crate) fixed_words: usize,
    /// The store that every game starts from.
    pub(crate) blank: Store,
    /// Tells these rules from others, for the caches that a thread keeps.
    pub(crate) identity: Arc<()>,
}

impl std::fmt::Debug for Table {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Table").finish_non_exhaustive()
    }
}

impl Table {
    pub(crate) fn new(mut catalog: Catalog, host: Option<Arc<dyn SkillHost>>) -> Self {
        for (skill, definition) in (0..).map(DefId).zip(&mut catalog.skills) {
            definition.triggers.iter_mut().for_each(|trigger| trigger.hook.skill = skill);
        }
        let (mut listeners, mut affected) = (Vec::new(), vec![SmallVec::new(); catalog.skills.len()]);
        for (skill, definition) in (0..).map(DefId).zip(&catalog.skills) {
            for (trigger, Trigger { hook, .. }) in (0..).zip(&definition.triggers) {
                let root = |owned: DefId| catalog.skills[owned.index()].details.parent.unwrap_or(owned);
                let guard = Guard { owner_of: hook.guard.owner_of.map(root), ..hook.guard };
                for concerned in [skill].into_iter().chain(guard.owner_of.filter(|&owned| owned != skill)) {
                    affected[concerned.index()].push(listeners.len() as u32);
                }
                let (priority, topic, role) = (hook.priority, hook.topic, hook.role);
                listeners.push(Listener { priority, skill, trigger, topic, role, guard, occasion: hook.occasion });
            }
        }
        let fields = LAYOUTS.iter().map(|layout| field_positions(layout.fields, &catalog)).collect();
        let first_topic = Card::of_deck(catalog.deck.len()).0 as usize;
        let first_standing = first_topic + catalog.topics.len();
        let mut table = Self {
            host,
            traits: Texts::new(catalog.symbols.clone()).traits,
            listeners,
            affected,
            fields,
            hears: vec![Topics::NONE; catalog.skills.len()],
            first_topic,
            first_standing,
            fixed_words: first_standing + catalog.skills.len(),
            blank: Store::default(),
            identity: Arc::new(()),
            catalog,
        };
        table.blank = crate::setup::blank_store(&table);
        table
    }

    /// The content.
    #[inline]
    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// A skill or status.
    #[inline]
    pub fn definition(&self, skill: DefId) -> &Definition {
        &self.catalog.skills[skill.index()]
    }

    /// The table's part of one.
    #[inline]
    pub fn skill(&self, skill: DefId) -> &Skill {
        &self.definition(skill).details
    }

    /// The text of a symbol of the content, or of one that was made up in the game with this store.
    #[inline]
    pub fn text<'a>(&'a self, store: &'a Store, symbol: Symbol) -> &'a str {
        match symbol.0.checked_sub(self.traits.len() as u32) {
            None => self.catalog.symbols.text(symbol),
            Some(made_up) => store.texts.symbols.text(Symbol(made_up)),
        }
    }

    /// Whether an object is at the same place in every game: the room, a player, or a card of the deck.
    #[inline]
    pub fn is_fixed(&self, object: Value) -> bool {
        (object.payload() as usize) < self.first_topic
    }

    /// The declared field of a record that content knows by this name.
    #[inline]
    pub fn field(&self, record: Value, key: Symbol) -> Option<(Slot<Value>, FieldType)> {
        let layout = crate::data::layout_index(record)?;
        let position = usize::from(*self.fields[layout].get(key.0 as usize)?).checked_sub(1)?;
        Some((Slot::new(record.payload() as u32 + 1 + position as u32), LAYOUTS[layout].fields[position].1))
    }
}

fn field_positions(fields: &[(&str, FieldType)], catalog: &Catalog) -> Vec<u8> {
    let mut positions = Vec::new();
    for (position, (name, _)) in (1..).zip(fields).filter(|(_, (_, kind))| *kind != FieldType::Hidden) {
        let key = catalog.symbols.get(name).expect("a catalog knows the names of fields").0 as usize;
        positions.resize(positions.len().max(key + 1), 0);
        positions[key] = position;
    }
    positions
}

impl Ruleset for Table {
    type Board = Board;
    type Store = Store;
    type Scratch = Scratch;
    type Setup = Setup;
    type SetupError = SetupError;
    type Kind = Kind;
    type Choice = Choice;
    type Payment = ();
    type View = View;

    fn set_up(&self, setup: &Setup, seed: u64, world: &mut World) -> Result<(), SetupError> {
        crate::setup::set_up(self, setup, seed, world)
    }

    fn step(&self, step: &mut Step<Self>, asker: &mut Asker<'_, Self>) -> Flow {
        // A battle that waits may be forked, so it is kept small. One that plays on has no need to be.
        let slack = if asker.has_policy() { 12_000 } else { 500 };
        Game::run(self, step, Some(asker), Game::run_to_rest)?;
        let (grown, live) = step.world.state().store.growth();
        if grown > slack.max(live.saturating_sub(self.fixed_words)) {
            step.world.store_mut().collect(self.catalog.deck.len(), self.fixed_words);
        }
        Ok(())
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        let winners = state.board.winners?;
        Some(Outcome::won_by((0..state.board.seats).filter(|seat| winners >> seat & 1 != 0).map(Seat)))
    }

    fn check_payment(&self, _: &State, _: Option<&Choice>, (): &()) -> Result<(), Refusal> {
        Err(Refusal::Payment("nothing is paid at a table".into()))
    }

    fn view(&self, state: &State, seat: Option<Seat>) -> View {
        View::of(self, state, seat)
    }

    fn checksum(&self, state: &State) -> u64 {
        crate::checksum::checksum(state)
    }

    fn secrets(&self) -> Option<&dyn Secrets<Self>> {
        Some(self)
    }
}
