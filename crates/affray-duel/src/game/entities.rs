//! Creating, moving, changing and removing what is in play.

use affray_core::effects::{self, initialise, restack};
use affray_core::symbol::USAGE;
use affray_core::{DefId, EntityId, Flow, Symbol, Topics, fail};
use affray_gts::{ClassId, Host, Value};
use smallvec::SmallVec;

use super::{Data, Event, Game, Subject, Via};
use crate::dice::Die;
use crate::rules::{Sort, Space};
use crate::state::{Character, MAX_SUMMONS, MAX_SUPPORTS, Place, Zone, skill_log};
use crate::words::class;
use crate::{symbol, topic};

/// How many entities a battle can hold, cards and attachments included.
const MAX_ENTITIES: usize = 4000;

/// How an entity is created.
#[derive(Default)]
pub(crate) struct Creation {
    /// Values in place of the first ones.
    pub given: SmallVec<[(Symbol, f64); 2]>,
    /// Whether one that is there already keeps its other variables as they are.
    pub changes_only_given: bool,
}

impl Game<'_, '_> {
    pub fn as_character(&self, entity: EntityId) -> Flow<Character> {
        Character::of(entity)
            .map_or_else(|| fail(format!("{} is not a character", self.definition_of(entity).label())), Ok)
    }

    /// The character that an entity is on.
    pub fn master(&self, entity: EntityId) -> Flow<Character> {
        let missing = || fail(format!("{} is not on a character", self.definition_of(entity).label()));
        self.place(entity).character().map_or_else(missing, Ok)
    }

    #[inline]
    pub fn element(&self, character: Character) -> Die {
        self.stats(character).element
    }

    /// The status that holds a character's `nightsoul`.
    pub fn blessing(&self, character: Character) -> Option<EntityId> {
        self.tagged(character.entity(), Some(Sort::Status), symbol::NIGHTSOULS_BLESSING)
    }

    #[inline]
    pub fn variable(&self, entity: EntityId, name: Symbol) -> Option<f64> {
        let Some(stats) = Character::of(entity).map(|character| self.stats(character)) else {
            return self.field().get(entity, name);
        };
        Some(match name {
            symbol::HEALTH => stats.health.into(),
            symbol::MAX_HEALTH => stats.max_health.into(),
            symbol::ENERGY => stats.energy.into(),
            symbol::MAX_ENERGY => stats.max_energy.into(),
            symbol::ALIVE => u8::from(stats.is_alive).into(),
            symbol::AURA => stats.aura.0.into(),
            _ => return self.field().get(entity, name),
        })
    }

    /// Sets a variable with no range and no event.
    pub fn write_variable(&mut self, entity: EntityId, name: Symbol, number: f64) -> Flow {
        let value = Value::from(number);
        match (Character::of(entity), name) {
            (Some(each), symbol::HEALTH) => self.stats_mut(each).health = value.get()?,
            (Some(each), symbol::MAX_HEALTH) => self.stats_mut(each).max_health = value.get()?,
            (Some(each), symbol::ENERGY) => self.stats_mut(each).energy = value.get()?,
            (Some(each), symbol::MAX_ENERGY) => self.stats_mut(each).max_energy = value.get()?,
            (Some(each), symbol::AURA) => self.stats_mut(each).aura = value.get()?,
            (Some(_), symbol::ALIVE) => {
                return fail("`alive` cannot be set: deal damage, or heal with `kind: \"revive\"`");
            }
            _ => self.world().set(entity, name, number),
        }
        Ok(())
    }

