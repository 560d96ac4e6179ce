//! The words for statuses and their variables, which every ruleset has.

use affray_core::effects::{self, Effects};
use affray_core::symbol::USAGE;
use affray_core::{DefId, EntityId, Flow, Seat, Symbol, fail};
use affray_gts::{ClassId, Host, Value, Vocabulary, natives};
use smallvec::SmallVec;

use super::super::script::Part;
use super::class::{ENTITY, VARIABLES};
use super::{Native, host};
use crate::data::{NIL, Player, Record};
use crate::{Game, symbol};

/// A player's status or skill. It names no entity, so it is safe to hold after that has gone.
#[derive(Clone, Copy)]
struct Held(Player, DefId);

impl Held {
    fn value(self, class: ClassId) -> Value {
        Value::object(class, u64::from(self.0.seat().0) << 16 | u64::from(self.1.0))
    }
}

impl affray_gts::FromValue for Held {
    fn from_value(value: Value) -> Flow<Self> {
        let payload = value.expect(if value.is(VARIABLES) { VARIABLES } else { ENTITY }, "an entity")?;
        Ok(Self(Player::at_seat(Seat((payload >> 16) as u8)), DefId(payload as u16)))
    }
}

impl Game<'_> {
    pub(in crate::content) fn own_entity(&self) -> Option<EntityId> {
        self.entity(Player::of(self.part(Part::Player))?, self.frame().skill)
    }

    fn own(&self) -> Flow<Held> {
        Ok(Held(self.own_player()?, self.frame().skill))
    }

    fn variable(&self, Held(player, skill): Held, name: Symbol) -> Option<f64> {
        self.field().get(self.entity(player, skill)?, name)
    }

    fn set_variable(&mut self, Held(player, skill): Held, name: Symbol, value: f64) -> Flow {
        if self.rules.definition(skill).variable(name).is_none() || !value.is_finite() {
            return fail("only a variable that the definition declares can be set, and to a finite number");
        }
        self.entity(player, skill).map_or(Ok(()), |entity| Effects::assign(self, entity, name, value))
    }

    fn add_variable(&mut self, held: Held, name: Symbol, amount: f64) -> Flow {
        self.set_variable(held, name, self.variable(held, name).unwrap_or(0.0) + amount)
    }

    fn consume(&mut self, Held(player, skill): Held, count: Option<u16>) -> Flow {
        self.entity(player, skill).map_or(Ok(()), |it| effects::consume(self, it, USAGE, count.unwrap_or(1).into()))
    }

    fn dispose(&mut self, Held(player, skill): Held) -> Flow {
        match self.entity(player, skill) {
            Some(entity) => effects::dispose(self, entity),
            None => self.change_skills(player, &[(skill, false)], true),
        }
    }

    fn status(&self, id: u32) -> Flow<DefId> {
        self.scripts().statuses.get(&id).map_or_else(|| fail(format!("no status has the id {id}")), |&def| Ok(def))
    }

    fn give_status(&mut self, id: u32, targets: Value, options: Value) -> Flow {
        let (status, heap) = (self.status(id)?, self.script_heap());
        let given = heap.property(options, symbol::OVERRIDE_VARIABLES);
        let pairs = if given.is(ClassId::RECORD) { heap.slots(given) } else { &[] }.as_chunks().0.iter();
        let finite = |value: Value| {
            value.as_number().filter(|it| it.is_finite()).ok_or_else(|| value.mismatch("a finite number"))
        };
        let given =
            pairs.map(|&[name, value]| Ok((name.get()?, finite(value)?))).collect::<Flow<SmallVec<[_; 2]>>>()?;
        for target in self.given_players(targets)? {
            self.heap().spend(100)?;
            self.add_status(target, status, &given)?;
        }
        Ok(())
    }
}

pub(super) fn declare(vocabulary: &mut Vocabulary<Native>) {
    vocabulary.members("Context", natives! { host;
        /// The status or the skill whose code this is.
        "self: Entity" => |game| game.own()?.value(ENTITY);
        /// This entity's variables, which can be read and set.
        "variables: Variables" => |game| game.own()?.value(VARIABLES);
        /// The value of one of this entity's variables.
        "getVariable(name: OwnVariable): number" => |game, name: Symbol| game.variable(game.own()?, name);
        /// Sets one of this entity's variables, within its range.
        "setVariable(name: OwnVariable, value: number)" => |game, name: Symbol, value: f64| game.set_variable(game.own()?, name, value)?;
        /// Adds to one of this entity's variables, within its range.
        "addVariable(name: OwnVariable, amount: number)" => |game, name: Symbol, amount: f64| {
            game.add_variable(game.own()?, name, amount)?
        };
        /// Lowers this entity's `usage`, by 1 unless told. It goes at 0.
        "consumeUsage(count?: number)" => |game, count: Option<u16>| game.consume(game.own()?, count)?;
        /// Ends this entity.
        "dispose()" => |game| game.dispose(game.own()?)?;
        /// Ends an entity.
        "dispose(entity: Entity)" => |game, held: Held| game.dispose(held)?;
        /// Gives `:player` a status.
        "characterStatus(id: StatusId)" => |game, id: u32| game.give_status(id, game.own_player()?.into(), NIL)?;
        /// Gives players a status.
        "characterStatus(id: StatusId, targets: Players, options?: CreateOptions)" =>
            |game, id: u32, targets: Value, options: Value| game.give_status(id, targets, options)?;
    });
    vocabulary.members("Player", natives! { host;
        /// Its status of this definition, or `null`.
        "hasStatus(id: StatusId): Entity" => |game, player: Player, id: u32| {
            let status = game.status(id)?;
            game.entity(player, status).map_or(Value::NULL, |_| Held(player, status).value(ENTITY))
        };
        /// Whether one of its statuses or skills has a tag.
        "hasTag(tag: Tag): boolean" => |game, player: Player, tag: Symbol| {
            let mut held = game.entities(player).map(|entity| game.field().def(entity)).chain(game.skills_of(player));
            held.any(|def| game.rules.definition(def).tags.has(tag))
        };
        /// Gives it a status.
        "addStatus(id: StatusId, options?: CreateOptions)" => |game, player: Value, id: u32, options: Value| {
            game.give_status(id, player, options)?
        };
    });
    vocabulary.members("Entity", natives! { host;
        /// The player that it is on.
        "master: Player" => |_, held: Held| held.0;
        /// Its variables, which can be read and set.
        "variables: Variables" => |_, held: Held| held.value(VARIABLES);
        /// A variable's value.
        "getVariable(name: Variable): number" => |game, held: Held, name: Symbol| game.variable(held, name);
        /// Sets a variable, within its range.
        "setVariable(name: Variable, value: number)" => |game, held: Held, name: Symbol, value: f64| game.set_variable(held, name, value)?;
        /// Adds to a variable, within its range.
        "addVariable(name: Variable, amount: number)" => |game, held: Held, name: Symbol, amount: f64| {
            game.add_variable(held, name, amount)?
        };
        /// Lowers its `usage`, by 1 unless told.
        "consumeUsage(count?: number)" => |game, held: Held, count: Option<u16>| game.consume(held, count)?;
        /// Ends it.
        "dispose()" => |game, held: Held| game.dispose(held)?;
    });
    vocabulary.members("Variables", natives! { host;
        /// A variable's value.
        "[](name: Variable): number" => |game, held: Held, name: Symbol| game.variable(held, name);
        /// Sets a variable, as `setVariable` does.
        "[]=(name: Variable, value: number)" => |game, held: Held, name: Symbol, value: f64| game.set_variable(held, name, value)?;
    });
}
