//! The topics that listeners are indexed by.

use affray_core::Topics;

macro_rules! topics {
    ($($name:ident),* $(,)?) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Bit { $($name),* }
        $(pub const $name: Topics = Topics(1 << Bit::$name as u32);)*
    };
}

topics! {
    RETYPE, INCREASE, MULTIPLY, DECREASE, DAMAGE, DEFEAT, STAGGER, GUARD, PARRY, HEAL, REVIVE, USE_ABILITY, ARRIVE, CUSTOM,
    // These are only heard by the entity that they are about.
    ENTER, DISPOSE, TICK, WINDUP, ACTIVE, RECOVER, COMPLETE, CANCEL, NOTIFY, STATE_ENTER, STATE_EXIT,
}

/// The stages of damage, in order.
pub const STAGES: [Topics; 4] = [RETYPE, INCREASE, MULTIPLY, DECREASE];
pub const MODIFIERS: Topics = Topics(DAMAGE.0 - 1);
pub const OWN: Topics = Topics(!(ENTER.0 - 1));
