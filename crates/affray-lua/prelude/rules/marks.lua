-- Marks, tags and banners, and counts of use.

local native, shared = ...

local set_mark, add_mark, table_mark = native.set_mark, native.add_mark, native.table_mark
local skill_count = native.skill_count

Player.getMark, Player.getTableMark, Player.setMark, Player.addMark = native.mark, table_mark, set_mark, add_mark

for _, holder in ipairs { Player, Card } do
  function holder:removeMark(name, count) add_mark(self, name, -(count or 1)) end

  function holder:getMarkNames()
    local names = {}
    for name in pairs(self.mark) do names[#names + 1] = name end
    return names
  end

  --- Finds a mark under its own name or with one of the suffixes, and gives its value and its whole name.
  function holder:hasMark(stem, suffixes)
    for name, value in pairs(self.mark) do
      local has_suffix = name:startsWith(stem .. "-")
        and (not suffixes or table.find(suffixes, function(suffix) return name:find(suffix, #stem, true) end))
      if name == stem or has_suffix then return { value, name } end
    end
  end
end

function Room:setPlayerMark(holder, name, value) set_mark(holder, name, value) end
function Room:addPlayerMark(holder, name, count) add_mark(holder, name, count) end
function Room:removePlayerMark(holder, name, count) add_mark(holder, name, -(count or 1)) end
Room.setCardMark, Room.addCardMark, Room.removeCardMark = Room.setPlayerMark, Room.addPlayerMark, Room.removePlayerMark

--- Makes a method that edits a list mark. `edit` says whether it changed the list.
local function list_editor(edit)
  return function(_, holder, name, item)
    local list = table_mark(holder, name)
    local is_changed = edit(list, item)
    if is_changed then set_mark(holder, name, next(list) and list or 0) end
    return is_changed
  end
end

Room.addTableMarkIfNeed, Room.removeTableMark = list_editor(table.insertIfNeed), list_editor(table.removeOne)
Room.addTableMark = list_editor(function(list, item)
  list[#list + 1] = item
  return true
end)

function Room:clearHandMark(player, name)
  for _, id in ipairs(player:getCardIds("h")) do set_mark(Fk:getCardById(id), name, 0) end
end

function Player:throwAllMarks()
  for _, name in ipairs(self:getMarkNames()) do
    if not name:find("-noclear", 1, true) then set_mark(self, name, 0) end
  end
end

Room.getTag, Room.setTag, Room.getBanner, Room.setBanner = native.tag, native.set_tag, native.banner, native.set_banner
function Room:removeTag(name) self:setTag(name, nil) end

--- The mark lists, for each skill that is void, what voids it.
local function validity_editor(edit)
  return function(_, player, skill_name, suffix, source)
    local name = MarkEnum.InvalidSkills .. (suffix or "")
    local voided = table_mark(player, name)
    local sources = table.simpleClone(voided[skill_name] or {})
    edit(sources, source or skill_name)
    voided[skill_name] = sources[1] and sources or nil
    set_mark(player, name, next(voided) and voided or 0)
  end
end

Room.invalidateSkill, Room.validateSkill = validity_editor(table.insert), validity_editor(table.removeOne)

function Player:getSwitchSkillState(skill_name, after_use, as_word)
  local is_yang = (self:getMark(MarkEnum.SwithSkillPreName .. skill_name) < 1) == not after_use
  if as_word then return is_yang and "yang" or "yin" end
  return is_yang and fk.SwitchYang or fk.SwitchYin
end

function Player:getQuestSkillState(skill_name) return self.mark[MarkEnum.QuestSkillPreName .. skill_name] end

function Room:updateQuestSkillState(player, skill_name, has_failed)
  set_mark(player, MarkEnum.QuestSkillPreName .. skill_name, has_failed and "failed" or "succeed")
end

function Player:canSortHandcards() return not self:hasMark(MarkEnum.SortProhibited) end
function Room:banSortingHandcards(player, suffix) set_mark(player, MarkEnum.SortProhibited .. (suffix or ""), 1) end
function Room:unbanSortingHandcards(player, suffix) set_mark(player, MarkEnum.SortProhibited .. (suffix or ""), 0) end

local function branch_name(skill_name, branch) return skill_name .. "/" .. branch end

--- A skill's own name counts all of its effects, so the main one is counted under another.
local function effect_name(name)
  local skill = Fk.skills[name]
  local is_main = skill and not skill.is_legacy and not skill.is_embedded and skill.skeleton.name == name
  return is_main and "#" .. name .. "_main_skill" or name
end

function Player:usedSkillTimes(name, scope, branch)
  return skill_count(self, branch and branch_name(name, branch) or name, scope)
end

function Player:usedEffectTimes(name, scope) return skill_count(self, effect_name(name), scope) end
Player.usedCardTimes = native.card_count

function Player:addCardUseHistory(name, count) native.add_count(self, true, name, count) end
function Player:addSkillUseHistory(name, count) native.add_count(self, false, name, count) end
function Player:addSkillBranchUseHistory(name, branch, count) self:addSkillUseHistory(branch_name(name, branch), count) end

--- With no name it forgets every count, and with no scope it applies to all four.
local function set_history(player, of_cards, name, count, scope)
  for each = scope or Player.HistoryPhase, scope or Player.HistoryGame do
    if (name or "") == "" then
      native.clear_counts(player, of_cards, each)
    else
      native.set_count(player, of_cards, name, count, each)
    end
  end
end

function Player:setCardUseHistory(...) set_history(self, true, ...) end

function Player:setSkillUseHistory(name, ...)
  set_history(self, false, name, ...)
  set_history(self, false, name and effect_name(name), ...)
end

function Player:setSkillBranchUseHistory(name, branch, ...) set_history(self, false, branch_name(name, branch), ...) end

function Player:clearSkillHistory(name, scope)
  self:setSkillUseHistory(name, 0, scope)
  for _, effect in ipairs(Fk.skills[name] and Fk.skills[name].related_skills or {}) do
    self:setSkillUseHistory(effect.name, 0, scope)
  end
end
