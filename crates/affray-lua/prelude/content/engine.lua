-- `Fk`: everything that has been loaded, by name. What is added under a name that is taken replaces what had it.

local native, shared = ...

Engine = class("Engine")
Config = Config or { language = "zh_CN" }

Fk = Engine:new()
for registry in ([[packages package_names extensions extension_names skills skill_skels skill_keys related_skills
  generals same_generals lords kingdoms all_card_types all_card_names cards game_modes main_mode_list
  game_mode_disabled]]):gmatch("%S+") do
  Fk[registry] = {}
end
Fk.translations = { zh_CN = {} }
Fk.kingdom_map = { god = { "wei", "shu", "wu", "qun" } }
Fk.damage_nature = {
  { "normal_damage", false }, { "thunder_damage", true }, { "fire_damage", true },
}

--- Names in the order of their first registration, which is the order that the rules get.
shared.skill_names, shared.general_names, shared.after_load = {}, {}, {}

for method, registry in pairs {
  addPoxiMethod = "poxi_methods", addQmlMark = "qml_marks", addMiniGame = "mini_games", addCardTip = "card_tips",
  addTargetTip = "target_tips", addChooseGeneralRule = "choose_general_rule", addPersonalMark = "personal_marks",
  addUIPackage = "ui_packages", addGameMode = "game_modes",
} do
  Fk[registry] = {}
  Engine[method] = function(self, entry)
    if type(entry) ~= "table" or type(entry.name) ~= "string" then error(method .. " needs a `name`", 2) end
    self[registry][entry.name] = entry
  end
end

function Engine:addWhiteListPack() end
function Engine:addPostLoadFunc(action) table.insert(shared.after_load, action) end
function Engine:addSkillType(key, make, rank) self.skill_keys[key] = { make, rank or 1 } end
function Engine:loadPackage(pack) pack:install(self) end

function Engine:addSkill(skill)
  if type(skill) ~= "table" or not skill.class or not skill:isInstanceOf(Skill) then error("this is no skill", 2) end
  if native.is_playing() then error(("the skill `%s` must be added while loading"):format(skill.name), 2) end
  if not self.skills[skill.name] then table.insert(shared.skill_names, skill.name) end
  self.skills[skill.name] = skill
  self:addSkills(skill.related_skills)
end

function Engine:addGeneral(general)
  if not self.generals[general.name] then table.insert(shared.general_names, general.name) end
  self.generals[general.name] = general
  if general.kingdom ~= "unknown" then table.insertIfNeed(self.kingdoms, general.kingdom) end
  self.same_generals[general.trueName] =
    table.connectIfNeed(self.same_generals[general.trueName] or {}, { general.name })
end

for _, method in ipairs { "addSkill", "addGeneral", "addGameMode" } do
  Engine[method .. "s"] = function(self, items)
    for _, item in ipairs(items) do self[method](self, item) end
  end
end

function Engine:loadTranslationTable(texts, language)
  -- A translation changes no rule, so one that is added in play is not worth a place in the game's state.
  if native.is_playing() then return end
  local known = self.translations[language or "zh_CN"] or {}
  self.translations[language or "zh_CN"] = known
  for key, text in pairs(texts) do known[key] = text end
end

function Engine:translate(key, language)
  return (self.translations[language or Config.language] or self.translations.zh_CN)[key] or key
end

function Engine:getDescription(name, language) return self:translate(":" .. name, language) end
function Engine:getSkillName(name, language) return self:translate(name, language) end

--- The name to show for the first of these keys that has one.
function shared.display_name(key, fallback)
  local english, chinese = Fk.translations.en_US or {}, Fk.translations.zh_CN
  local name = english[key] or english[fallback or key] or chinese[key] or chinese[fallback or key]
  return type(name) == "string" and name ~= "" and name or key
end

--- The text that describes a skill or a card, if a package gives one.
function shared.display_text(key)
  local text = shared.display_name(":" .. key)
  return text ~= ":" .. key and text or nil
end

function Engine:addDamageNature(nature, name, can_chain) self.damage_nature[nature] = { name, can_chain ~= false } end
function Engine:getDamageNatures() return table.simpleClone(self.damage_nature) end
function Engine:getDamageNature(nature) return self.damage_nature[nature] end
function Engine:getDamageNatureName(nature) return (self.damage_nature[nature] or { "" })[1] end
function Engine:canChain(nature) return (self.damage_nature[nature] or {})[2] end

function Engine:appendKingdomMap(kingdom, choices)
  self.kingdom_map[kingdom] = table.connectIfNeed(self.kingdom_map[kingdom] or {}, choices)
end

function Engine:getKingdomMap(kingdom)
  return table.filter(self.kingdom_map[kingdom] or {}, function(choice)
    return table.contains(self.kingdoms, choice)
  end)
end

function Engine:getKingdomsNeedToChoose(name)
  local general = self.generals[name]
  local own = general.subkingdom and { general.kingdom, general.subkingdom } or {}
  return table.connectIfNeed(own, self:getKingdomMap(general.kingdom))
end

function Engine:canUseGeneral(name)
  local general = self.generals[name]
  return general ~= nil and not (general.hidden or general.total_hidden)
end

function Engine:getSameGenerals(name)
  local namesakes = self.generals[name] and self.same_generals[self.generals[name].trueName] or {}
  return table.filter(namesakes, function(other) return other ~= name and self:canUseGeneral(other) end)
end

function Engine:getAllGenerals(except)
  local all = table.map(shared.general_names, function(name) return self.generals[name] end)
  return table.filter(all, function(one)
    return self:canUseGeneral(one.name) and not table.contains(except or {}, one)
  end)
end

--- Gives none unless there are enough. `refuses` says which to leave out.
function Engine:getGeneralsRandomly(count, pool, except, refuses, with_namesakes)
  local taken = {}
  local open = table.filter(pool or self:getAllGenerals(), function(general)
    local is_left_out = table.contains(except or {}, general.name) or refuses and refuses(general)
    if is_left_out or not self:canUseGeneral(general.name) or taken[general.trueName] then return false end
    taken[general.trueName] = not with_namesakes
    return true
  end)
  return #open >= count and table.random(open, count) or {}
end

function Engine:getAllCardIds(except)
  local ids = {}
  for id = 1, #self.cards do
    if not (except and table.contains(except, id)) then ids[#ids + 1] = id end
  end
  return ids
end

--- `families` has `b` for basic cards, `t` for tricks, `d` for delayed tricks and `e` for equipment.
function Engine:getAllCardNames(families, as_true_names, with_derived)
  local names = {}
  for _, family in ipairs { "b", "t", "d", "e" } do
    for _, kind in ipairs(families:find(family) and shared.printed_kinds[family] or {}) do
      if with_derived or not kind.is_derived then
        table.insertIfNeed(names, as_true_names and kind.trueName or kind.name)
      end
    end
  end
  return names
end
