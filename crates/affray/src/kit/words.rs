//! The words that every game's content has. Those that the other rulesets have too mean the same.

use affray_core::effects::{Effects, consume, dispose};
use affray_core::symbol::USAGE;
use affray_core::{EntityId, Flow, Seat, Symbol, fail};
use affray_gts::{ClassId, FromValue, Host, Value, Vocabulary, natives};

use self::class::*;
use super::content::Sort;
use super::damage::damage_types;
use super::effects::Rulebook;
use super::event::{self, Blow, Raising};
use super::{Game, Native, Play};

pub(super) mod class {
    use affray_gts::ClassId;

    pub const CHARACTER: ClassId = ClassId::provided(0);
    pub const ENTITY: ClassId = ClassId::provided(1);
    pub const VARIABLES: ClassId = ClassId::provided(2);
    pub const ANY_EVENT: ClassId = ClassId::provided(3);
    pub const GAME_EVENT: ClassId = ClassId::provided(4);
    pub const BLOW: ClassId = ClassId::provided(5);
    pub const CHANGING_BLOW: ClassId = ClassId::provided(6);
}

/// Turns a row of [`natives!`](crate::gts::natives) into a word of a game: `natives! { word::<MyGame>; ... }`.
pub fn word<G: Game>(native: Native<G>) -> affray_gts::Native<Native<G>> {
    affray_gts::Native::Host(native)
}

/// The character at a seat, as words take and give it. Its type in signatures is `Character`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Character(pub Seat);

impl From<Character> for Value {
    fn from(Character(seat): Character) -> Self {
        Self::object(CHARACTER, seat.0.into())
    }
}

impl FromValue for Character {
    fn from_value(value: Value) -> Flow<Self> {
        Ok(Self(Seat(value.expect(CHARACTER, "a character")? as u8)))
    }
}

/// A status or a skill, or its variables.
struct Entity(EntityId);

impl FromValue for Entity {
    fn from_value(value: Value) -> Flow<Self> {
        Ok(Self(EntityId(value.expect(if value.is(VARIABLES) { VARIABLES } else { ENTITY }, "an entity")? as u32)))
    }
}

/// An event's position among the step's.
struct Heard(usize);

impl FromValue for Heard {
    fn from_value(value: Value) -> Flow<Self> {
        let is_event = (ANY_EVENT..=CHANGING_BLOW).contains(&value.class());
        if is_event { Ok(Self(value.payload() as usize)) } else { Err(value.mismatch("an event")) }
    }
}

pub(super) fn vocabulary<G: Game>() -> Vocabulary<Native<G>> {
    let mut vocabulary = Vocabulary::new(&[]);
    for (name, noun, id, parent) in [
        ("Character", "a character", CHARACTER, None),
        ("Entity", "a status or a skill", ENTITY, None),
        ("Variables", "an entity's variables", VARIABLES, None),
        ("AnyEvent", "this event", ANY_EVENT, None),
        ("GameEvent", "this event", GAME_EVENT, Some(ANY_EVENT)),
        ("DamageEvent", "damage that has been dealt", BLOW, Some(ANY_EVENT)),
        ("ModifyDamageEvent", "damage", CHANGING_BLOW, Some(BLOW)),
    ] {
        vocabulary.class(name, noun, id, parent);
    }
    let events: Vec<_> = event::words::<G>().map(|word| (word.event.name, word.event.doc)).collect();
    vocabulary.words("Event", "event", events.iter().map(|&(name, _)| name));
    vocabulary.explain("event", &events);
    vocabulary.ids("StatusId", Sort::Status.noun());
    vocabulary.ids("SkillId", Sort::Skill.noun());
    vocabulary.alias("Target", "Character | Character[]");
    vocabulary.alias("CreateOptions", "{overrideVariables?: {[Variable]: number}}");
    vocabulary.enumeration("DamageType", damage_types::<G>().zip(0..));
    declare_shortcuts(&mut vocabulary);
    declare_members(&mut vocabulary);
    declare_events(&mut vocabulary);
    G::declare(&mut vocabulary);
    vocabulary
}

