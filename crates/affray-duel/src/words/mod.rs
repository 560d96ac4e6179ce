//! The duel's vocabulary: every `:shortcut`, member and free name that its content can use.

pub(crate) mod class;
mod context_cards;
mod context_entities;
mod context_world;
mod entity;
mod event;
mod globals;
pub(crate) mod query;
mod table;
pub(crate) mod timeless;

use std::sync::LazyLock;

use affray_core::{EntityId, Flow, Seat};
use affray_gts::entity::{TAG, VARIABLE};
use affray_gts::{Args, Host, Value, Vocabulary};

use crate::content::{EVENT_DOCS, EXTENSION_EVENTS, HANDLER_EVENTS};
use crate::game::Game;
use crate::state::other;
use crate::symbol;

/// A word that reads or changes the battle.
pub(crate) type Native = fn(&mut Game<'_, '_>, &Args) -> Flow<Value>;

fn host(native: Native) -> affray_gts::Native<Native> {
    affray_gts::Native::Host(native)
}

pub(crate) fn vocabulary() -> Vocabulary<Native> {
    let mut vocabulary = Vocabulary::new(symbol::NAMES);
    class::declare(&mut vocabulary);
    declare_types(&mut vocabulary);
    vocabulary.advise(ADVICE);
    vocabulary.advise(BUILDERS.map(|name| (name, "write a `define` block, as in `define card { id 7 as Name; }`")));
    for declare in [
        globals::declare,
        query::declare,
        entity::declare,
        table::declare,
        event::declare,
        context_world::declare,
        context_entities::declare,
        context_cards::declare,
    ] {
        declare(&mut vocabulary);
    }
    vocabulary
}

fn declare_types(vocabulary: &mut Vocabulary<Native>) {
    static NUMBERED_PLACEMENTS: LazyLock<Vec<String>> =
        LazyLock::new(|| (0..=30).flat_map(|count| [format!("topRange{count}"), format!("topIndex{count}")]).collect());
    let texts = |first, last| symbol::span(first, last).map(symbol::text);

    vocabulary.predeclare(TAG, texts(symbol::CRYO, symbol::CALAMITY));
    vocabulary
        .predeclare(VARIABLE, texts(symbol::HEALTH, symbol::AURA).chain(texts(symbol::NIGHTSOUL, symbol::HINT_COUNT)));
    vocabulary.words("EventName", "event", HANDLER_EVENTS.iter().map(|word| word.0).chain(["staged"]));
    vocabulary.words("ExtensionEvent", "event", EXTENSION_EVENTS.iter().map(|word| word.0));
    vocabulary.explain("event", EVENT_DOCS);
    vocabulary.words("Sort", "type of definition", texts(symbol::CHARACTER, symbol::EXTENSION));
    vocabulary.words("Zone", "type of area", texts(symbol::CHARACTERS, symbol::REMOVED_ENTITIES));
    vocabulary.words("SkillType", "type of skill", texts(symbol::NORMAL, symbol::PLAY_CARD).chain(["technique"]));
    let placements = ["top", "bottom", "random", "spaceAround"].into_iter();
    vocabulary.words("Placement", "place in a pile", placements.chain(NUMBERED_PLACEMENTS.iter().map(String::as_str)));
    for (name, noun) in [
        ("DefinitionId", "definition"),
        ("CharacterId", "character"),
        ("SkillId", "skill"),
        ("EntityId", "entity"),
        ("StatusId", "status"),
        ("CombatStatusId", "combat status"),
        ("SummonId", "summon"),
        ("CardId", "card"),
        ("AttachmentId", "attachment"),
        ("ExtensionId", "extension"),
    ] {
        vocabulary.ids(name, noun);
    }
    for (name, ty) in [
        ("Event", "EventName | CustomEvent"),
        ("Who", "'my' | 'opp'"),
        ("Phase", "'initHands' | 'initActives' | 'roll' | 'action' | 'end' | 'gameEnd'"),
        ("TalentNeed", "'actionSkill' | 'action' | 'active' | 'none'"),
        ("HealKind", "'common' | 'revive' | 'distribution' | 'immuneDefeated' | 'increaseMaxHealth'"),
        ("Description", "(State, Entity, any) => any"),
        ("AnyQuery", "Query | OrderedQuery | Entity | ((RootQuery) => any)"),
        ("Target", "AnyQuery | Entity[]"),
        ("AreaLike", "Area | {type: Zone, who: number, characterId: number}"),
        ("CreateOptions", "{overrideVariables?: {[Variable]: number}, modifyOverriddenVariablesOnly?: boolean}"),
        ("Aim", "Entity[] | 'first' | 'random' | 'skipIfRequired'"),
    ] {
        vocabulary.alias(name, ty);
    }
}

