//! The parts of the API that change nothing, ask nothing and draw no random number.

/// Methods that are false unless the player owns the skill that is their first argument.
pub(super) fn tests_ownership(method: &str) -> bool {
    matches!(method, "hasSkill" | "hasShownSkill")
}

#[rustfmt::skip]
pub(super) fn is_method(name: &str) -> bool {
    tests_ownership(name) || matches!(name,
        // Players
        "getMark" | "getTableMark" | "hasMark" | "getPile" | "getCardIds" | "getHandcardNum" | "getLostHp"
        | "getEquipment" | "getEquipments" | "getSwitchSkillState" | "getQuestSkillState" | "hasDelayedTrick"
        | "isAlive" | "isWounded" | "isKongcheng" | "isNude" | "isAllNude" | "isMale" | "isFemale" | "isRemoved"
        | "usedSkillTimes" | "usedEffectTimes" | "usedCardTimes"
        // The room and its events
        | "currentRoom" | "getPlayerById" | "getCardArea" | "getCardOwner" | "getTag" | "getBanner"
        | "getCurrentEvent" | "findParent" | "damageByCardEffect" | "isInstanceOf"
        // Cards, skills and strings
        | "isVirtual" | "isCommonTrick" | "getEffectiveId" | "getSuitString" | "getColorString" | "getTypeString"
        | "getSkeleton" | "startsWith" | "endsWith"
    )
}

pub(super) fn is_global_function(name: &str) -> bool {
    matches!(name, "type" | "tonumber" | "ipairs" | "pairs")
}

pub(super) fn is_library_function(library: &str, name: &str) -> bool {
    matches!((library, name), ("table", "contains" | "indexOf") | ("math", "min" | "max" | "abs" | "floor" | "ceil"))
}