fn declare_shortcuts<G: Game>(vocabulary: &mut Vocabulary<Native<G>>) {
    let shortcuts = natives! { word::<G>;
        /// The event.
        "e: E" => |play| Value::object(play.step.scratch.events[play.running()?.event].class, play.running()?.event as u64);
        /// The status or the skill whose code this is.
        "self: Entity" => |play| Value::object(ENTITY, play.me()?.0.into());
        /// The next living character after this entity's.
        "opponent: Character" => |play| Character(play.next_seat(play.own_seat()?));
        /// This entity's variables, which can be read and set.
        "variables: Variables" => |play| Value::object(VARIABLES, play.me()?.0.into());
        /// The value of one of this entity's variables.
        "getVariable(name: OwnVariable): number" => |play, name: Symbol| play.field().get(play.me()?, name);
        /// Sets one of this entity's variables, within its range.
        "setVariable(name: OwnVariable, value: number)" => |play, name: Symbol, to: f64| play.set(play.me()?, name, to)?;
        /// Adds to one of this entity's variables, within its range.
        "addVariable(name: OwnVariable, amount: number)" => |play, name: Symbol, more: f64| {
            play.add(play.me()?, name, more)?
        };
        /// Lowers this entity's `usage`, by 1 unless told. It goes at 0.
        "consumeUsage(count?: number)" => |play, count: Option<u32>| play.consume(play.me()?, count)?;
        /// Ends this entity.
        "dispose()" => |play| play.dispose(play.me()?)?;
        /// Ends an entity.
        "dispose(entity: Entity)" => |play, it: Entity| play.dispose(it.0)?;
        /// A random item.
        "random(items: T[]): T" => |play, items: Value| {
            let count = play.heap().items(items)?.len();
            let position = play.roll(count as u32) as usize - 1;
            play.heap().slots(items).get(position).copied()
        };
        /// Deals damage to the other character of this event's damage, or else to `:opponent`.
        "damage(type: number, amount: number)" => |play, kind: u8, amount: f64| {
            let (own, event) = (play.own_seat()?, play.step.scratch.events[play.running()?.event]);
            let other = event.source.and_then(|source| [event.target, source].into_iter().find(|&seat| seat != own));
            play.deal(kind, amount, Character(other.unwrap_or(play.next_seat(own))).into())?
        };
        /// Deals damage.
        "damage(type: number, amount: number, targets: Target)" => |play, kind: u8, amount: f64, targets: Value| {
            play.deal(kind, amount, targets)?
        };
        /// Heals living characters.
        "heal(amount: number, targets: Target)" => |play, amount: f64, targets: Value| {
            play.targets(targets)?.into_iter().try_for_each(|seat| play.heal(seat, amount))?
        };
        /// Gives this entity's character a status.
        "characterStatus(id: StatusId)" => |play, id: u32| play.add_status(play.own_seat()?, id)?;
        /// Gives characters a status.
        "characterStatus(id: StatusId, targets: Target, options?: CreateOptions)" =>
            |play, id: u32, targets: Value, options: Value| play.give_status(id, targets, options)?;
    };
    vocabulary.members("Context", shortcuts);
}

fn declare_members<G: Game>(vocabulary: &mut Vocabulary<Native<G>>) {
    let character = natives! { word::<G>;
        /// Its health.
        "health: number" => |play, it: Character| play.board().health(it.0);
        /// Its most health.
        "maxHealth: number" => |play, it: Character| {
            play.rules.definition(play.board().characters[it.0.index()]).details.health
        };
        /// Whether the running entity is on it.
        "isMine(): boolean" => |play, it: Character| it.0 == play.own_seat()?;
        /// Its status of this definition, or `null`.
        "hasStatus(id: StatusId): Entity" => |play, it: Character, id: u32| {
            let entities = play.entities(it.0);
            play.heap().spend(entities.len())?;
            let held = entities.into_iter().find(|&entity| play.definition_of(entity).id == id);
            held.map_or(Value::NULL, |entity| Value::object(ENTITY, entity.0.into()))
        };
        /// Heals it.
        "heal(amount: number)" => |play, it: Character, amount: f64| play.heal(it.0, amount)?;
        /// Gives it a status.
        "addStatus(id: StatusId, options?: CreateOptions)" => |play, it: Value, id: u32, options: Value| {
            play.give_status(id, it, options)?
        };
    };
    vocabulary.members("Character", character);

    let entity = natives! { word::<G>;
        /// The character that it is on.
        "master: Character" => |play, it: Entity| Character(play.master(it.0));
        /// Its variables, which can be read and set.
        "variables: Variables" => |_, it: Entity| Value::object(VARIABLES, it.0.0.into());
        /// Whether its definition has a tag.
        "hasTag(tag: Tag): boolean" => |play, it: Entity, tag: Symbol| play.definition_of(it.0).tags.has(tag);
        /// A variable's value.
        "getVariable(name: Variable): number" => |play, it: Entity, name: Symbol| play.field().get(it.0, name);
        /// Sets a variable, within its range.
        "setVariable(name: Variable, value: number)" => |play, it: Entity, name: Symbol, to: f64| play.set(it.0, name, to)?;
        /// Adds to a variable, within its range.
        "addVariable(name: Variable, amount: number)" => |play, it: Entity, name: Symbol, more: f64| {
            play.add(it.0, name, more)?
        };
        /// Lowers its `usage`, by 1 unless told.
        "consumeUsage(count?: number)" => |play, it: Entity, count: Option<u32>| play.consume(it.0, count)?;
        /// Ends it.
        "dispose()" => |play, it: Entity| play.dispose(it.0)?;
    };
    vocabulary.members("Entity", entity);

    let variables = natives! { word::<G>;
        /// A variable's value.
        "[](name: Variable): number" => |play, it: Entity, name: Symbol| play.field().get(it.0, name);
        /// Sets a variable, as `setVariable` does.
        "[]=(name: Variable, value: number)" => |play, it: Entity, name: Symbol, to: f64| play.set(it.0, name, to)?;
    };
    vocabulary.members("Variables", variables);
}

