//! The events that handlers can hear.

use affray_core::{Damage, EntityId, Seat, Topics};
use affray_gts::ClassId;

use super::Game;
use super::words::class::{ANY_EVENT, BLOW, CHANGING_BLOW, GAME_EVENT};

/// An event of a game's own. It happens to one character, and carries a number that handlers may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    /// What follows `on`.
    pub name: &'static str,
    /// What it means, in one line.
    pub doc: &'static str,
}

// `USE` is a skill's own effect, which is run and never dispatched.
affray_core::topics! { RETYPE, INCREASE, MULTIPLY, DECREASE, DAMAGE, DEFEAT, HEAL, ENTER, DISPOSE, USE }
const FIRST_OWN_BIT: usize = USE.0.ilog2() as usize + 1;

/// Which character of an event a handler's `listenTo` is measured against.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum About {
    #[default]
    Target,
    /// The source, unless that is the target too.
    Source,
    /// The same, for damage that no status deals.
    Attacker,
}

/// What may follow `on`.
#[derive(Clone, Copy)]
pub(super) struct Word {
    pub event: Event,
    pub topics: Topics,
    pub class: ClassId,
    pub about: About,
}

const fn word(name: &'static str, topics: Topics, class: ClassId, about: About, doc: &'static str) -> Word {
    Word { event: Event { name, doc }, topics, class, about }
}

/// The first word for a topic is its name in traces.
#[rustfmt::skip]
const COMMON: &[Word] = &[
    word("modifySkillDamageType", RETYPE, CHANGING_BLOW, About::Attacker, "Its character's attack can change type."),
    word("increaseDamage", INCREASE, CHANGING_BLOW, About::Source, "Its character's damage can be raised."),
    word("increaseSkillDamage", INCREASE, CHANGING_BLOW, About::Attacker, "Its character's attack can be raised."),
    word("increaseDamaged", INCREASE, CHANGING_BLOW, About::Target, "Damage to its character can be raised."),
    word("multiplyDamaged", MULTIPLY, CHANGING_BLOW, About::Target, "Damage to its character can be multiplied."),
    word("multiplySkillDamage", MULTIPLY, CHANGING_BLOW, About::Attacker, "Its character's attack can be multiplied."),
    word("decreaseDamaged", DECREASE, CHANGING_BLOW, About::Target, "Damage to its character can be lowered."),
    word("damaged", DAMAGE, BLOW, About::Target, "Its character has taken damage."),
    word("dealDamage", DAMAGE, BLOW, About::Source, "Its character has dealt damage."),
    word("skillDamage", DAMAGE, BLOW, About::Attacker, "Its character's attack has dealt damage."),
    word("defeated", DEFEAT, BLOW, About::Target, "Its character has lost the last of its health."),
    word("healed", HEAL, ANY_EVENT, About::Target, "Its character has gained health."),
    word("selfEnter", ENTER, ANY_EVENT, About::Target, "It has arrived, or has been given again."),
    word("selfDispose", DISPOSE, ANY_EVENT, About::Target, "It has gone."),
];

/// The common events, and then the game's own.
pub(super) fn words<G: Game>() -> impl Iterator<Item = Word> {
    const { assert!(FIRST_OWN_BIT + G::EVENTS.len() <= 64, "a game has at most 54 events of its own") };
    let own = G::EVENTS.iter().zip(FIRST_OWN_BIT..);
    let own = own.map(|(event, bit)| word(event.name, Topics(1 << bit), GAME_EVENT, About::Target, event.doc));
    COMMON.iter().copied().chain(own)
}

/// One raising of an event.
#[derive(Clone, Copy, Debug)]
pub(super) struct Raising {
    pub topics: Topics,
    pub class: ClassId,
    pub target: Seat,
    pub source: Option<Seat>,
    /// The entity that it is about, if only that hears it.
    pub entity: EntityId,
    /// Its number. That of damage follows `blow`.
    pub value: f64,
    pub blow: Option<Blow>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Blow {
    /// A member of `DamageType`.
    pub kind: u8,
    pub amount: Damage,
    /// Whether the game or a skill deals it, and not a status.
    pub is_attack: bool,
}

impl Raising {
    pub fn new(topics: Topics, target: Seat, value: f64) -> Self {
        Self { topics, class: ANY_EVENT, target, source: None, entity: EntityId::NONE, value, blow: None }
    }
}
