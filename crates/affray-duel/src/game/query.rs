//! `$` queries. One is an object on the heap, built once by the compiler unless it depends on the battle:
//! a [`Header`] of masks, and terms of four slots for what masks cannot say.

use affray_core::{EntityId, Flow, Seat, Symbol, fail};
use affray_gts::{ClassId, Heap, Host, Value, call};
use smallvec::{SmallVec, smallvec};

use super::{Entities, Game};
use crate::rules::Sort;
use crate::state::{Character, MAX_SUMMONS, MAX_SUPPORTS, Place, Scope, TEAM, Zone, other, walk};
use crate::words::class;
use crate::{setup, symbol};

/// How deep queries may nest.
const MAX_DEPTH: u8 = 32;

/// The masks of a query. An entity must be within every one of them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Header {
    /// Bit 0 is the asker's side, and bit 1 the other.
    pub sides: u8,
    pub zones: u8,
    /// Bit 0 is whatever is not a defeated character, and bit 1 is defeated characters.
    pub lives: u8,
    /// The positions that a character must have, all of them.
    pub positions: u8,
    pub sorts: u16,
    /// The relation that `$.has`, `$.not` and their like put around all that follows, plus 1.
    pub prefix: u8,
    pub depth: u8,
}

impl Header {
    pub const ANY: Self = Self {
        sides: 0b11,
        zones: Zone::ON_STAGE | Zone::OFF_STAGE,
        lives: 0b11,
        positions: 0,
        sorts: !0,
        prefix: 0,
        depth: 0,
    };
    pub const ACTIVE: u8 = 1;
    pub const STANDBY: u8 = 2;
    pub const NEXT: u8 = 4;
    pub const PREVIOUS: u8 = 8;

    pub fn pack(self) -> Value {
        let [low, high] = self.sorts.to_le_bytes();
        let bytes = [self.sides, self.zones, self.lives, self.positions, low, high, self.prefix, self.depth];
        Value::from_bits(u64::from_le_bytes(bytes))
    }

    #[inline]
    pub fn of(heap: &Heap, query: Value) -> Self {
        let [sides, zones, lives, positions, low, high, prefix, depth] = heap.slots(query)[0].bits().to_le_bytes();
        Self { sides, zones, lives, positions, sorts: u16::from_le_bytes([low, high]), prefix, depth }
    }

    /// How many entities can be within these masks, if that is few.
    pub fn most_found(self) -> Option<u8> {
        let each_side = match self.zones {
            _ if self.positions == Self::ACTIVE => 1,
            _ if self.sorts == Sort::Character.bit() => TEAM,
            zones if zones == Zone::Summons.bit() => MAX_SUMMONS,
            zones if zones == Zone::Supports.bit() => MAX_SUPPORTS,
            _ => return None,
        };
        Some(each_side as u8 * self.sides.count_ones() as u8)
    }

    /// Masks that hold everything that a query, or an entity used as one, can find.
    #[inline(always)]
    pub fn bounds(heap: &Heap, query: Value) -> Flow<Self> {
        if query.is(class::ENTITY) {
            return Ok(Self::ANY);
        }
        if !class::is_query(query.class()) {
            return Err(query.mismatch("a query"));
        }
        let header = Self::of(heap, query);
        if header.depth > MAX_DEPTH {
            return too_deep();
        }
        Ok(if header.prefix == 0 {
            header
        } else {
            Self { depth: header.depth, ..Term::ALL[usize::from(header.prefix) - 1].bounds() }
        })
    }
}

#[cold]
fn too_deep<T>() -> Flow<T> {
    fail(format!("queries nest more than {MAX_DEPTH} deep"))
}

/// The first slot of a term. The comments name the other three.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Term {
    /// A character with such an entity on it: query.
    Has,
    /// An entity on such a character: query.
    At,
    /// A card with such an attachment: query.
    With,
    /// An attachment on such a card: query.
    On,
    /// query
    Not,
    /// The living opponent nearest to such a character: query.
    Facing,
    /// query
    Is,
    /// An array of queries, of which one must hold.
    AnyOf,
    /// The first query, or the second if that finds nothing at all.
    OrElse,
    /// id of a definition
    Definition,
    /// id of an instance
    Instance,
    /// tag
    Tag,
    /// The first and the last tag of a group, and a query for a character with which one must be shared.
    TagOf,
    /// operand, [`Operator`], operand
    Compare,
    /// operand, function
    Passes,
    /// operand, [`Operator`], operand
    OrderBy,
    /// count
    Limit,
}

