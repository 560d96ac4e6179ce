//! The texts that the rules know.

affray_core::symbols! {
    after affray_gts::symbol::END;
    LORD = "lord", LOYALIST = "loyalist", REBEL = "rebel", RENEGADE = "renegade",
    SLASH = "slash", JINK = "jink", PEACH = "peach", ANALEPTIC = "analeptic", NULLIFICATION = "nullification",
    PEACH_OR_ANALEPTIC = "peach,analeptic", ANY_CARD = ".",
    GAME_RULE = "game_rule", PHASE_DRAW = "phase_draw", PHASE_JUDGE = "phase_judge", PHASE_DISCARD = "phase_discard",
    RECAST = "recast", DAMAGE = "damage", LOSE_HP = "loseHp", RECOVER = "recover", TOP = "top", BOTTOM = "bottom",
    WEAPON_SLOT = "WeaponSlot", ARMOR_SLOT = "ArmorSlot", DEFENSIVE_RIDE_SLOT = "DefensiveRideSlot",
    OFFENSIVE_RIDE_SLOT = "OffensiveRideSlot", TREASURE_SLOT = "TreasureSlot", JUDGE_SLOT = "JudgeSlot",
    HAND = "hand", EQUIP = "equip", CANCEL = "Cancel", ROUND_COUNT = "RoundCount", KINGDOM = "kingdom",
    SKIP_NORMAL_DEATH = "SkipNormalDeathProcess", SKIP_REWARD = "skip_reward_punish",
    BYPASS_TIMES = "bypass_times", BYPASS_DISTANCES = "bypass_distances", NOT_PASSIVE = "not_passive",
    FIX_TARGETS = "fix_targets", MUST_TARGETS = "must_targets", INCLUDE_TARGETS = "include_targets",
    EXCLUSIVE_TARGETS = "exclusive_targets", RESCUE = "analepticRecover",
    CARD = "card", CARDS = "cards", SKILL = "skill", SUBCARDS = "subcards", TARGETS = "targets", TOS = "tos",
    ARMOR_VOIDED = "mark__armor_nullified", ARMOR_VOIDED_FOR = "qinggang_tag", PIERCING = "piercing",
    MIN = "min", MAX = "max", OPTIONAL = "optional", SOURCE = "source", KEEP = "keep", ONTO = "onto",
    ANY_DISTANCE = "anyDistance", OVERRIDE_VARIABLES = "overrideVariables",
    INTERACTION_DATA = "interaction_data", SPECIAL_SKILL = "special_skill", EXPAND_PILE = "expand_pile",
    HISTORY_BRANCH = "history_branch", NO_SWITCH = "no_switch",
}

/// The slots that everyone starts with, in the order of their [`Subtype`](crate::Subtype)s.
pub const EQUIP_SLOTS: [affray_core::Symbol; 5] =
    [WEAPON_SLOT, ARMOR_SLOT, DEFENSIVE_RIDE_SLOT, OFFENSIVE_RIDE_SLOT, TREASURE_SLOT];
