//! The table's vocabulary. Words that other rulesets have too mean the same, so a status that keeps to them runs in all.
//!
//! Players, cards and events' data are the store's own records. Arrays and texts are copied to and from the heap.

mod cards;
mod context;
mod entities;
mod events;
mod players;
mod questions;
mod values;

use affray_core::Flow;
use affray_gts::{Args, Value, Vocabulary};

use super::card::KINDS;
use super::event_docs::EVENT_DOCS;
use super::events::{DISPOSE, ENTER, EVENTS};
use super::modifier::MODIFIERS;
use crate::data::{
    Aim, Card, Change, Damage, Draw, Dying, Effect, HpChange, Judge, List, Player, Record, Request, Round, SkillEffect,
    Stage, Turn, Use,
};
use crate::{Area, CardType, Color, Game, Gender, Nature, Phase, Scope, Subtype, Suit, symbol};

/// A word that reads or changes the game.
pub(crate) type Native = fn(&mut Game<'_>, &Args) -> Flow<Value>;

/// The number of `DamageType.Piercing`, which is normal damage that no status changes.
const PIERCING: i32 = Nature::ICE.0 + 1;
const ANIMATIONS: [&str; 10] =
    ["special", "drawcard", "control", "offensive", "support", "defensive", "negative", "masochism", "switch", "big"];

pub(super) mod class {
    use affray_gts::ClassId;

    use crate::data::class::FIRST_OF_SCRIPTS;

    pub const ENTITY: ClassId = ClassId::provided(FIRST_OF_SCRIPTS);
    pub const VARIABLES: ClassId = ClassId::provided(FIRST_OF_SCRIPTS + 1);
    /// The class of `:e` where there is no event.
    pub const NOTHING: ClassId = ClassId::provided(FIRST_OF_SCRIPTS + 2);
}

fn host(native: Native) -> affray_gts::Native<Native> {
    affray_gts::Native::Host(native)
}

pub(super) fn vocabulary() -> Vocabulary<Native> {
    let mut vocabulary = Vocabulary::new(symbol::NAMES);
    for (name, noun, id) in [
        ("Player", "a player", Player::CLASS),
        ("Card", "a card", Card::CLASS),
        ("Entity", "an entity", class::ENTITY),
        ("Variables", "an entity's variables", class::VARIABLES),
        ("NoEvent", "this code has no event, so `:e`", class::NOTHING),
        ("Damage", "damage", Damage::CLASS),
        ("HpChange", "a change of hit points", HpChange::CLASS),
        ("Dying", "dying or a death", Dying::CLASS),
        ("Draw", "a draw", Draw::CLASS),
        ("Round", "a round", Round::CLASS),
        ("Turn", "a turn", Turn::CLASS),
        ("Stage", "a phase", Stage::CLASS),
        ("Judge", "a judgement", Judge::CLASS),
        ("Use", "a card's use", Use::CLASS),
        ("Aim", "the naming of a target", Aim::CLASS),
        ("Effect", "a card's effect", Effect::CLASS),
        ("Request", "a request for a card", Request::CLASS),
        ("Moves", "a move of cards", List::CLASS),
        ("Change", "a change to a player", Change::CLASS),
        ("SkillEvent", "a skill's event", SkillEffect::CLASS),
    ] {
        vocabulary.class(name, noun, id, None);
    }
    declare_words(&mut vocabulary);
    declare_enumerations(&mut vocabulary);
    vocabulary.alias("Players", "Player | Player[]");
    vocabulary.alias("Cards", "Card | Card[]");
    vocabulary.alias("CreateOptions", "{overrideVariables?: {[Variable]: number}}");
    let multiply = "damage at a table is only added to: write `:e.increaseDamage(:e.value)` in `on increaseDamage`";
    vocabulary.advise([
        ("$", "the table has no queries: filter `:living`, or a player's `others`, `hand` or `equipment`"),
        ("multiplySkillDamage", multiply),
        ("multiplyDamaged", multiply),
        ("multiplyDamage", multiply),
        ("endPhase", "write `on roundEnd`, or `on phaseEnd` for a phase of a turn"),
        ("useSkill", "write `on cardUsing` or `on skillEffect`"),
        ("hp", "write `health`"),
        ("maxHp", "write `maxHealth`"),
    ]);
    for declare in
        [cards::declare, context::declare, entities::declare, events::declare, players::declare, questions::declare]
    {
        declare(&mut vocabulary);
    }
    vocabulary
}

fn declare_words(vocabulary: &mut Vocabulary<Native>) {
    fn words<T>(all: &'static [(T, &'static str)]) -> impl Iterator<Item = &'static str> {
        all.iter().map(|(_, word)| *word)
    }
    vocabulary.words("Event", "event", EVENTS.iter().map(|event| event.name).chain([ENTER, DISPOSE]));
    vocabulary.explain("event", EVENT_DOCS);
    vocabulary.words("Modifier", "modifier", MODIFIERS.iter().map(|row| row.0));
    vocabulary.words("Animation", "animation", ANIMATIONS);
    vocabulary.words("CardKindWord", "kind of card", words(KINDS));
    vocabulary.words("SuitWord", "suit", words(Suit::ALL));
    vocabulary.words("PhaseWord", "phase", words(&Phase::ALL[1..7]));
    vocabulary.words("ScopeWord", "scope", words(Scope::ALL));
    vocabulary.words("GenderWord", "gender", words(Gender::ALL));
    vocabulary.words("CardName", "card", []);
    vocabulary.words("SkillName", "skill", []);
    vocabulary.ids("StatusId", "status");
}

/// Each name goes with the term at its position.
fn declare_enumerations(vocabulary: &mut Vocabulary<Native>) {
    macro_rules! enumeration {
        ($name:literal, $terms:ident, $members:literal) => {
            vocabulary.enumeration($name, $members.split(' ').zip($terms::ALL.iter().map(|(term, _)| term.0 as u32)))
        };
    }
    enumeration!("Suit", Suit, "Spade Club Heart Diamond None");
    enumeration!("Color", Color, "Black Red None");
    enumeration!("CardType", CardType, "Basic Trick Equipment");
    enumeration!("Subtype", Subtype, "None DelayedTrick Weapon Armor DefensiveRide OffensiveRide Treasure");
    enumeration!("Area", Area, "None Hand Equip Judge Special Processing DrawPile DiscardPile Void");
    enumeration!("Phase", Phase, "RoundStart Start Judge Draw Play Discard Finish NotActive None");
    enumeration!("Scope", Scope, "Phase Turn Round Game");
    enumeration!("Gender", Gender, "Male Female Bigender Agender");
    vocabulary.enumeration("DamageType", ["Physical", "Thunder", "Fire", "Ice", "Piercing"].into_iter().zip(1..));
}
