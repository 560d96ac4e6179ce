//! The topics that listeners are indexed by.

use affray_core::Topics;

affray_core::topics! {
    RETYPE, INCREASE, MULTIPLY, DECREASE, DAMAGE, DEFEAT, STAGGER, GUARD, PARRY, HEAL, REVIVE, USE_ABILITY, ARRIVE, CUSTOM,
    // These are only heard by the entity that they are about.
    ENTER, DISPOSE, TICK, WINDUP, ACTIVE, RECOVER, COMPLETE, CANCEL, NOTIFY, STATE_ENTER, STATE_EXIT,
}

/// The stages of damage, in order.
pub const STAGES: [Topics; 4] = [RETYPE, INCREASE, MULTIPLY, DECREASE];
pub const MODIFIERS: Topics = Topics(DAMAGE.0 - 1);
pub const OWN: Topics = Topics(!(ENTER.0 - 1));
