-- The names that packages give the engine's numbered terms, and the classes that hold them.

local function count_off(holder, first, names)
  for name in names:gmatch("%S+") do
    holder[name] = first
    -- A class finds its own entries through a function, and these are read all the time.
    rawset(holder, name, first)
    first = first + 1
  end
end

fk = fk or {}
Card, Player, Room = class("Card"), class("Player"), class("Room")
ServerPlayer, AbstractRoom = Player, Room

count_off(fk, 1, [[ReasonJustMove ReasonDraw ReasonDiscard ReasonGive ReasonPut ReasonPutIntoDiscardPile ReasonPrey
  ReasonExchange ReasonUse ReasonResponse ReasonJudge ReasonRecast ReasonPindian]])
count_off(fk, 1, "NormalDamage ThunderDamage FireDamage IceDamage")
count_off(fk, 0, "SwitchYang SwitchYin")
-- Older packages spell it so.
fk.ReasonResonpse = fk.ReasonResponse

count_off(Card, 1, "Spade Club Heart Diamond NoSuit")
count_off(Card, 1, "Black Red NoColor")
count_off(Card, 1, "TypeBasic TypeTrick TypeEquip")
count_off(Card, 1, [[SubtypeNone SubtypeDelayedTrick SubtypeWeapon SubtypeArmor SubtypeDefensiveRide
  SubtypeOffensiveRide SubtypeTreasure]])
count_off(Card, 0, "Unknown PlayerHand PlayerEquip PlayerJudge PlayerSpecial Processing DrawPile DiscardPile Void")

-- `Judge` is both a phase and an area, with one number.
count_off(Player, 1, "RoundStart Start Judge Draw Play Discard Finish NotActive PhaseNone")
count_off(Player, 1, "Hand Equip Judge Special")
count_off(Player, 1, "HistoryPhase HistoryTurn HistoryRound HistoryGame")
for area in ("Weapon Armor DefensiveRide OffensiveRide Treasure Hand Judge"):gmatch("%S+") do
  Player[area .. "Slot"] = area .. "Slot"
end

MarkEnum = {
  AddMaxCardsInTurn = "AddMaxCards-turn",
  MinusMaxCardsInTurn = "MinusMaxCards-turn",
  MarkArmorNullified = "mark__armor_nullified",
  MarkArmorInvalidFrom = "mark__armor_invalid_from",
  MarkArmorInvalidTo = "mark__armor_invalid_to",
  DestructIntoDiscard = "__destr_discard",
  DestructOutMyEquip = "__destr_my_equip",
  DestructOutEquip = "__destr_equip",
  MaxShieldChanged = "__max_shield_changed",
  StraightToWake = "_straight_to_wake",
  SwithSkillPreName = "__switcher_",
  QuestSkillPreName = "__questPre_",
  TempMarkSuffix = { "-phase", "-turn", "-round", "-noclear" },
  CardTempMarkSuffix = { "-phase", "-turn", "-round", "-inhand", "-inarea", "-public" },
}
for name in ([[AddMaxCards MinusMaxCards BypassTimesLimit BypassTimesLimitTo BypassDistancesLimit
  BypassDistancesLimitTo SlashResidue UncompulsoryInvalidity InvalidSkills PlayerRemoved RevealProhibited
  SortProhibited]]):gmatch("%S+") do
  MarkEnum[name] = name
end
for _, name in ipairs { "MarkArmorNullified", "MarkArmorInvalidFrom", "MarkArmorInvalidTo" } do
  fk[name] = MarkEnum[name]
end
