-- `TargetGroup` and `AimGroup`, through which legacy skills read and change a card's targets.

local native, shared = ...
local legacy, read = shared.legacy, native.read
local ids_of, player_of = legacy.ids_of, legacy.player_of

TargetGroup = {}

function TargetGroup:getRealTargets(groups)
  if not groups then return {} end
  local use = groups.viewed
  if native.class_of(use) == "Use" then return ids_of(read(use, "tos")) end
  return table.map(groups, function(group) return group[1] end)
end

function TargetGroup:includeRealTargets(groups, id) return table.contains(self:getRealTargets(groups), id) end

function TargetGroup:removeTarget(groups, id)
  local index = table.indexOf(self:getRealTargets(groups), id)
  if index > 0 then table.remove(groups, index) end
end

--- Adds one target: an id, or a list of an id and those that go with it.
function TargetGroup:pushTargets(groups, target)
  if groups and target then groups[#groups + 1] = type(target) == "table" and target or { target } end
end

AimGroup = { Undone = 1, Done = 2, Cancelled = 3 }

function AimGroup:initAimGroup(ids) return { ids, {}, {} } end
function AimGroup:getUndoneOrDoneTargets(group, is_done) return group[is_done and self.Done or self.Undone] end
function AimGroup:getCancelledTargets(group) return group[self.Cancelled] end

function AimGroup:getAllTargets(group)
  local lists = group.viewed
  if native.class_of(lists) == "List" then return ids_of(table.connect(lists[self.Undone], lists[self.Done])) end
  return table.connect(group[self.Undone], group[self.Done])
end

function AimGroup:setTargetDone(group, id)
  if table.removeOne(group[self.Undone], id) then table.insert(group[self.Done], id) end
end

function AimGroup:addTargets(room, aim, target)
  local group = type(target) == "table" and target or { target }
  local waiting = aim.tos[self.Undone]
  table.insert(waiting, group[1])
  room:sortPlayersByAction(waiting)
  TargetGroup:pushTargets(aim.targetGroup, group)
end

function AimGroup:cancelTarget(aim, id) aim:cancelTarget(player_of(id)) end

function AimGroup:removeDeadTargets(_, aim)
  for _, id in ipairs(self:getAllTargets(aim.tos)) do
    if player_of(id).dead then self:cancelTarget(aim, id) end
  end
end

function AimGroup:isOnlyTarget(target, aim)
  local targets = aim.tos and self:getAllTargets(aim.tos) or {}
  return table.contains(targets, target.id)
    and table.every(targets, function(id) return id == target.id or player_of(id).dead end)
end