    pub fn set_variable(&mut self, entity: EntityId, name: Symbol, value: f64) -> Flow {
        let definition = self.definition_of(entity);
        let new = match definition.variable(name) {
            Some(spec) => spec.clamp(value),
            None if Character::of(entity).is_some() && (symbol::HEALTH..=symbol::AURA).contains(&name) => value,
            None => {
                return fail(format!("{} has no variable `{}`", definition.label(), self.memory().symbols.text(name)));
            }
        };
        let old = self.variable(entity, name).unwrap_or(f64::NAN);
        let (gain, consume) = variable_topics(name);
        let topics = if new >= old { gain } else { consume };
        let data = Data::Variable { name, old, new, is_cancelled: false };
        if topics == topic::CONSUME_NIGHTSOUL && self.is_heard(topic::CANCEL_NIGHTSOUL) {
            let id =
                self.record(Event::about(class::MODIFY_VARIABLE, topic::CANCEL_NIGHTSOUL, self.subject(entity), data));
            self.modify(id, topic::CANCEL_NIGHTSOUL)?;
            if let Data::Variable { is_cancelled: true, .. } = self.event(id).data {
                return Ok(());
            }
        }
        self.write_variable(entity, name, new)?;
        self.note_detail(entity, |game| format!("has {} {new}", game.memory().symbols.text(name)));
        if topics != Topics::NONE || self.rules.extensions_hear.meets(topic::VARIABLE) {
            self.emit(Event::about(class::VARIABLE, topics | topic::VARIABLE, self.subject(entity), data))?;
        }
        Ok(())
    }

    pub fn add_variable(&mut self, entity: EntityId, name: Symbol, amount: f64) -> Flow {
        self.set_variable(entity, name, self.variable(entity, name).unwrap_or(f64::NAN) + amount)
    }

    /// Sets variables back to their first values, with no event.
    pub fn reset_variables(&mut self, entity: EntityId, only_per_round: bool) {
        for spec in self.definition_of(entity).variables.iter().filter(|spec| spec.per_round || !only_per_round) {
            self.world().set(entity, spec.name, spec.initial);
        }
    }

    /// Reads the options of a call that creates something.
    #[inline]
    pub fn creation(&self, options: Value) -> Flow<Creation> {
        let mut creation = Creation::default();
        if !options.is_nullish() {
            let heap = self.memory();
            creation.changes_only_given = heap.property(options, symbol::MODIFY_OVERRIDDEN_VARIABLES_ONLY).is_truthy();
            let given = heap.property(options, symbol::OVERRIDE_VARIABLES);
            for pair in if given.is(ClassId::RECORD) { heap.slots(given) } else { &[] }.chunks_exact(2) {
                creation
                    .given
                    .extend(pair[1].get::<Option<f64>>()?.map(|value| Ok((pair[0].get()?, value))).transpose()?);
            }
        }
        Ok(creation)
    }

    /// A new entity with no variables, at an index among the children of a node.
    pub(super) fn spawn(&mut self, def: DefId, parent: EntityId, index: usize) -> Flow<EntityId> {
        let rules = self.rules;
        let is_on_stage = self.place(parent).zone.bit() & Zone::ON_STAGE != 0;
        let entity = self.world().create(def, if is_on_stage { &rules.hears } else { &rules.hears_off_stage });
        if entity.index() > MAX_ENTITIES {
            return fail(format!("a battle can hold at most {MAX_ENTITIES} entities"));
        }
        self.relocate(entity, parent, index);
        self.wake(def, is_on_stage).map(|()| entity)
    }

    /// Readies the battle for an instance of a definition.
    fn wake(&mut self, def: DefId, is_on_stage: bool) -> Flow {
        let awake = self.board().awake | self.rules.hears_off_stage[def.index()];
        if awake != self.board().awake {
            self.world().board_mut().awake = awake;
        }
        self.wake_extensions(self.rules.extensions_tested(def, is_on_stage))
    }

    #[inline]
    pub(super) fn relocate(&mut self, entity: EntityId, parent: EntityId, index: usize) {
        let rules = self.rules;
        self.rearrange(entity, |game| game.world().insert(entity, parent, index, &rules.hears));
    }

    /// Takes an entity out of play with no event.
    pub(super) fn banish(&mut self, entity: EntityId) {
        self.relocate(entity, Zone::Removed.of(self.place(entity).seat), 0);
    }

