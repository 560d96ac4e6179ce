-- Passive skills, which answer the rules' modifiers. One table gives their classes, their specs and their listeners.

local native, shared = ...

StatusSkill = shared.skill_class("StatusSkill", Skill)

function StatusSkill:initialize(name, frequency)
  Skill.initialize(self, name, frequency or Skill.Compulsory)
  self.global = false
end

-- A row is a spec's key, the method that it sets, the modifier that calls that, and what the default answers.
-- With `pair`, either of the first two arguments may be the owner. A row without a modifier only concerns a client;
-- one with `unsupported` is an error as soon as its modifier is consulted.
shared.modifier_kinds = {
  { "distance", "DistanceSkill",
    { "correct_func", "getCorrect", "Distance", 0, pair = true },
    { "fixed_func", "getFixed", "FixedDistance", pair = true } },
  { "prohibit", "ProhibitSkill",
    { "is_prohibited", "isProhibited", "ProhibitTarget", false, pair = true },
    { "prohibit_use", "prohibitUse", "ProhibitUse", false },
    { "prohibit_response", "prohibitResponse", "ProhibitResponse", false },
    { "prohibit_discard", "prohibitDiscard", "ProhibitDiscard", false },
    { "prohibit_pindian", "prohibitPindian", "ProhibitPindian", false, pair = true } },
  { "atkrange", "AttackRangeSkill",
    { "correct_func", "getCorrect", "AttackRange", 0 },
    { "fixed_func", "getFixed", "FixedAttackRange" },
    { "virtual_weapon_func", "getVirtualWeaponAttackRange", "FixedAttackRange" },
    { "final_func", "getFinal", "FinalAttackRange" },
    { "within_func", "withinAttackRange", "WithinRange", false, pair = true },
    { "without_func", "withoutAttackRange", "OutOfRange", false, pair = true } },
  { "maxcards", "MaxCardsSkill",
    { "correct_func", "getCorrect", "HandLimit", 0 },
    { "fixed_func", "getFixed", "FixedHandLimit" },
    { "exclude_from", "excludeFrom", "BeyondHandLimit", false } },
  { "targetmod", "TargetModSkill",
    { "residue_func", "getResidueNum", "ExtraUses", 0 },
    { "fix_times_func", "getFixedNum", "FixedUses" },
    { "bypass_times", "bypassTimesCheck", "UnlimitedUses", false },
    { "distance_limit_func", "getDistanceLimit", "ExtraReach", 0 },
    { "bypass_distances", "bypassDistancesCheck", "UnlimitedReach", false },
    { "extra_target_func", "getExtraTargetNum", "ExtraTargets", 0 },
    { "fix_target_func", "getFixedTargets", "ProhibitUse", unsupported = true },
    { "remove_func", "isRemoved", "Distance", false, unsupported = true },
    { "card_tip_func", "getCardTip" },
    { "target_tip_func", "getTargetTip" } },
  { "filter", "FilterSkill",
    -- The first two answer one modifier together.
    { "card_filter", "cardFilter", nil, false },
    { "view_as", "viewAs" },
    { "handly_cards", "handlyCardsFilter", "AsIfInHand" },
    { "card_skill_filter", "cardSkillFilter", "ProhibitUse", unsupported = true },
    { "skill_filter", "skillFilter", "Invalidity", unsupported = true },
    { "equip_skill_filter", "equipSkillFilter" },
    { "card_pic_filter", "cardPicFilter" } },
  { "invalidity", "InvaliditySkill",
    { "invalidity_func", "getInvalidity", "Invalidity", false },
    { "invalidity_attackrange", "getInvalidityAttackRange", "VoidsWeaponRange", false } },
  { "visibility", "VisibilitySkill",
    { "card_visible", "cardVisible", "CardVisible" },
    { "role_visible", "roleVisible", "RoleVisible", pair = true },
    { "move_visible", "moveVisible" } },
}

for _, kind in ipairs(shared.modifier_kinds) do
  kind.key, kind.class = kind[1], shared.skill_class(kind[2], StatusSkill)
  kind.rows = { table.unpack(kind, 3) }
  _G[kind[2]] = kind.class
  for _, row in ipairs(kind.rows) do
    local default = row[4]
    kind.class[row[2]] = function() return default end
    if row[3] then native.timing(row[3]) end
  end
end