fn declare_events<G: Game>(vocabulary: &mut Vocabulary<Native<G>>) {
    let any = natives! { word::<G>;
        /// The character that it happens to.
        "target: Character" => |play, it: Heard| Character(play.event(it).target);
        /// Its figure so far.
        "value: number" => |play, it: Heard| play.event(it).value;
    };
    vocabulary.members("AnyEvent", any);

    let own = natives! { word::<G>;
        /// Changes its figure, to a whole number that is not negative.
        "setValue(value: number)" => |play, it: Heard, value: u32| play.event(it).value = value.into();
    };
    vocabulary.members("GameEvent", own);

    let dealt = natives! { word::<G>;
        /// The character that deals it.
        "source: Character" => |play, it: Heard| play.event(it).source.map(Character);
        /// Its `DamageType`.
        "type: number" => |play, it: Heard| play.event(it).blow.map(|blow| blow.kind);
    };
    vocabulary.members("DamageEvent", dealt);

    let changing = natives! { word::<G>;
        /// Changes its type.
        "changeDamageType(type: number)" => |play, it: Heard, kind: u8| {
            check_type::<G>(kind)?;
            play.change_blow(it.0, |blow| blow.kind = kind)?
        };
        /// Adds to it, before any multiplier.
        "increaseDamage(amount: number)" => |play, it: Heard, by: f64| play.scale(it, by, |blow| blow.amount.increase(by))?;
        /// Multiplies it. Multipliers add up.
        "multiplyDamage(factor: number)" => |play, it: Heard, by: f64| play.scale(it, by, |blow| blow.amount.multiply(by))?;
        /// Divides it.
        "divideDamage(divisor: number)" => |play, it: Heard, by: f64| play.scale(it, by, |blow| blow.amount.divide(by))?;
        /// Takes from it, after any multiplier.
        "decreaseDamage(amount: number)" => |play, it: Heard, by: f64| play.scale(it, by, |blow| blow.amount.decrease(by))?;
    };
    vocabulary.members("ModifyDamageEvent", changing);
}

fn check_type<G: Game>(kind: u8) -> Flow {
    damage_types::<G>().nth(kind.into()).map_or_else(|| fail(format!("{kind} is no `DamageType`")), |_| Ok(()))
}

impl<G: Game> Play<'_, G> {
    fn me(&self) -> Flow<EntityId> {
        self.running().map(|frame| frame.me)
    }

    fn event(&mut self, Heard(id): Heard) -> &mut Raising {
        &mut self.step.scratch.events[id]
    }

    fn set(&mut self, entity: EntityId, name: Symbol, value: f64) -> Flow {
        Rulebook(self).assign(entity, name, value)
    }

    fn add(&mut self, entity: EntityId, name: Symbol, amount: f64) -> Flow {
        self.set(entity, name, self.field().get(entity, name).unwrap_or(0.0) + amount)
    }

    fn consume(&mut self, entity: EntityId, count: Option<u32>) -> Flow {
        consume(&mut Rulebook(self), entity, USAGE, count.unwrap_or(1).into())
    }

    fn dispose(&mut self, entity: EntityId) -> Flow {
        dispose(&mut Rulebook(self), entity)
    }

    /// NaN would pass for no damage.
    fn scale(&mut self, Heard(id): Heard, by: f64, change: impl FnOnce(&mut Blow)) -> Flow {
        if by.is_finite() { self.change_blow(id, change) } else { Err(Value::from(by).mismatch("a finite number")) }
    }

    /// A character or an array of them. `undefined` is none.
    fn targets(&mut self, value: Value) -> Flow<Vec<Seat>> {
        let one = &[value][..usize::from(!value.is_nullish())];
        let all = if value.is(ClassId::LIST) { self.heap().scan(value)? } else { one };
        all.iter().map(|item| item.get().map(|Character(seat)| seat)).collect()
    }

    fn deal(&mut self, kind: u8, amount: f64, targets: Value) -> Flow {
        check_type::<G>(kind)?;
        let (own, is_attack) = (self.own_seat()?, self.definition_of(self.me()?).details.sort == Sort::Skill);
        self.targets(targets)?.into_iter().try_for_each(|target| self.damage(own, target, kind, amount, is_attack))
    }

    fn give_status(&mut self, id: u32, targets: Value, options: Value) -> Flow {
        let heap = self.heap();
        let given = heap.symbols.get("overrideVariables").map_or(Value::UNDEFINED, |key| heap.property(options, key));
        let pairs = if given.is(ClassId::RECORD) { heap.slots(given) } else { &[] }.chunks_exact(2);
        let number = |value: Value| {
            value.as_number().filter(|it| it.is_finite()).ok_or_else(|| value.mismatch("a finite number"))
        };
        let given = pairs.map(|pair| Ok((pair[0].get()?, number(pair[1])?))).collect::<Flow<Vec<_>>>()?;
        self.targets(targets)?.into_iter().try_for_each(|seat| self.add_status_with(seat, id, &given))
    }
}