    /// Where an entity of `def` can go in a place: `Some(Some(_))` if it merges with one that is there.
    fn room_for(&self, def: DefId, place: Place) -> Flow<Option<Option<EntityId>>> {
        let (definition, node) = (self.rules.definition(def), place.node());
        let capacity = match place.zone {
            Zone::Characters | Zone::CombatStatuses => usize::MAX,
            Zone::Summons => MAX_SUMMONS,
            Zone::Supports => MAX_SUPPORTS,
            _ => {
                return fail(
                    "an entity can only be put in play: use `:createHandCard` or `:createPileCards` for cards",
                );
            }
        };
        let sort = definition.details.sort;
        if sort == Sort::Status
            && definition.tags.has(symbol::DISABLE_SKILL)
            && self.tagged(node, Some(Sort::Status), symbol::IMMUNE_CONTROL).is_some()
        {
            return Ok(None);
        }
        let same = self.field().find(node, def).filter(|_| sort != Sort::Support);
        Ok((same.is_some() || self.field().count(node) < capacity).then_some(same))
    }

    pub fn create(&mut self, def: DefId, place: Place, creation: &Creation) -> Flow<Option<EntityId>> {
        self.room_for(def, place)?.map(|same| self.enter(def, place.node(), same, creation)).transpose()
    }

    /// Creates an entity on a node, or again where it is already.
    pub(super) fn enter(
        &mut self,
        def: DefId,
        node: EntityId,
        same: Option<EntityId>,
        creation: &Creation,
    ) -> Flow<EntityId> {
        let (specs, Creation { given, changes_only_given }) = (&self.rules.definition(def).variables, creation);
        let (entity, overridden) = if let Some(same) = same {
            let overridden = self.snapshot(same)?;
            let is_changed = |name| !changes_only_given || given.iter().any(|&(other, _)| other == name);
            restack(self.world(), same, specs.iter().filter(|spec| is_changed(spec.name)), given);
            (same, overridden)
        } else {
            let entity = self.spawn(def, node, usize::MAX)?;
            initialise(self.world(), entity, specs, given);
            (entity, Value::NULL)
        };
        self.note(entity, |_| "enters".into());
        self.emit(Event::about(class::ENTER, topic::ENTER, self.subject(entity), Data::Enter { overridden }))?;
        Ok(entity)
    }

    /// An entity's id, definition and variables as a plain object, which later changes leave alone.
    fn snapshot(&mut self, entity: EntityId) -> Flow<Value> {
        let (id, definition) = (self.instance_id(entity), self.field().def(entity));
        let (field, heap) = (&self.step.world.state().field, &mut self.step.scratch.heap);
        let pairs = field.variables(entity).flat_map(|(name, value)| [name.into(), value.into()]);
        let variables = heap.make(ClassId::RECORD, pairs)?;
        let properties =
            [(symbol::ID, id), (symbol::DEFINITION, class::definition(definition)), (symbol::VARIABLES, variables)];
        self.heap().make(ClassId::RECORD, properties.into_iter().flat_map(|(key, value)| [key.into(), value]))
    }

    /// Moves an entity into play with its variables, and with no event.
    pub fn move_on_stage(&mut self, entity: EntityId, place: Place) -> Flow<Option<EntityId>> {
        let definition = self.definition_of(entity);
        if definition.details.sort.space() != Space::Entity || self.place(entity).zone == Zone::Removed {
            return fail(format!("{} cannot be moved into play", definition.label()));
        }
        let Some(same) = self.room_for(self.field().def(entity), place)? else { return Ok(None) };
        if let Some(same) = same {
            let given: SmallVec<[_; 4]> = self.field().variables(entity).collect();
            self.banish(entity);
            restack(self.world(), same, definition.variables.iter(), &given);
            return Ok(Some(same));
        }
        while let Some(attachment) = self.field().first(entity) {
            self.banish(attachment);
        }
        let (def, rules) = (self.field().def(entity), self.rules);
        self.rearrange(entity, |game| {
            game.world().insert(entity, place.node(), usize::MAX, &rules.hears);
            game.world().redefine(entity, def, &rules.hears);
        });
        self.stagings += 1;
        self.wake(def, true)?;
        self.note(entity, |_| "is put in play".into());
        Ok(Some(entity))
    }

    pub fn give_status(&mut self, id: u32, character: Character, creation: &Creation) -> Flow {
        self.create(self.lookup(Space::Entity, id)?, Place::on(character), creation).map(drop)
    }

