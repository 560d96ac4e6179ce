//! The texts that the rules know.

affray_core::symbols! {
    after affray_gts::symbol::END;
    DISABLE_SKILL = "disableSkill", IMMUNE_CONTROL = "immuneControl", BARRIER = "barrier", BOND_OF_LIFE = "bondOfLife",
    INVULNERABLE = "invulnerable", GUARD = "guard", PARRY = "parry",
    SPEED = "speed", ACCELERATION = "acceleration", MAX_HEALTH = "maxHealth", MAX_POISE = "maxPoise",
    HINT_ICON = "hintIcon", OVERRIDE_VARIABLES = "overrideVariables", POISE = "poise", KNOCKBACK = "knockback",
    RADIUS = "radius", RANGE = "range", STATUS = "status",
}

/// The tags that need no declaration.
pub const TAGS: &[&str] = NAMES.split_at(7).0;
/// The attributes that every fighter has, in the order of [`Profile::base`](crate::state::Profile::base).
pub const STATS: [affray_core::Symbol; 4] = [SPEED, ACCELERATION, MAX_HEALTH, MAX_POISE];
