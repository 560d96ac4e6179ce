-- Packages, generals and game modes.

local native, shared = ...

Package = class("Package")
Package.GeneralPack, Package.CardPack, Package.SpecialPack, Package.UIPack, Package.SkinPack = 1, 2, 3, 4, 5

function Package:initialize(name, kind)
  if type(name) ~= "string" then error("a package needs a name", 3) end
  self.name, self.extensionName, self.type = name, name, kind or Package.GeneralPack
  for list in ("generals related_skills cards game_modes skill_skels card_skels card_specs"):gmatch("%S+") do
    self[list] = {}
  end
end

local function is_table(value) return type(value) == "table" end

function Package:addGeneral(general) table.insertIfNeed(self.generals, general) end
function Package:addGameMode(mode) table.insert(self.game_modes, mode) end
function Package:addSkinPackage() end
function Package:addCardSpec(...) table.insert(self.card_specs, { ... }) end
function Package:loadSkillSkels(skeletons) table.insertTable(self.skill_skels, table.filter(skeletons, is_table)) end
function Package:loadCardSkels(skeletons) table.insertTable(self.card_skels, table.filter(skeletons, is_table)) end

function Package:addCard(card)
  card.package = self
  table.insert(self.cards, card)
end

function Package:addCards(cards)
  for _, card in ipairs(cards) do self:addCard(card) end
end

function Package:loadSkillSkelsByPath(path)
  local folder = path:gsub("^%./", ""):gsub("/$", "")
  for _, file in ipairs(FileIO.ls(folder)) do
    local stem = file:match("^(.*)%.lua$")
    if stem and stem ~= "init" then self:loadSkillSkels { (require(folder:gsub("/", ".") .. "." .. stem)) } end
  end
end

function Package:getSkills()
  local skills = table.simpleClone(self.related_skills)
  for _, general in ipairs(self.generals) do table.insertTable(skills, general.skills) end
  return skills
end

--- Gives the kinds of a package's ready-made cards. A loaded one replaces an embedded one, and otherwise the first stays.
local function add_kinds_of_cards(pack)
  for _, card in ipairs(pack.cards) do
    local known = Fk.all_card_types[card.name]
    if known == nil or known.is_embedded and not card.is_embedded then shared.add_kind(card) end
  end
end

function Package:install(engine)
  if engine.packages[self.name] == self then return end
  if not engine.packages[self.name] then table.insert(engine.package_names, self.name) end
  engine.packages[self.name] = self
  for _, skeleton in ipairs(self.skill_skels) do
    local skill = skeleton:createSkill()
    table.insertTable(self.related_skills, { skill, table.unpack(skeleton:createAuxSkills()) })
    for _, effect in ipairs(skill.related_skills) do effect.package = self end
    engine.skill_skels[skeleton.name] = skeleton
  end
  for _, skill in ipairs(self.related_skills) do skill.package = self end
  engine:addSkills(self:getSkills())
  engine:addGenerals(self.generals)
  engine:addGameModes(self.game_modes)
  add_kinds_of_cards(self)
end

General = class("General")
General.Male, General.Female, General.Bigender, General.Agender = 1, 2, 3, 4

function General:initialize(pack, name, kingdom, hp, max_hp, gender)
  if type(name) ~= "string" or type(kingdom) ~= "string" or type(hp) ~= "number" then
    error("a general needs a package, a name, a kingdom and hit points", 3)
  end
  self.package, self.name, self.trueName, self.prefix = pack, name, shared.true_name(name), name:match("^(.-)__")
  self.kingdom, self.hp, self.maxHp, self.gender = kingdom, hp, max_hp or hp, gender or General.Male
  self.shield, self.mainMaxHpAdjustedValue, self.deputyMaxHpAdjustedValue = 0, 0, 0
  for list in ("skills other_skills related_skills related_other_skills all_skills companions"):gmatch("%S+") do
    self[list] = {}
  end
  pack:addGeneral(self)
end

function General:__tostring() return ("<General %s>"):format(self.name) end

-- A skill is given as an object or by name, and is either the general's own or one that it may come by.
for method, lists in pairs {
  addSkill = { "skills", "other_skills", false }, addRelatedSkill = { "related_skills", "related_other_skills", true },
} do
  General[method] = function(self, skill)
    local is_named, is_related = type(skill) == "string", lists[3]
    if not is_named and not is_table(skill) then error(("this is no skill for `%s`"):format(self.name), 2) end
    table.insert(self[lists[is_named and 2 or 1]], skill)
    table.insert(self.all_skills, { is_named and skill or skill.name, is_related })
    if is_named then return end
    skill.package = self.package
    if is_related then Fk:addSkill(skill) end
  end
  General[method .. "s"] = function(self, skills)
    for _, skill in ipairs(skills) do self[method](self, skill) end
  end
end

--- Skills of packages that are not loaded are left out.
function General:getSkillNameList(with_lords, with_related)
  local names = {}
  for _, entry in ipairs(self.all_skills) do
    local skill = Fk.skills[entry[1]]
    if skill and (with_related or not entry[2]) and (with_lords or not skill:hasTag(Skill.Lord)) then
      table.insertIfNeed(names, skill.name)
    end
  end
  return names
end

function General:addCompanions(names) table.insertTable(self.companions, is_table(names) and names or { names }) end
function General:isMale() return self.gender == General.Male or self.gender == General.Bigender end
function General:isFemale() return self.gender == General.Female or self.gender == General.Bigender end
function General:hasKingdom(kingdom) return kingdom == self.kingdom or kingdom == self.subkingdom end
function General:addAttachedPersonalMark(mark) self.attached_personal_mark = mark end

function General:isCompanionWith(other)
  return table.contains(self.companions, other.name) or table.contains(other.companions, self.name)
end

-- Modes are accepted so that their packages load. The one that is played is always the rules' own.
GameMode = class("GameMode")

function GameMode:initialize(name, fewest, most) self.name, self.minPlayer, self.maxPlayer = name, fewest, most end

function GameMode:getAdjustedProperty(player)
  local has_bonus = player.role == "lord" and #player.room.players >= 5
  return has_bonus and { hp = player.hp + 1, maxHp = player.maxHp + 1 } or {}
end

function fk.CreateGameMode(spec)
  local mode = GameMode:new(spec.name, spec.minPlayer, spec.maxPlayer)
  mode.main_mode, mode.whitelist, mode.blacklist = spec.main_mode or spec.name, spec.whitelist, spec.blacklist
  Fk.main_mode_list[mode.main_mode] = table.connectIfNeed(Fk.main_mode_list[mode.main_mode] or {}, { mode.name })
  return mode
end

Fk:addGameMode(fk.CreateGameMode { name = "aaa_role_mode", main_mode = "role_mode", minPlayer = 2, maxPlayer = 8 })