impl Term {
    const ALL: [Self; 17] = {
        use Term::*;
        [
            Has, At, With, On, Not, Facing, Is, AnyOf, OrElse, Definition, Instance, Tag, TagOf, Compare, Passes,
            OrderBy, Limit,
        ]
    };

    pub fn pack(self) -> Value {
        Value::from_bits(self as u64)
    }

    fn bounds(self) -> Header {
        match self {
            Self::Has | Self::Facing => {
                Header { zones: Zone::Characters.bit(), sorts: Sort::Character.bit(), ..Header::ANY }
            }
            Self::At => Header { zones: Zone::Characters.bit(), ..Header::ANY },
            Self::With | Self::On => Header { zones: Zone::OFF_STAGE, ..Header::ANY },
            _ => Header::ANY,
        }
    }
}

/// A query's operators. A term holds one as its position here.
pub(crate) const OPERATORS: [&str; 11] = ["=", "!=", "<", "<=", ">", ">=", "+", "-", "*", "/", "%"];
/// The operands that are no variable.
pub(crate) const DICE_COST: Value = Value::object(class::QUERY_KEY, 0);
pub(crate) const IN_FIRST_PILE: Value = Value::object(class::QUERY_KEY, 1);

fn operate(left: f64, operator: Value, right: f64) -> f64 {
    let truth = |holds: bool| f64::from(u8::from(holds));
    match operator.bits() {
        0 => truth(left == right),
        1 => truth(left != right),
        2 => truth(left < right),
        3 => truth(left <= right),
        4 => truth(left > right),
        5 => truth(left >= right),
        6 => left + right,
        7 => left - right,
        8 => left * right,
        9 => left / right,
        _ => left % right,
    }
}

impl Game<'_, '_> {
    /// The entity that a value of content's stands for.
    #[inline]
    pub fn entity(&self, value: Value) -> Flow<EntityId> {
        let entity = EntityId((value.expect(class::ENTITY, "an entity")? & 0xffff) as u32);
        if self.exists(entity) { Ok(entity) } else { fail("this entity was made by a condition, and is gone again") }
    }

    /// The entities that an entity, an array, a query or a function of `$` stands for.
    pub fn entities(&mut self, target: Value) -> Flow<Entities> {
        match target.class() {
            class::ENTITY => Ok(smallvec![self.entity(target)?]),
            ClassId::LIST => {
                self.heap().scan(target)?;
                self.memory().slots(target).iter().map(|&each| self.entity(each)).collect()
            }
            _ => self.find(target),
        }
    }

    #[inline]
    pub fn characters(&mut self, target: Value) -> Flow<SmallVec<[Character; 6]>> {
        let mut characters = SmallVec::new();
        for &entity in &self.entities(target)? {
            characters.push(self.as_character(entity)?);
        }
        Ok(characters)
    }

    /// What a query finds, in the order of listeners unless it has its own.
    pub fn find(&mut self, mut query: Value) -> Flow<Entities> {
        if query.is(ClassId::CLOSURE) {
            let root = crate::words::query::root(self.heap())?;
            query = call(self, query, &[root])?;
        }
        let (bounds, mut found) = (Header::bounds(self.memory(), query)?, Entities::new());
        if query.is(class::ENTITY) {
            let entity = self.entity(query)?;
            found.extend(self.is_within(bounds, entity).then_some(entity));
            return Ok(found);
        }
        // Most queries with a term ask for a definition, which rules nearly everything out.
        let (id, has_more) = match *self.memory().slots(query) {
            _ if Header::of(self.memory(), query).prefix != 0 => (None, true),
            [_, term, id, _, _, ref more @ ..] if term == Term::Definition.pack() => (Some(id), !more.is_empty()),
            ref slots => (None, slots.len() > 1),
        };
        self.push_within(bounds, id, &mut found)?;
        if has_more {
            let mut kept = 0;
            for index in 0..found.len() {
                found[kept] = found[index];
                kept += usize::from(self.meets_terms(query, found[index])?);
            }
            found.truncate(kept);
        }
        if query.is(class::ORDERED_QUERY) {
            self.arrange(query, &mut found)?;
        }
        Ok(found)
    }

