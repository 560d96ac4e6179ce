//! Checks a [`Scene`] and makes it a battle's state. Nothing enters: no event is raised.

use std::collections::BTreeMap;

use affray_core::effects::initialise;
use affray_core::{EntityId, Lehmer, Seat, World, closest};

use super::{CharacterScene, EntityScene, Scene, SideScene};
use crate::dice::MAX_DICE;
use crate::element::Aura;
use crate::rules::{Definition, Sort, Space};
use crate::setup::{seat_team, store_definitions};
use crate::state::{
    Board, Character, LAST_ROUND, MAX_HAND, MAX_PILE, MAX_SUMMONS, MAX_SUPPORTS, Next, SEATS, Stats, TEAM, Zone,
    first_pile,
};
use crate::{Die, Duel, Phase, SetupError};

/// Far more than play puts in one place, and few enough for the battle's limit on entities.
const MAX_STATUSES: usize = 100;
const MAX_ATTACHMENTS: usize = 6;

type Laid<T = ()> = Result<T, SetupError>;

fn refuse<T>(place: impl Into<String>, cause: impl Into<String>) -> Laid<T> {
    Err(SetupError::Position { place: place.into(), cause: cause.into() })
}

fn check_count(place: &str, count: usize, most: usize) -> Laid {
    if count <= most { Ok(()) } else { refuse(place, format!("there are {count}, but can be at most {most}")) }
}

/// What a list of entities may hold.
#[derive(Clone, Copy)]
struct Slot {
    noun: &'static str,
    /// A [bit](Sort::bit) for each sort.
    sorts: u16,
    most: usize,
}

const ON_CHARACTER: Slot =
    Slot { noun: "status or equipment", sorts: Sort::Status.bit() | Sort::Equipment.bit(), most: MAX_STATUSES };
const COMBAT_STATUSES: Slot = Slot { noun: "combat status", sorts: Sort::CombatStatus.bit(), most: MAX_STATUSES };
const SUMMONS: Slot = Slot { noun: "summon", sorts: Sort::Summon.bit(), most: MAX_SUMMONS };
const SUPPORTS: Slot = Slot { noun: "support", sorts: Sort::Support.bit(), most: MAX_SUPPORTS };
const HAND: Slot = Slot { noun: "card", sorts: Sort::CARDS, most: MAX_HAND };
const PILE: Slot = Slot { most: MAX_PILE, ..HAND };
const ATTACHMENTS: Slot = Slot { noun: "attachment", sorts: Sort::Attachment.bit(), most: MAX_ATTACHMENTS };

pub(crate) fn lay_out(rules: &Duel, scene: &Scene, world: &mut World<Board>) -> Laid {
    let Scene { ref players, round, turn, rng, phase, winner } = *scene;
    let round = round.unwrap_or(1);
    if phase.is_some_and(|phase| phase != Phase::Action) {
        return refuse("phase", "a position starts in the `action` phase");
    } else if winner.is_some() {
        return refuse("winner", "a position has no winner yet");
    } else if !(1..LAST_ROUND).contains(&round) {
        return refuse("round", format!("it is {round}, but must be from 1 to {}", LAST_ROUND - 1));
    }
    match players.get(turn.index()) {
        None => return refuse("turn", format!("a duel has no {turn}")),
        Some(side) if side.declared_end => return refuse("turn", format!("{turn} has ended its round")),
        Some(_) => {}
    }
    let board = world.board_mut();
    (board.round, board.turn, board.next) = (round, turn, Next::Act);
    if let Some(state) = rng {
        let cause = || format!("it is {state}, but must be from 1 to {}", Lehmer::MAX_SEED);
        board.rng = Lehmer::new(state).map_or_else(|| refuse("rng", cause()), Ok)?;
    }
    let mut layout = Layout { rules, world };
    SEATS.into_iter().zip(players).try_for_each(|(seat, side)| layout.side(seat, side))
}