    /// Equips a new instance of a definition, or a card, in place of any of its kind.
    pub fn equip(&mut self, what: Result<DefId, EntityId>, character: Character, creation: &Creation) -> Flow {
        let tags = &self.rules.definition(what.unwrap_or_else(|card| self.field().def(card))).tags;
        for kind in [symbol::ARTIFACT, symbol::WEAPON, symbol::TECHNIQUE].into_iter().filter(|&kind| tags.has(kind)) {
            if let Some(replaced) = self.tagged(character.entity(), Some(Sort::Equipment), kind) {
                self.leave(replaced, symbol::OVERFLOW)?;
            }
        }
        match what {
            Ok(def) => self.create(def, Place::on(character), creation).map(drop),
            Err(card) => self.move_on_stage(card, Place::on(character)).map(drop),
        }
    }

    /// Returns equipment to the hand, as new. QUIRK: it may overfill the hand, and raises no event.
    pub fn unequip(&mut self, equipment: EntityId) -> Flow {
        let seat = self.master(equipment)?.seat;
        if !self.definition_of(equipment).details.sort.is_card() {
            return fail(format!("{} is not a card", self.definition_of(equipment).label()));
        }
        self.reset_variables(equipment, false);
        self.relocate(equipment, Zone::Hand.of(seat), usize::MAX);
        self.stagings += 1;
        crate::secrets::knowledge::note_shown(self.world(), equipment);
        Ok(())
    }

    /// Spends what is left of an entity's usage, and takes it out of play.
    pub fn dispose(&mut self, entity: EntityId, reason: Symbol) -> Flow {
        effects::spend_usage(self, entity)?;
        self.leave(entity, reason)
    }

    /// Takes an entity out of play, unless it has left already.
    pub fn leave(&mut self, entity: EntityId, reason: Symbol) -> Flow {
        if Character::of(entity).is_some() {
            return fail("a character cannot be disposed of: say which entity should be");
        }
        let subject = self.subject(entity);
        if subject.place.zone != Zone::Removed {
            self.note(entity, |_| "leaves".into());
            let topics = topic::DISPOSE
                | topic::DISCARD.when(reason == symbol::DISCARDED)
                | topic::TUNE.when(reason == symbol::ELEMENTAL_TUNING);
            let via = Some(self.frame.via).filter(|via| via.caller != EntityId::NONE);
            self.emit(Event::about(class::DISPOSE, topics, subject, Data::Dispose { reason, via }))?;
            self.banish(entity);
        }
        Ok(())
    }

    pub fn transform(&mut self, entity: EntityId, id: u32) -> Flow {
        let (subject, old, rules) = (self.subject(entity), self.definition_of(entity), self.rules);
        let def = self.lookup(old.details.sort.space(), id)?;
        if rules.definition(def).details.sort != old.details.sort {
            return fail(format!(
                "{} cannot become {}, which is of another sort",
                old.label(),
                rules.definition(def).label()
            ));
        }
        if let Some(character) = Character::of(entity) {
            self.move_skill_log(character, Some(def));
            self.stats_mut(character).element = rules.definition(def).details.element.unwrap_or_default();
        }
        self.world().redefine(entity, def, &rules.hears);
        self.wake(def, true)?;
        self.note_detail(entity, |_| format!("takes the place of {}", old.name));
        self.emit(Event::about(class::TRANSFORM, topic::TRANSFORM, subject, Data::Transform(def))).map(drop)
    }

    /// Makes a character active. A switch that content causes, `via` something, is stopped by `immuneControl`.
    pub fn switch_active(&mut self, to: Character, via: Option<Via>, is_fast: Option<bool>) -> Flow {
        let from = self.board().active(to.seat);
        let is_held = |from: Character| self.tagged(from.entity(), None, symbol::IMMUNE_CONTROL).is_some();
        if from == Some(to) || via.is_some() && from.is_some_and(is_held) {
            return Ok(());
        }
        let position = self.board().position(to);
        let side = self.side_mut(to.seat);
        (side.active, side.can_plunge) = (Some(position), true);
        self.note(to.entity(), |_| "becomes active".into());
        let source = from.map_or_else(Subject::default, |from| self.subject(from.entity()));
        let event =
            Event::about(class::SWITCH, topic::SWITCH, self.subject(to.entity()), Data::Switch { via, is_fast });
        self.emit(Event { source, ..event }).map(drop)
    }

