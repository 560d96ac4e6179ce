//! The classes of the values that the duel gives content.

use affray_core::{DefId, EntityId, Seat};
use affray_gts::{ClassId, Value, Vocabulary};

use super::Native;
use crate::state::{Place, Zone};

macro_rules! classes {
    ($($constant:ident = $name:literal, $noun:literal $(: $parent:ident)?;)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Position { $($constant),* }
        $(pub const $constant: ClassId = ClassId::provided(Position::$constant as u8);)*

        pub(super) fn declare(vocabulary: &mut Vocabulary<Native>) {
            $(vocabulary.class($name, $noun, $constant, None$(.or(Some($parent)))?);)*
        }
    };
}

classes! {
    QUERY = "Query", "a query";
    ROOT_QUERY = "RootQuery", "`$`": QUERY;
    ORDERED_QUERY = "OrderedQuery", "an ordered query";
    QUERY_KEY = "QueryKey", "a key of `$.keys`";
    QUERY_KEYS = "QueryKeys", "`$.keys`";
    MACROS = "Macros", "`$.macros`";

    ENTITY = "Entity", "an entity";
    VARIABLES = "Variables", "an entity's variables";
    DEFINITION = "Definition", "a definition";
    DEFINITIONS = "Definitions", "a table of definitions";
    AREA = "Area", "an area";
    PLAYER = "Player", "a player";
    STATE = "State", "the state";
    PAST_STATE = "PastState", "the state at an event";
    PAST_PLAYER = "PastPlayer", "a player at an event";
    CONFIG = "Config", "the configuration";
    DATA = "Data", "the content";
    SKILL_RUN = "SkillInfo", "a use of a skill";
    SKILL = "SkillDefinition", "a skill's definition";
    SKILL_COST = "SkillConfig", "a skill's configuration";
    CUSTOM_NAME = "CustomEvent", "a custom event";
    SCHEMA = "Schema", "a schema";
    TARGETS = "Targets", "the event of a skill or a card";

    EVENT = "AnyEvent", "this event";
    PLAYER_EVENT = "PlayerEvent", "this event": EVENT;
    ROLL = "RollEvent", "a roll": PLAYER_EVENT;
    ACTION_EVENT = "ActionEvent", "an action's event": PLAYER_EVENT;
    PRICE = "PriceEvent", "an action's pricing": ACTION_EVENT;
    ACTION = "Action", "an action": PLAYER_EVENT;
    PLAY_CARD = "PlayCardEvent", "a card's play": PLAYER_EVENT;
    SKILL_EVENT = "SkillEvent", "a skill's event": PLAYER_EVENT;
    SWITCH = "SwitchEvent", "a switch": EVENT;
    SWITCH_INFO = "SwitchInfo", "a switch's details": PLAYER_EVENT;
    HAND_CARD = "HandCardEvent", "a card's arrival": PLAYER_EVENT;
    GENERATE_DICE = "DieEvent", "a die's event": PLAYER_EVENT;
    DAMAGE = "DamageEvent", "damage or healing": EVENT;
    MODIFY_DAMAGE = "ModifyDamageEvent", "damage": DAMAGE;
    MODIFY_HEAL = "ModifyHealEvent", "healing": DAMAGE;
    CHARACTER_EVENT = "CharacterEvent", "this event": PLAYER_EVENT;
    REACTION = "ReactionEvent", "a reaction": CHARACTER_EVENT;
    MODIFY_REACTION = "ModifyReactionEvent", "a reaction": REACTION;
    ENTITY_EVENT = "EntityEvent", "this event": PLAYER_EVENT;
    ENTER = "EnterEvent", "an entity's arrival": ENTITY_EVENT;
    DISPOSE = "DisposeEvent", "an entity's disposal": ENTITY_EVENT;
    TRANSFORM = "TransformEvent", "a transformation": ENTITY_EVENT;
    VARIABLE = "VariableEvent", "a variable's change": ENTITY_EVENT;
    MODIFY_VARIABLE = "ModifyVariableEvent", "a variable's change": VARIABLE;
    VARIABLE_INFO = "VariableInfo", "a change's details": EVENT;
    CUSTOM = "CustomEventArgument", "a custom event's raising": ENTITY_EVENT;
}

/// Whether values of a class name an event.
#[inline]
pub fn is_event(class: ClassId) -> bool {
    class >= EVENT
}

#[inline]
pub fn is_query(class: ClassId) -> bool {
    (QUERY..=ORDERED_QUERY).contains(&class)
}

#[inline]
pub fn entity(entity: EntityId) -> Value {
    Value::object(ENTITY, entity.0.into())
}

/// An entity with the definition that it had at an event. Its variables of that time are not kept.
pub fn past_entity(entity: EntityId, def: DefId) -> Value {
    Value::object(ENTITY, u64::from(def.0) << 16 | u64::from(entity.0))
}

/// `null` stands for none.
pub fn entity_or_null(found: Option<EntityId>) -> Value {
    found.map_or(Value::NULL, entity)
}

pub fn variables(entity: EntityId) -> Value {
    Value::object(VARIABLES, entity.0.into())
}

pub fn definition(def: DefId) -> Value {
    Value::object(DEFINITION, def.0.into())
}

pub fn player(seat: Seat) -> Value {
    Value::object(PLAYER, seat.0.into())
}

pub fn area(Place { seat, zone, holder }: Place) -> Value {
    Value::object(AREA, u64::from(holder.0) << 8 | (zone as u64) << 1 | u64::from(seat.0))
}

pub fn place_of_area(payload: u64) -> Place {
    Place {
        seat: Seat(payload as u8 & 1),
        zone: Zone::ALL[payload as usize >> 1 & 7],
        holder: EntityId((payload >> 8) as u32),
    }
}