    /// Finds the entities that are within some masks, and instances of the definition with an id if one is given.
    #[inline]
    fn push_within(&mut self, header: Header, id: Option<Value>, found: &mut Entities) -> Flow {
        let (mine, mut visited) = (self.my_seat().0, 0);
        let seats = (header.sides & 1) << mine | (header.sides >> 1) << (mine ^ 1);
        let mut visit = |entity| {
            visited += 1;
            if id.is_none_or(|id| id.equals(self.definition_of(entity).id.into())) && self.fits(header, entity) {
                found.push(entity);
            }
        };
        if header.positions == Header::ACTIVE && seats.is_power_of_two() {
            self.board().active(Seat(seats >> 1)).into_iter().for_each(|active| visit(active.entity()));
        } else {
            let wants_others = header.sorts != Sort::Character.bit();
            walk(self.state(), Scope { seats, zones: header.zones }, |_| wants_others, visit);
        }
        self.heap().spend(visited)
    }

    /// Whether an entity is within the masks, other than those of sides and zones.
    #[inline]
    fn fits(&self, header: Header, entity: EntityId) -> bool {
        let Some(character) = Character::of(entity) else {
            let has_sort = header.sorts != Sort::Character.bit()
                && header.sorts & self.definition_of(entity).details.sort.bit() != 0;
            return has_sort && header.lives & 1 != 0 && header.positions == 0;
        };
        header.sorts & Sort::Character.bit() != 0
            && header.lives >> u8::from(!self.stats(character).is_alive) & 1 != 0
            && (header.positions == 0 || header.positions & !self.positions(character) == 0)
    }

    pub fn positions(&self, character: Character) -> u8 {
        if self.is_active(character) {
            return Header::ACTIVE;
        }
        let standby = || self.board().standby(character.seat);
        let (is_next, is_previous) = (standby().next() == Some(character), standby().next_back() == Some(character));
        Header::STANDBY | (u8::from(is_next) * Header::NEXT) | (u8::from(is_previous) * Header::PREVIOUS)
    }

    fn matches(&mut self, query: Value, entity: EntityId) -> Flow<bool> {
        let bounds = Header::bounds(self.memory(), query)?;
        Ok(self.is_within(bounds, entity) && self.meets_terms(query, entity)?)
    }

    fn is_within(&self, header: Header, entity: EntityId) -> bool {
        let Place { seat, zone, .. } = self.place(entity);
        header.sides >> u8::from(seat != self.my_seat()) & 1 != 0
            && header.zones & zone.bit() != 0
            && self.fits(header, entity)
    }

    /// Whether an entity that is within a query's bounds is one that it finds.
    fn meets_terms(&mut self, query: Value, entity: EntityId) -> Flow<bool> {
        if query.is(class::ENTITY) {
            return Ok(self.entity(query)? == entity);
        }
        let header = Header::of(self.memory(), query);
        if header.prefix == 0 {
            return self.all_terms(query, entity);
        }
        let relation = Term::ALL[usize::from(header.prefix) - 1];
        self.relates(relation, entity, &mut |game, other| {
            Ok(game.is_within(header, other) && game.all_terms(query, other)?)
        })
    }

    #[inline]
    fn term(&self, query: Value, index: usize) -> Option<(Term, [Value; 3])> {
        let &[term, first, second, third] = self.memory().slots(query).get(1 + 4 * index..)?.first_chunk()?;
        Some((Term::ALL[term.bits() as usize], [first, second, third]))
    }

