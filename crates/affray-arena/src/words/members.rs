//! The members of fighters, entities and events.

use affray_core::effects::{consume, dispose};
use affray_core::symbol::USAGE;
use affray_core::{Flow, Symbol, fail};
use affray_gts::{Host, Value, Vocabulary, natives};

use super::{Amount, Finite, Native, class, entity_value, host};
use crate::game::{Blow, Data, Game, base_value, current_value, variable};
use crate::timeline::Mark;

impl Game<'_> {
    #[inline]
    fn blow(&mut self, event: Value) -> Flow<&mut Blow> {
        if let Data::Blow(blow) = &mut self.event(event)?.data {
            Ok(blow)
        } else {
            Err(event.mismatch("damage or healing"))
        }
    }

    pub(super) fn mark_of(&mut self, event: Value) -> Flow<&Mark> {
        if let Data::Mark(version, mark) = self.event(event)?.data {
            Ok(self.mark(version, mark))
        } else {
            Err(event.mismatch("a mark"))
        }
    }

    fn version_of(&mut self, event: Value) -> Flow<u32> {
        if let Data::Ability(version) = self.event(event)?.data {
            Ok(version)
        } else {
            Err(event.mismatch("an ability's event"))
        }
    }

    pub(super) fn add_variable(&mut self, entity: affray_core::EntityId, name: Symbol, amount: f64) -> Flow {
        self.set_variable(entity, name, variable(self.state, entity, name).unwrap_or(0.0) + amount)
    }
}

pub(super) fn declare(vocabulary: &mut Vocabulary<Native>) {
    fighters(vocabulary);
    entities(vocabulary);
    events(vocabulary);
}

fn fighters(vocabulary: &mut Vocabulary<Native>) {
    vocabulary.members("Fighter", natives! { host;
        /// Its health.
        "health: number" => |game, fighter: Value| game.state.vitals(game.fighter(fighter)?).health;
        /// Its most health.
        "maxHealth: number" => |game, fighter: Value| game.state.vitals(game.fighter(fighter)?).max_health;
        /// Its poise.
        "poise: number" => |game, fighter: Value| game.state.vitals(game.fighter(fighter)?).poise;
        /// Its most poise.
        "maxPoise: number" => |game, fighter: Value| game.state.vitals(game.fighter(fighter)?).max_poise;
        /// Where it stands.
        "x: number" => |game, fighter: Value| game.state.body(game.fighter(fighter)?).position.x;
        /// Where it stands.
        "z: number" => |game, fighter: Value| game.state.body(game.fighter(fighter)?).position.z;
        /// Whether it has health left.
        "isAlive(): boolean" => |game, fighter: Value| game.state.is_alive(game.fighter(fighter)?);
        /// Whether it is on the side of the fighter that the running entity is on.
        "isMine(): boolean" => |game, fighter: Value| {
            game.state.side(game.fighter(fighter)?) == game.state.side(game.own_fighter())
        };
        /// How far another fighter is from it.
        "distanceTo(other: Fighter): number" => |game, fighter: Value, other: Value| {
            (game.state.body(game.fighter(other)?).position - game.state.body(game.fighter(fighter)?).position).length()
        };
        /// Its status of this definition, or `null`.
        "hasStatus(id: StatusId): Entity" => |game, fighter: Value, id: u32| {
            let held = game.state.entities(game.fighter(fighter)?).find(|&entity| game.definition_of(entity).id == id);
            held.map_or(Value::NULL, entity_value)
        };
        /// Whether one of its statuses or running abilities has a tag.
        "hasTag(tag: Tag): boolean" => |game, fighter: Value, tag: Symbol| game.has_tag(game.fighter(fighter)?, tag);
        /// An attribute's value with its modifiers.
        "attribute(name: Attribute): number" => |game, fighter: Value, name: Symbol| {
            current_value(game.rules, game.state, game.fighter(fighter)?, name)
        };
        /// An attribute's value before modifiers.
        "baseAttribute(name: Attribute): number" => |game, fighter: Value, name: Symbol| {
            base_value(game.rules, game.state, game.fighter(fighter)?, name)
        };
        /// Adds to an attribute's base, within its bounds.
        "addAttribute(name: Attribute, amount: number)" => |game, fighter: Value, name: Symbol, amount: Finite| {
            game.add_to_base(game.fighter(fighter)?, name, amount.0)?
        };
        /// Heals it.
        "heal(amount: number)" => |game, fighter: Value, amount: Amount| {
            game.heal(game.fighter(fighter)?, Some(game.own_fighter()), amount.0).map(drop)?
        };
        /// Gives it a status.
        "addStatus(id: StatusId, options?: CreateOptions)" => |game, fighter: Value, id: u32, options: Value| {
            game.give_status(id, fighter, options)?
        };
    });
}

