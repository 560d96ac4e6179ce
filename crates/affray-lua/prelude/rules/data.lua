-- The classes of what timings and events are about, and their methods. Those of a card's use are in targets.lua.

local native, shared = ...

local read = native.read

TriggerData = class("TriggerData")

function TriggerData:initialize(spec)
  for key, value in pairs(spec or {}) do self[key] = value end
end

for record, names in pairs {
  Damage = "Damage", HpChange = "HpChanged HpLost Recover MaxHpChanged", Dying = "Dying Death", Judge = "Judge",
  Draw = "Draw DrawInitial", Move = "MoveCards", Round = "Round", Turn = "Turn", Stage = "Phase DrawNCards",
  Use = "UseCard RespondCard", Aim = "Aim", Effect = "CardEffect", SkillUse = "SkillUse",
  SkillEffect = "SkillEffect SkillModify", Change = "SimpleChange",
  [false] = "Pindian SinglePindian PropertyChange Revive ShieldChanged",
} do
  local classes = {}
  for name in names:gmatch("%S+") do
    _G[name .. "Data"] = TriggerData:subclass(name .. "Data")
    classes[#classes + 1] = _G[name .. "Data"]
  end
  if record then
    shared.serve(record, table.unpack(classes)).isInstanceOf = function(_, wanted)
      return wanted == TriggerData or table.contains(classes, wanted)
    end
  end
end

--- Gives a class the methods that change and prevent the amount in one of its fields.
local function give_amount(class, field, change, prevent)
  class[prevent] = function(data) data[field], data.prevented = 0, true end
  if not change then return end
  class[change] = function(data, amount)
    data[field] = data[field] + amount
    if data[field] < 1 then data[prevent](data) end
  end
end

give_amount(DamageData, "damage", "changeDamage", "preventDamage")
give_amount(RecoverData, "num", "changeRecover", "preventRecover")
give_amount(HpLostData, "num", nil, "preventHpLost")
give_amount(MaxHpChangedData, "num", nil, "preventMaxHpChange")
give_amount(ShieldChangedData, "num", nil, "preventShieldChange")

function MoveCardsData:copy() return table.simpleClone(self) end

native.members("Request").cardName = { get = function(request) return request.skillName end }

function TurnData:initialize(player, reason, phases)
  TriggerData.initialize(self, native.new_turn(player, reason or "game_rule", phases))
end

function TurnData:gainAnExtraPhase(phase, reason, player, extra_data)
  local stage = native.new_stage(player or read(self, "who"), reason or "game_rule", phase)
  stage.extra_data = extra_data
  table.insert(self.phase_table, self.phase_index + 1, stage)
end

--- A judgement's patterns, each with the list of the results that it stands for.
local function outcomes(judge)
  local pattern = judge.pattern or "."
  if type(pattern) == "string" then return { [pattern] = { "good" }, ["else"] = { "bad" } } end
  local all = {}
  for text, result in pairs(pattern) do all[text] = type(result) == "table" and table.simpleClone(result) or { result } end
  return all
end

local function results_of(judge)
  local decided, results, all = read(judge, "results"), {}, outcomes(judge)
  if decided and decided[1] or not judge.card then return decided or results end
  for pattern, listed in pairs(all) do
    if pattern ~= "else" and judge.card:matchPattern(pattern) then table.insertTableIfNeed(results, listed) end
  end
  return results[1] and results or all["else"] or results
end

native.members("Judge").results = { get = results_of, set = shared.listed("results").set }

function JudgeData:matchPattern() return table.contains(self.results, "good") end

function JudgeData:addPattern(pattern, result)
  local all = outcomes(self)
  all[pattern] = table.connect(all[pattern] or {}, { result })
  self.pattern = all
end

function JudgeData:reversePattern()
  local all, opposites = outcomes(self), { good = "bad", bad = "good" }
  for pattern, listed in pairs(all) do
    all[pattern] = table.map(listed, function(result) return opposites[result] or result end)
  end
  self.pattern = all
end
