-- The content that the rules came with, as objects that packages can use like their own.

local native, shared = ...

local call_back = native.call_skill_callback

local function package_named(name, kind)
  local pack = Fk.packages[name] or Package:new(name, kind)
  pack:install(Fk)
  return pack
end

-- Packages borrow these methods for skills of their own, so each names its skill, and ignores `self`.
local methods = {}

function methods.Passive(name)
  local function part(which)
    return function(_, ...) return native.run_listener_part(name, which, ...) end
  end
  return { triggerable = part("condition"), cost = part("cost"), use = part("effect") }
end

local function pick_methods(name, callbacks)
  local function with(callback, default)
    return callbacks[callback] and function(_, ...) return call_back(name, callback, ...) end or default
  end
  local function in_room(callback)
    return callbacks[callback] and function(_, _, ...) return call_back(name, callback, ...) end or nil
  end
  return {
    canUse = with("CanUse"), enabledAtPlay = with("CanUse"), enabledAtResponse = with("CanAnswer"),
    cardFilter = with("CardFilter"), feasible = with("Feasible"), expand_pile = with("ExtraCards"),
    targetFilter = with("TargetFilter", callbacks.MaxTargets and Util.TrueFunc),
    min_card_num = with("MinCards"), max_card_num = with("MaxCards", not callbacks.CardFilter and 0 or nil),
    min_target_num = with("MinTargets"), max_target_num = with("MaxTargets"),
    viewAs = with("ViewAs"), beforeUse = with("BeforeUse"), afterUse = with("AfterUse"),
    onUse = in_room("OnUse"), onAction = in_room("OnAction"), aboutToEffect = in_room("AboutToEffect"),
    onEffect = in_room("OnEffect"), onNullified = in_room("OnNullified"),
  }
end

methods.Active, methods.ViewAs = pick_methods, pick_methods

function methods.Card(name, callbacks)
  local own = pick_methods(name, callbacks)
  function own.canUse(_, ...) return native.card_skill_allows(name, ...) end
  function own.modTargetFilter(_, ...) return native.card_skill_suits(name, ...) end
  function own.targetFilter(_, player, to, picked, _, card, terms)
    return native.card_skill_takes(name, player, to, picked, card or Fk:cloneCard((name:gsub("_skill$", ""))), terms)
  end
  return own
end

local classes = { Active = ActiveSkill, ViewAs = ViewAsSkill, Card = CardSkill }

local function new_skill(entry)
  local kind = classes[entry.sort] or entry.is_trigger and TriggerSkill or StatusSkill
  local skill = kind:new(entry.key, entry.is_compulsory and Skill.Compulsory or Skill.NotFrequent)
  skill.is_embedded, skill.global, skill.anim_type = true, entry.is_global, entry.animation
  skill.lordSkill, skill.attached_equip, skill.attachedKingdom = entry.is_lords, entry.equipment, entry.kingdoms
  if classes[entry.sort] then
    skill.max_use_time, skill.distance_limit, skill.pattern = entry.limits, entry.distance_limit, entry.pattern
  end
  local own = kind ~= StatusSkill and (methods[entry.sort] or methods.Passive)(entry.key, entry.callbacks) or {}
  for method, run in pairs(own) do skill[method] = run end
  if entry.sort == "Card" and not entry.callbacks.MinTargets then skill.min_target_num = 0 end
  shared.imply_skeleton(skill)
  return skill
end

local embedded, names = native.embedded, {}

for _, entry in ipairs(embedded.skills) do
  Fk:addSkill(new_skill(entry))
  Fk.skill_skels[entry.key], names[entry.key] = Fk.skills[entry.key].skeleton, entry.name
end
for _, entry in ipairs(embedded.skills) do
  local skill = Fk.skills[entry.key]
  for _, related in ipairs(entry.related) do skill:addRelatedSkill(Fk.skills[related]) end
  if entry.parent then skill.skeleton, skill.main_skill = Fk.skills[entry.parent].skeleton, Fk.skills[entry.parent] end
end

for _, name in ipairs { "default_card_skill", "default_equip_skill" } do
  if not Fk.skills[name] then
    local spec = { mod_target_filter = Util.TrueFunc, can_use = Util.CanUseToSelf }
    Fk:addSkill(fk.CreateSkill { name = name }:addEffect("cardskill", spec):createSkill())
  end
end

for _, entry in ipairs(embedded.kinds) do
  local card = shared.new_card(shared.card_class(entry), entry)
  card.is_embedded, names[card.name] = true, entry.shown
  shared.add_kind(card)
end

for _, printing in ipairs(embedded.deck) do
  local kind, pack = Fk.all_card_types[printing.name], package_named(printing.set, Package.CardPack)
  kind.package = kind.package or pack
  pack:addCard(shared.clone_prototype(kind, printing.suit, printing.number))
  pack.cards[#pack.cards].is_derived = printing.is_derived or nil
end

for _, entry in ipairs(embedded.generals) do
  local pack = package_named(entry.package)
  local general = General:new(pack, entry.key, entry.kingdoms[1] or "unknown", entry.hp, entry.max_hp, entry.gender)
  general.is_embedded, general.subkingdom, general.shield = true, entry.kingdoms[2], entry.shield
  general.hidden, names[entry.key] = entry.is_hidden, entry.name
  general:addSkills(entry.skills)
  Fk:addGeneral(general)
end

Fk:loadTranslationTable(names, "en_US")
