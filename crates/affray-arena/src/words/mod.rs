//! The arena's vocabulary. Words that a duel has too mean the same, so a status that keeps to them runs in both.

mod context;
mod members;

use affray_core::{EntityId, Flow, Symbol, fail};
use affray_gts::entity::TAG;
use affray_gts::{Args, ClassId, FromValue, Host, Value, Vocabulary, natives};
use smallvec::SmallVec;

use crate::content::{EVENT_DOCS, EVENTS};
use crate::game::{Event, Game};
use crate::{DamageKind, FighterId, Nanos, symbol};

/// A word that reads or changes the arena.
pub(crate) type Native = fn(&mut Game<'_>, &Args) -> Flow<Value>;

pub(crate) const ATTRIBUTE_NOUN: &str = "fighter's attribute";
/// The number of `DamageType.Heal`, which is no kind of damage.
const HEALING: u16 = DamageKind::NAMES.len() as u16;

pub(crate) mod class {
    use affray_gts::ClassId;

    pub const FIGHTER: ClassId = ClassId::provided(0);
    pub const ENTITY: ClassId = ClassId::provided(1);
    pub const VARIABLES: ClassId = ClassId::provided(2);
    pub const CUSTOM_NAME: ClassId = ClassId::provided(3);
    /// The classes from here on are of events.
    pub const EVENT: ClassId = ClassId::provided(4);
    pub const BLOW: ClassId = ClassId::provided(5);
    pub const CHANGING_BLOW: ClassId = ClassId::provided(6);
    pub const ABILITY_EVENT: ClassId = ClassId::provided(7);
    pub const MARK_EVENT: ClassId = ClassId::provided(8);
    pub const CUSTOM_EVENT: ClassId = ClassId::provided(9);
}

fn host(native: Native) -> affray_gts::Native<Native> {
    affray_gts::Native::Host(native)
}

pub(crate) fn vocabulary() -> Vocabulary<Native> {
    use class::*;
    let mut vocabulary = Vocabulary::new(symbol::NAMES);
    for (name, noun, id, parent) in [
        ("Fighter", "a fighter", FIGHTER, None),
        ("Entity", "an entity", ENTITY, None),
        ("Variables", "an entity's variables", VARIABLES, None),
        ("CustomEvent", "a custom event", CUSTOM_NAME, None),
        ("AnyEvent", "this event", EVENT, None),
        ("BlowEvent", "damage or healing", BLOW, Some(EVENT)),
        ("ModifyDamageEvent", "damage", CHANGING_BLOW, Some(BLOW)),
        ("AbilityEvent", "an ability's event", ABILITY_EVENT, Some(EVENT)),
        ("MarkEvent", "a mark", MARK_EVENT, Some(EVENT)),
        ("CustomEventArgument", "a custom event's raising", CUSTOM_EVENT, Some(EVENT)),
    ] {
        vocabulary.class(name, noun, id, parent);
    }
    vocabulary.predeclare(TAG, symbol::TAGS.iter().copied());
    vocabulary.predeclare(ATTRIBUTE_NOUN, ["speed", "acceleration", "maxHealth", "maxPoise"]);
    vocabulary.words("Attribute", ATTRIBUTE_NOUN, []);
    vocabulary.words("EventName", "event", EVENTS.iter().map(|word| word.0));
    vocabulary.explain("event", EVENT_DOCS);
    vocabulary.ids("StatusId", "status");
    vocabulary.ids("AbilityId", "ability");
    vocabulary.alias("Event", "EventName | CustomEvent");
    vocabulary.alias("Target", "Fighter | Fighter[]");
    vocabulary.alias("CreateOptions", "{overrideVariables?: {[Variable]: number}}");
    vocabulary.enumeration("DamageType", DamageKind::NAMES.into_iter().chain(["Heal"]).zip(0..));
    vocabulary.advise([
        ("$", "the arena has no queries: use `:enemiesInCircle`, `:enemiesInArc` or `:alliesInCircle`"),
        ("endPhase", "the arena has no rounds: give the status a `period`, and write `on tick`"),
        ("useSkill", "write `on useAbility`"),
    ]);
    vocabulary.members(
        "Global",
        natives! { affray_gts::Native::Pure;
            /// A new kind of event, for `on` and `:emitCustomEvent`. The name is for people.
            "customEvent(name?: string): CustomEvent" => |heap, _name: Option<Symbol>| heap.make(CUSTOM_NAME, [])?;
        },
    );
    members::declare(&mut vocabulary);
    context::declare(&mut vocabulary);
    vocabulary
}

/// A number that is finite.
#[derive(Clone, Copy)]
pub(crate) struct Finite(pub f64);

impl FromValue for Finite {
    #[inline]
    fn from_value(value: Value) -> Flow<Self> {
        value.as_number().filter(|number| number.is_finite()).map(Self).ok_or_else(|| value.mismatch("a finite number"))
    }
}

/// A number that is finite and not negative.
#[derive(Clone, Copy)]
pub(crate) struct Amount(pub f64);

impl FromValue for Amount {
    #[inline]
    fn from_value(value: Value) -> Flow<Self> {
        let amount = value.as_number().filter(|&number| crate::error::is_amount(number));
        amount.map(Self).ok_or_else(|| value.mismatch("a finite number that is not negative"))
    }
}

/// A length of time.
#[derive(Clone, Copy)]
pub(crate) struct Seconds(pub Nanos);

impl FromValue for Seconds {
    fn from_value(value: Value) -> Flow<Self> {
        Nanos::from_seconds(value.get::<Amount>()?.0).map(Self).ok_or_else(|| value.mismatch("a number of seconds"))
    }
}

impl From<FighterId> for Value {
    #[inline]
    fn from(fighter: FighterId) -> Self {
        Self::object(class::FIGHTER, fighter.slot.into())
    }
}

fn entity_value(entity: EntityId) -> Value {
    Value::object(class::ENTITY, entity.0.into())
}

/// Turns a refusal of content's arguments into its fault.
fn checked<T>(result: crate::Result<T>) -> Flow<T> {
    result.or_else(|error| fail(error.message()))
}

impl Game<'_> {
    /// No fighter comes or goes while content runs, so a slot is all that it needs to hold.
    #[inline]
    fn fighter(&self, value: Value) -> Flow<FighterId> {
        let slot = value.expect(class::FIGHTER, "a fighter")? as u32;
        Ok(FighterId { slot, generation: self.state.vitals[slot as usize].generation })
    }

    /// The fighter that the running entity is on.
    #[inline]
    fn own_fighter(&self) -> FighterId {
        self.master(self.frame.me)
    }

    #[inline]
    fn fighter_or_own(&self, value: Value) -> Flow<FighterId> {
        if value.is_nullish() { Ok(self.own_fighter()) } else { self.fighter(value) }
    }

    /// A fighter or an array of them. `undefined` is none.
    #[inline]
    fn targets(&mut self, value: Value) -> Flow<SmallVec<[FighterId; 8]>> {
        match value.class() {
            _ if value.is_nullish() => Ok(SmallVec::new()),
            ClassId::LIST => {
                let items: SmallVec<[Value; 8]> = self.heap().scan(value)?.into();
                items.into_iter().map(|item| self.fighter(item)).collect()
            }
            _ => Ok(smallvec::smallvec![self.fighter(value)?]),
        }
    }

    #[inline]
    fn entity(&self, value: Value, class: ClassId) -> Flow<EntityId> {
        let entity = EntityId(value.expect(class, "an entity")? as u32);
        let field = self.state.field();
        let exists = entity.index() < field.extent() && field.def(entity) != affray_core::DefId::ZONE;
        if exists { Ok(entity) } else { fail("this entity was made by a condition, and is gone again") }
    }

    #[inline]
    fn event(&mut self, value: Value) -> Flow<&mut Event> {
        let event = self.scratch.events.get_mut(value.payload() as usize);
        event.filter(|_| value.class() >= class::EVENT).ok_or_else(|| value.mismatch("an event"))
    }

    /// A `DamageType`, or a tag such as `Damage.Fire`. `DamageType.Heal` is none.
    #[inline]
    fn damage_kind(&mut self, value: Value) -> Flow<Option<DamageKind>> {
        let Some(tag) = value.as_text() else {
            let number = value.get::<u16>().ok().filter(|&number| number <= HEALING);
            return number
                .map(|number| (number < HEALING).then_some(DamageKind(number)))
                .ok_or_else(|| value.mismatch("a damage type"));
        };
        let tag = self.heap().symbols.text(tag).to_owned();
        checked(self.state.damage_kind(&tag)).map(Some)
    }

    /// The `DamageType` of a standard kind, and the tag of any other.
    fn kind_value(&mut self, kind: Option<DamageKind>) -> Flow<Value> {
        match kind.filter(|kind| kind.0 >= HEALING).and_then(|kind| self.state.roster.kind_tag(kind)).cloned() {
            Some(tag) => Ok(self.heap().text(tag.as_str())?.into()),
            None => Ok(kind.map_or(HEALING, |kind| kind.0).into()),
        }
    }

    fn option<T: FromValue>(&mut self, options: Value, key: Symbol) -> Flow<Option<T>> {
        self.heap().property(options, key).get()
    }
}
