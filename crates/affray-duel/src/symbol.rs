//! The texts that the rules know. Tags come first, because the first 64 symbols are tested with one bit.
#![allow(dead_code, reason = "some are only reached through their position")]

use affray_core::Symbol;

affray_core::symbols! {
    after affray_gts::symbol::END;
    CRYO = "cryo", HYDRO = "hydro", PYRO = "pyro", ELECTRO = "electro", ANEMO = "anemo", GEO = "geo", DENDRO = "dendro",
    SWORD = "sword", CLAYMORE = "claymore", POLE = "pole", CATALYST = "catalyst", BOW = "bow",
    OTHER_WEAPON = "otherWeapon",
    ARTIFACT = "artifact", WEAPON = "weapon", TECHNIQUE = "technique", TALENT = "talent", LEGEND = "legend",
    ACTION = "action", FOOD = "food", PLACE = "place", ALLY = "ally", ITEM = "item", RESONANCE = "resonance",
    ADVENTURE_SPOT = "adventureSpot", BLESSING = "blessing", DISABLE_SKILL = "disableSkill",
    IMMUNE_CONTROL = "immuneControl", NORMAL_AS_PLUNGING = "normalAsPlunging", EVENT_EFFECTLESS = "eventEffectless",
    NIGHTSOULS_BLESSING = "nightsoulsBlessing", PREPARING_SKILL = "preparingSkill", BARRIER = "barrier",
    BOND_OF_LIFE = "bondOfLife", CONDUCTIVE = "conductive", PNEUMA = "pneuma", OUSIA = "ousia", ABYSS = "abyss",
    HEXENZIRKEL = "hexenzirkel",
    MONDSTADT = "mondstadt", LIYUE = "liyue", INAZUMA = "inazuma", SUMERU = "sumeru", FONTAINE = "fontaine",
    NATLAN = "natlan", NODKRAI = "nodkrai", FATUI = "fatui", EREMITE = "eremite", MONSTER = "monster",
    HILICHURL = "hilichurl", SACREAD = "sacread", CALAMITY = "calamity",

    HEALTH = "health", MAX_HEALTH = "maxHealth", ENERGY = "energy", MAX_ENERGY = "maxEnergy", ALIVE = "alive",
    AURA = "aura",
    NIGHTSOUL = "nightsoul", EFFECT = "effect", EXP = "exp", LAYER = "layer", HINT_ICON = "hintIcon",
    HINT_COUNT = "hintCount",

    CHARACTER = "character", STATUS = "status", COMBAT_STATUS = "combatStatus", SUMMON = "summon", SUPPORT = "support",
    EQUIPMENT = "equipment", EVENT_CARD = "eventCard", ATTACHMENT = "attachment", EXTENSION = "extension",
    CHARACTERS = "characters", COMBAT_STATUSES = "combatStatuses", SUMMONS = "summons", SUPPORTS = "supports",
    HANDS = "hands", PILE = "pile", REMOVED_ENTITIES = "removedEntities",
    NORMAL = "normal", ELEMENTAL = "elemental", BURST = "burst", PLAY_CARD = "playCard", PASSIVE = "passive",
    USE_SKILL = "useSkill", SWITCH_ACTIVE = "switchActive", ELEMENTAL_TUNING = "elementalTuning",
    DECLARE_END = "declareEnd",
    INIT_HANDS = "initHands", INIT_ACTIVES = "initActives", ROLL = "roll", END_PHASE = "end", GAME_END = "gameEnd",
    MY = "my", OPP = "opp", ALL = "all", INCREASE = "increase", DECREASE = "decrease",
    COMMON = "common", REVIVE = "revive", IMMUNE_DEFEATED = "immuneDefeated", INCREASE_MAX_HEALTH = "increaseMaxHealth",
    OTHER = "other", DISCARDED = "discarded", OVERFLOW = "overflow", EVENT_CARD_PLAYED = "eventCardPlayed",
    EVENT_CARD_DRAWN = "eventCardDrawn", TARGET_OF_SUPPORT_PLAYED = "targetOfSupportPlayed",
    DRAW = "draw", SWITCH = "switch", CREATE = "create", STEAL = "steal",
    FIRST = "first", RANDOM = "random", SKIP_IF_REQUIRED = "skipIfRequired", DIFF = "diff",
    RANDOM_ELEMENT = "randomElement",

    TYPE = "type", WHO = "who", CHARACTER_ID = "characterId", KIND = "kind", HEAL = "heal", FILTER = "filter",
    REASON = "reason", DIRECT = "direct", OVERRIDE_VARIABLES = "overrideVariables",
    MODIFY_OVERRIDDEN_VARIABLES_ONLY = "modifyOverriddenVariablesOnly", WITH_TAG = "withTag",
    WITH_DEFINITION = "withDefinition", WITH_ATTACHMENT = "withAttachment", RANDOM_INCLUDE_OMNI = "randomIncludeOmni",
    RANDOM_ALLOW_DUPLICATE = "randomAllowDuplicate", AS_PREPARED = "asPrepared", VARIABLES = "variables", ID = "id",
    DEFINITION = "definition", INITIAL_VALUE = "initialValue", STATE = "state", VAR_NAME = "varName", VALUE = "value",
    FLAG_NAME = "flagName", PRECALCULATE = "precalculate",
}

/// The symbols from `first` to `last`, as they are declared above.
pub fn span(first: Symbol, last: Symbol) -> impl Iterator<Item = Symbol> + Clone {
    (first.0..=last.0).map(Symbol)
}

/// The text of a symbol that is declared above.
pub fn text(symbol: Symbol) -> &'static str {
    NAMES[(symbol.0 - CRYO.0) as usize]
}