    pub fn swap_positions(&mut self, first: Character, second: Character) -> Flow {
        if first.seat != second.seat {
            return fail("only characters of one side can change places");
        }
        let board = self.board();
        let (active, positions) =
            (board.active(first.seat), [first, second].map(|each| usize::from(board.position(each))));
        self.side_mut(first.seat).order.swap(positions[0], positions[1]);
        self.side_mut(first.seat).active = active.map(|active| self.board().position(active));
        Ok(())
    }

    pub fn gain_energy(&mut self, character: Character, amount: i32) {
        let stats = self.stats_mut(character);
        stats.energy = stats.energy.saturating_add(amount).min(stats.max_energy);
    }

    /// Logs a character's skill, and gives the energy for it.
    pub(super) fn finish_skill(&mut self, character: Character, def: DefId, index: u8) {
        let (skill, log) = (&self.rules.definition(def).details.skills[usize::from(index)], skill_log(character.seat));
        let key = log_key(def, skill.number);
        let uses = self.field().get(log, key).unwrap_or(0.0);
        self.world().set(log, key, uses + 1.0);
        let has_energy = self.definition_of(character.entity()).details.special_energy.is_none();
        if has_energy && !skill.gains_no_energy && self.stats(character).is_alive {
            self.gain_energy(character, 1);
        }
    }

    /// How often this round a side's character of a definition has used a skill.
    pub fn skill_uses(&self, character_id: u32, skill_id: f64) -> f64 {
        let def = self.rules.find(Space::Character, character_id);
        let number = self.rules.skill_numbers.get(&(skill_id as u32)).filter(|_| skill_id.fract() == 0.0);
        let uses = def
            .zip(number)
            .and_then(|(def, &number)| self.field().get(skill_log(self.my_seat()), log_key(def, number)));
        uses.unwrap_or(0.0)
    }

    /// Forgets the skills that a character has used this round, or files them under its next definition.
    pub(super) fn move_skill_log(&mut self, character: Character, to: Option<DefId>) {
        let (log, from) = (skill_log(character.seat), self.field().def(character.entity()));
        let entries: SmallVec<[_; 8]> = self.field().variables(log).collect();
        self.world().clear_variables(log);
        for (key, uses) in entries {
            let owner = DefId((key.0 >> 16) as u16);
            // QUIRK: a character that becomes what it is loses its log.
            let kept =
                if owner == from { to.filter(|&to| to != from) } else { Some(owner).filter(|_| Some(owner) != to) };
            kept.into_iter().for_each(|def| self.world().set(log, log_key(def, key.0 as u16), uses));
        }
    }

    /// The number that content knows an entity by. No other entity of the battle has had it lately.
    pub fn instance_id(&self, entity: EntityId) -> Value {
        (-((u32::from(self.field().generation(entity) & 0x7fff) << 16 | entity.0) as i32)).into()
    }

    pub fn by_instance_id(&self, id: Value) -> Option<EntityId> {
        let entity = EntityId(id.get::<i32>().ok()?.unsigned_abs() & 0xffff);
        (self.exists(entity) && self.instance_id(entity).equals(id)).then_some(entity)
    }

    #[inline]
    pub fn exists(&self, entity: EntityId) -> bool {
        entity.index() < self.field().extent()
            && self.field().def(entity) != DefId::ZONE
            && self.field().parent(entity) != crate::state::EXTENSIONS
    }
}

/// The topics of a variable's rise and fall, besides [`topic::VARIABLE`].
#[inline]
pub(crate) fn variable_topics(name: Symbol) -> (Topics, Topics) {
    match name {
        USAGE => (topic::GAIN_USAGE, topic::CONSUME_USAGE),
        symbol::NIGHTSOUL => (topic::GAIN_NIGHTSOUL, topic::CONSUME_NIGHTSOUL),
        symbol::EFFECT => (topic::GAIN_EFFECT, topic::CONSUME_EFFECT),
        _ => (Topics::NONE, Topics::NONE),
    }
}

fn log_key(character: DefId, skill: u16) -> Symbol {
    Symbol(u32::from(character.0) << 16 | u32::from(skill))
}