    fn all_terms(&mut self, query: Value, entity: EntityId) -> Flow<bool> {
        let definition = self.definition_of(entity);
        for index in 0.. {
            let Some((term, [first, second, third])) = self.term(query, index) else { break };
            self.heap().spend(1)?;
            let holds = match term {
                Term::Definition => first.equals(definition.id.into()),
                Term::Instance => first.equals(self.instance_id(entity)),
                Term::Tag => definition.tags.has(first.get()?),
                Term::Compare => operate(self.operand(first, entity)?, second, self.operand(third, entity)?) != 0.0,
                Term::Is => self.matches(first, entity)?,
                Term::OrElse => {
                    self.matches(first, entity)? || self.matches(second, entity)? && self.find(first)?.is_empty()
                }
                Term::AnyOf => self.matches_any(first, entity)?,
                Term::TagOf => {
                    let models = self.find(third)?;
                    let is_shared = |tag: Symbol| {
                        definition.tags.has(tag) && models.iter().any(|&model| self.definition_of(model).tags.has(tag))
                    };
                    symbol::span(first.get()?, second.get()?).any(is_shared)
                }
                Term::Passes if first.is_nullish() => call(self, second, &[class::variables(entity)])?.is_truthy(),
                Term::Passes => {
                    let value = self.operand(first, entity)?;
                    !value.is_nan() && call(self, second, &[value.into()])?.is_truthy()
                }
                Term::OrderBy | Term::Limit => true,
                relation => self.relates(relation, entity, &mut |game, other| game.matches(first, other))?,
            };
            if !holds {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn matches_any(&mut self, queries: Value, entity: EntityId) -> Flow<bool> {
        for index in 0..self.heap().scan(queries)?.len() {
            if self.matches(self.memory().slots(queries)[index], entity)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether an entity stands in a relation to one that passes a test.
    fn relates(
        &mut self,
        relation: Term,
        entity: EntityId,
        passes: &mut dyn FnMut(&mut Self, EntityId) -> Flow<bool>,
    ) -> Flow<bool> {
        let (place, character) = (self.place(entity), Character::of(entity));
        let is_held = place.holder != entity;
        let related: Entities = match (relation, character) {
            (Term::Not, _) => return passes(self, entity).map(|holds| !holds),
            (Term::Has, Some(_)) | (Term::With, None) => self.children_of(entity),
            (Term::At, None) if place.zone == Zone::Characters => return passes(self, place.holder),
            (Term::On, None) if is_held && place.zone != Zone::Characters => return passes(self, place.holder),
            (Term::Facing, Some(character)) => {
                let opponents = self.board().team(other(character.seat)).into_iter();
                opponents.filter(|&opponent| self.facing(opponent) == Some(character)).map(Character::entity).collect()
            }
            _ => Entities::new(),
        };
        for &other in &related {
            if passes(self, other)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The living opponent nearest to a character's position. The first also stands after the last, and wins ties.
    fn facing(&self, character: Character) -> Option<Character> {
        let (own, seat) = (self.board().position(character), other(character.seat));
        let opponents = [TEAM as u8, 0, 1, 2].map(|position| (position, self.board().at(seat, position % TEAM as u8)));
        let living = opponents.into_iter().filter(|&(_, opponent)| self.stats(opponent).is_alive);
        living.min_by_key(|(position, _)| position.abs_diff(own)).map(|(_, opponent)| opponent)
    }

    /// What an entity lacks is NaN.
    #[inline]
    fn operand(&mut self, operand: Value, entity: EntityId) -> Flow<f64> {
        Ok(match (operand, operand.as_text()) {
            (_, Some(name)) => self.variable(entity, name).unwrap_or(f64::NAN),
            (DICE_COST | IN_FIRST_PILE, _) if !self.definition_of(entity).details.sort.is_card() => f64::NAN,
            (DICE_COST, _) => self.dice_cost(entity)? as f64,
            (IN_FIRST_PILE, _) => {
                let def = self.field().def(entity);
                u8::from(setup::first_cards(self.field(), self.place(entity).seat).any(|first| first == def)).into()
            }
            _ => operand.get()?,
        })
    }

    fn arrange(&mut self, query: Value, found: &mut Entities) -> Flow {
        let mut limit = usize::MAX;
        // Stable sorts from the last key to the first give the order of all keys together.
        for index in (0..self.memory().slots(query).len() / 4).rev() {
            match self.term(query, index) {
                Some((Term::Limit, [count, ..])) if limit == usize::MAX => limit = count.get::<f64>()? as usize,
                Some((Term::OrderBy, [left, operator, right])) => {
                    let key = |&entity: &EntityId| {
                        Ok((operate(self.operand(left, entity)?, operator, self.operand(right, entity)?) + 0.0, entity))
                    };
                    let mut keyed = found.iter().map(key).collect::<Flow<SmallVec<[_; 12]>>>()?;
                    keyed.sort_by(|(left, _), (right, _)| {
                        left.partial_cmp(right).unwrap_or(left.is_nan().cmp(&right.is_nan()))
                    });
                    *found = keyed.into_iter().map(|(_, entity)| entity).collect();
                }
                _ => {}
            }
        }
        found.truncate(limit);
        Ok(())
    }
}