/// Forms that guides and older content show, with what to write instead.
const ADVICE: [(&str, &str); 19] = [
    ("hintForeground", "a hint has an icon and a figure: write `hint DamageType.Pyro, 1;`"),
    ("hintIcon", "write `hint DamageType.Pyro, 1;`"),
    ("hintText", "write `hint DamageType.Pyro, \"1+\";`"),
    ("onHpChange", "write `on damagedOrHealed { ... }`"),
    ("onDispose", "write `on selfDispose { ... }`"),
    ("enter", "write `on selfEnter` in a status or a summon, and `on staged` in equipment or a support"),
    ("enterRelative", "write `on entityEnter`"),
    ("dispose", "write `on selfDispose` for this entity, or `on entityDispose` for others"),
    ("disposeCard", "write `on discard` for the event, and `:discard(card)` for the effect"),
    ("disposeOrTuneCard", "write `on discardOrTuneCard`"),
    ("disposeMaxCostHands", "write `:discardMaxCostHands(count)`"),
    ("addVariableWithMax", "give the variable a `range`, and write `:addVariable(name, amount)`"),
    ("myEnergyNotFull", "write `$.macros.myFirstEnergyNotFull`"),
    ("usagePerRound", "write `usage perRound, 1;`"),
    ("$", "write `:query($.my.active)`"),
    ("$$", "write `:queryAll($.my.character)`"),
    ("of", "write `:get(entity)`"),
    ("query", "write `:query($.my.active)`, or just `$.my.active` where targets are wanted"),
    ("a query", "queries are built from `$`, as in `$.my.active`"),
];

/// The functions whose chains of calls `define` has replaced.
const BUILDERS: [&str; 8] =
    ["character", "skill", "status", "combatStatus", "summon", "card", "attachment", "extension"];

/// A count of things. One that is negative or NaN is none.
fn count(number: f64) -> usize {
    number.ceil() as usize
}

impl Game<'_, '_> {
    /// The seat that `"my"` or `"opp"` means. It is the running entity's own if left out.
    #[inline]
    fn seat(&self, who: Value) -> Flow<Seat> {
        match who.get()? {
            None | Some(symbol::MY) => Ok(self.my_seat()),
            Some(symbol::OPP) => Ok(other(self.my_seat())),
            Some(_) => Err(who.mismatch("\"my\" or \"opp\"")),
        }
    }

    /// The entity that a value stands for, or the running one if it is left out.
    #[inline]
    fn entity_or_me(&self, value: Value) -> Flow<EntityId> {
        if value.is_nullish() { Ok(self.me()) } else { self.entity(value) }
    }

    /// The targets, or the running entity if they are left out.
    #[inline]
    fn or_me(&self, target: Value) -> Value {
        if target.is_nullish() { class::entity(self.me()) } else { target }
    }

    fn entity_list(&mut self, entities: impl IntoIterator<Item = EntityId>) -> Flow<Value> {
        self.heap().list(entities.into_iter().map(class::entity))
    }

    #[inline]
    fn option(&self, options: Value, key: affray_core::Symbol) -> Value {
        self.memory().property(options, key)
    }
}