struct Layout<'a> {
    rules: &'a Duel,
    world: &'a mut World<Board>,
}

impl Layout<'_> {
    fn side(&mut self, seat: Seat, scene: &SideScene) -> Laid {
        let at = |key: &str| format!("players[{}].{key}", seat.0);
        let ids: Vec<_> = scene.characters.iter().map(|character| character.id).collect();
        seat_team(self.rules, seat, &ids, self.world).or_else(|error| refuse(at("characters"), error.to_string()))?;
        let mut useful = 0;
        for (slot, written) in (0..).zip(&scene.characters) {
            let character = Character { seat, slot };
            self.character(character, written, &at(&format!("characters[{slot}]")))?;
            if self.world.state().board.stats(character).is_alive {
                let definition = self.rules.definition(self.world.state().field.def(character.entity()));
                useful |= definition.details.element.unwrap_or(Die::Void).bit();
            }
        }
        for (key, zone, slot, entities) in [
            ("combatStatuses", Zone::CombatStatuses, COMBAT_STATUSES, &scene.combat_statuses),
            ("summons", Zone::Summons, SUMMONS, &scene.summons),
            ("supports", Zone::Supports, SUPPORTS, &scene.supports),
            ("hand", Zone::Hand, HAND, &scene.hand),
            ("pile", Zone::Pile, PILE, &scene.pile),
        ] {
            self.fill(zone.of(seat), slot, entities, &at(key))?;
        }
        self.deck(seat, scene, &at("deck"))?;

        check_count(&at("dice"), scene.dice.len(), MAX_DICE)?;
        let side = &mut self.world.board_mut().sides[seat.index()];
        match side.stats.get(usize::from(scene.active)) {
            None => return refuse(at("active"), format!("it is {}, but must be below {TEAM}", scene.active)),
            Some(stats) if !stats.is_alive => return refuse(at("active"), "that character is defeated"),
            Some(_) => side.active = Some(scene.active),
        }
        (side.dice, side.useful) = (scene.dice.iter().copied().collect(), useful);
        (side.has_ended, side.has_used_legend) = (scene.declared_end, scene.legend_used);
        (side.can_plunge, side.has_defeated) = (scene.can_plunge, scene.has_defeated);
        side.can_charge = scene.dice.len().is_multiple_of(2);
        Ok(())
    }

    fn deck(&mut self, seat: Seat, scene: &SideScene, place: &str) -> Laid {
        let held = || scene.hand.iter().chain(&scene.pile).map(|card| card.id).collect();
        let ids = scene.deck.clone().unwrap_or_else(held);
        check_count(place, ids.len(), MAX_HAND + MAX_PILE)?;
        let card = |&id| self.rules.card(id).map_or_else(|| refuse(place, format!("no card has the id {id}")), Ok);
        if scene.open {
            crate::secrets::knowledge::note_open_deck(self.world, seat);
        }
        store_definitions(self.world, first_pile(seat), &ids.iter().map(card).collect::<Laid<Vec<_>>>()?);
        Ok(())
    }

    fn character(&mut self, character: Character, scene: &CharacterScene, place: &str) -> Laid {
        let at = |key: &str| format!("{place}.{key}");
        let stats = &mut self.world.board_mut().sides[character.seat.index()].stats[usize::from(character.slot)];
        let max_health = scene.max_health.map_or(stats.max_health, i32::from);
        let max_energy = scene.max_energy.map_or(stats.max_energy, i32::from);
        let health = scene.health.map_or(if scene.alive == Some(false) { 0 } else { max_health }, i32::from);
        let energy = scene.energy.map_or(0, i32::from);
        for (key, value, most) in [("health", health, max_health), ("energy", energy, max_energy)] {
            if value > most {
                return refuse(at(key), format!("it is {value}, but can be at most {most}"));
            }
        }
        if scene.alive.is_some_and(|alive| alive != (health > 0)) {
            return refuse(at("alive"), format!("that does not fit a health of {health}"));
        }
        let aura = match scene.aura[..] {
            [] => Aura::NONE,
            [element @ (Die::Cryo | Die::Hydro | Die::Pyro | Die::Electro | Die::Dendro)] => Aura(element as u8),
            [Die::Cryo, Die::Dendro] | [Die::Dendro, Die::Cryo] => Aura::CRYO_DENDRO,
            _ => return refuse(at("aura"), "it is one of cryo, hydro, pyro, electro and dendro, or cryo with dendro"),
        };
        *stats = Stats { health, max_health, energy, max_energy, is_alive: health > 0, aura, ..*stats };
        self.variables(character.entity(), &scene.vars, &at("vars"))?;
        self.fill(character.entity(), ON_CHARACTER, &scene.entities, &at("entities"))
    }

    fn fill(&mut self, node: EntityId, slot: Slot, entities: &[EntityScene], place: &str) -> Laid {
        check_count(place, entities.len(), slot.most)?;
        let (rules, holds_cards) = (self.rules, slot.sorts == Sort::CARDS);
        let space = if slot.sorts == ATTACHMENTS.sorts { Space::Attachment } else { Space::Entity };
        for (index, EntityScene { id, vars, attachments }) in entities.iter().enumerate() {
            let place = format!("{place}[{index}]");
            let fits = |&def: &_| rules.definition(def).details.sort.bit() & slot.sorts != 0;
            let Some(def) = rules.find(space, *id).filter(fits) else {
                return refuse(place, format!("no {} has the id {id}", slot.noun));
            };
            let definition = rules.definition(def);
            let may_repeat = holds_cards || definition.details.sort == Sort::Support;
            if !may_repeat && self.world.state().field.find(node, def).is_some() {
                return refuse(place, format!("{} is here already", definition.label()));
            } else if !holds_cards && !attachments.is_empty() {
                return refuse(place, "only a card in a hand or a pile has attachments");
            }
            let entity = self.world.create(def, if holds_cards { &rules.hears_off_stage } else { &rules.hears });
            self.world.insert(entity, node, usize::MAX, &rules.hears);
            self.world.board_mut().awake |= rules.hears_off_stage[def.index()];
            initialise(self.world, entity, &definition.variables, &[]);
            self.variables(entity, vars, &format!("{place}.vars"))?;
            self.fill(entity, ATTACHMENTS, attachments, &format!("{place}.attachments"))?;
        }
        Ok(())
    }

    fn variables(&mut self, entity: EntityId, given: &BTreeMap<String, f64>, place: &str) -> Laid {
        let (rules, symbols) = (self.rules, &self.rules.program.constants().symbols);
        let own = rules.definition(self.world.state().field.def(entity));
        let spec = |definition: &Definition, name: &str| definition.variable(symbols.get(name)?).copied();
        let has_all = |definition: &Definition| given.keys().all(|name| spec(definition, name).is_some());
        // What has transformed keeps exactly the variables of its earlier form.
        let is_earlier_form = |other: &&Definition| {
            other.details.sort == own.details.sort && other.variables.len() == given.len() && has_all(other)
        };
        let earlier = if has_all(own) { None } else { rules.definitions.iter().find(is_earlier_form) };
        if earlier.is_some() {
            self.world.clear_variables(entity);
        }
        for (name, &value) in given {
            let Some(spec) = spec(earlier.unwrap_or(own), name) else {
                let meant = closest(name, own.variables.iter().map(|spec| symbols.text(spec.name)));
                let advice = meant.map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default();
                return refuse(place, format!("{} has no variable `{name}`{advice}", own.label()));
            };
            let (least, most) = spec.range;
            if earlier.is_none() && !(least..=most).contains(&value) {
                return refuse(format!("{place}.{name}"), format!("it is {value}, but must be from {least} to {most}"));
            }
            self.world.set(entity, spec.name, value);
        }
        Ok(())
    }
}