fn entities(vocabulary: &mut Vocabulary<Native>) {
    vocabulary.members(
        "Entity",
        natives! { host;
            /// The fighter that it is on.
            "master: Fighter" => |game, entity: Value| game.master(game.entity(entity, class::ENTITY)?);
            /// The fighter that gave it, if one did and is still there.
            "source: Fighter" => |game, entity: Value| game.giver(game.entity(entity, class::ENTITY)?);
            /// Its variables, which can be read and set.
            "variables: Variables" => |game, entity: Value| {
                Value::object(class::VARIABLES, game.entity(entity, class::ENTITY)?.0.into())
            };
            /// A variable's value. `duration` is the seconds that are left.
            "getVariable(name: Variable): number" => |game, entity: Value, name: Symbol| {
                variable(game.state, game.entity(entity, class::ENTITY)?, name)
            };
            /// Sets a variable, within its range.
            "setVariable(name: Variable, value: number)" => |game, entity: Value, name: Symbol, value: f64| {
                game.set_variable(game.entity(entity, class::ENTITY)?, name, value)?
            };
            /// Adds to a variable, within its range.
            "addVariable(name: Variable, amount: number)" => |game, entity: Value, name: Symbol, amount: f64| {
                game.add_variable(game.entity(entity, class::ENTITY)?, name, amount)?
            };
            /// Lowers its `usage`, by 1 unless told.
            "consumeUsage(count?: number)" => |game, entity: Value, count: Option<Amount>| {
                consume(game, game.entity(entity, class::ENTITY)?, USAGE, count.map_or(1.0, |count| count.0))?
            };
            /// Ends it.
            "dispose()" => |game, entity: Value| dispose(game, game.entity(entity, class::ENTITY)?)?;
        },
    );
    vocabulary.members(
        "Variables",
        natives! { host;
            /// A variable's value.
            "[](name: Variable): number" => |game, variables: Value, name: Symbol| {
                variable(game.state, game.entity(variables, class::VARIABLES)?, name)
            };
            /// Sets a variable, as `setVariable` does.
            "[]=(name: Variable, value: number)" => |game, variables: Value, name: Symbol, value: f64| {
                game.set_variable(game.entity(variables, class::VARIABLES)?, name, value)?
            };
        },
    );
}

fn events(vocabulary: &mut Vocabulary<Native>) {
    vocabulary.members(
        "AnyEvent",
        natives! { host;
            /// The fighter that it happens to.
            "target: Fighter" => |game, event: Value| game.event(event)?.target;
            /// The fighter that causes it, if one does.
            "source: Fighter" => |game, event: Value| game.event(event)?.source;
        },
    );
    vocabulary.members(
        "BlowEvent",
        natives! { host;
            /// Its `DamageType`, or its tag if it has none of those.
            "type: any" => |game, event: Value| {
                game.blow(event).map(|blow| blow.kind).and_then(|kind| game.kind_value(kind))?
            };
            /// Its figure so far, or what the target has lost or gained by it.
            "value: number" => |game, event: Value| game.blow(event)?.value();
            /// The same for poise.
            "poise: number" => |game, event: Value| game.blow(event)?.poise;
            /// How the target has taken it.
            "reaction: 'none' | 'flinch' | 'stagger' | 'knockdown' | 'death'" => |game, event: Value| {
                let reaction = game.blow(event)?.reaction;
                game.heap().text(reaction.name())?
            };
            /// Whether the game, an ability or a projectile deals it, and not a status.
            "isAttack(): boolean" => |game, event: Value| game.blow(event)?.is_attack;
            /// Whether it is damage.
            "isDamageTypeDamage(): boolean" => |game, event: Value| game.blow(event)?.kind.is_some();
            /// Whether it is healing.
            "isDamageTypeHeal(): boolean" => |game, event: Value| game.blow(event)?.kind.is_none();
        },
    );
    vocabulary.members("ModifyDamageEvent", natives! { host;
        /// Changes its type.
        "changeDamageType(type: number | string)" => |game, event: Value, kind: Value| match game.damage_kind(kind)? {
            None => return fail("damage cannot become healing"),
            kind => game.blow(event)?.kind = kind,
        };
        /// Adds to it, before any multiplier.
        "increaseDamage(amount: number)" => |game, event: Value, amount: Finite| {
            game.blow(event)?.amount.increase(amount.0)
        };
        /// Multiplies it. Multipliers add up.
        "multiplyDamage(factor: number)" => |game, event: Value, factor: Finite| {
            game.blow(event)?.amount.multiply(factor.0)
        };
        /// Divides it.
        "divideDamage(divisor: number)" => |game, event: Value, divisor: Finite| {
            game.blow(event)?.amount.divide(divisor.0)
        };
        /// Takes from it, after any multiplier.
        "decreaseDamage(amount: number)" => |game, event: Value, amount: Finite| {
            game.blow(event)?.amount.decrease(amount.0)
        };
        /// Adds to its damage to poise, or takes from that.
        "addPoiseDamage(amount: number)" => |game, event: Value, amount: Finite| game.blow(event)?.poise += amount.0;
    });
    vocabulary.members(
        "AbilityEvent",
        natives! { host;
            /// The name that the game knows the ability by.
            "key: string" => |game, event: Value| {
                let version = game.version_of(event)?;
                let key = game.version(version).ability.id.clone();
                game.heap().text(key.as_str())?
            };
            /// Whether the ability's definition has a tag.
            "hasTag(tag: Tag): boolean" => |game, event: Value, tag: Symbol| {
                let version = game.version_of(event)?;
                game.rules.definition(game.version(version).script).tags.has(tag)
            };
        },
    );
    vocabulary.members(
        "MarkEvent",
        natives! { host;
            /// The mark's type.
            "type: string" => |game, event: Value| {
                let name = game.mark_of(event)?.type_id.clone();
                game.heap().text(name.as_str())?
            };
        },
    );
    vocabulary.members(
        "CustomEventArgument",
        natives! { host;
            /// What the event was raised with.
            "arg: any" => |game, event: Value| match game.event(event)?.data {
                Data::Custom { argument, .. } => argument,
                _ => return Err(event.mismatch("a custom event")),
            };
        },
    );
}
