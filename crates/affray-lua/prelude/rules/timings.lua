-- Timings: a class for each, with the engine's number for it in `topic`. A raising of one is a record.

local native, shared = ...

TriggerEvent = class("TriggerEvent")

--- The classes by their topics.
local timings = {}
shared.timings = timings

function TriggerEvent.static:subclassed(timing)
  if native.is_playing() then error("a timing can only be defined while its package loads", 3) end
  local name = timing.name:gsub("^fk%.", "")
  -- Packages may pick the same name for different timings.
  while timings[native.timing(name)] do name = name .. "'" end
  timing.static.topic, timing.static.topic_name = native.timing(name), name
  timings[timing.topic] = timing
end

for name in ([[
  GamePrepared DrawInitialCards AfterDrawInitialCards GameStart GameFinished RoundStart RoundEnd AfterRoundEnd
  EventTurnChanging PreTurnStart BeforeTurnStart TurnStart TurnEnd AfterTurnEnd
  EventPhaseChanging EventPhaseSkipping EventPhaseSkipped EventPhaseStart EventPhaseProceeding EventPhaseEnd
  AfterPhaseEnd NotActiveChanging NotActiveStart DrawNCards AfterDrawNCards BeforePlayCard StartPlayCard
  PreDamage DamageCaused DetermineDamageCaused DamageInflicted DetermineDamageInflicted Damage Damaged DamageFinished
  BeforeHpChanged HpChanged PreHpLost HpLost PreHpRecover HpRecover BeforeMaxHpChanged MaxHpChanged
  BeforeShieldChanged ShieldChanged EnterDying Dying AskForPeaches AskForPeachesDone AfterDying
  BeforeGameOverJudge GameOverJudge Death BuryVictim Deathed AfterPlayerRevived
  StartJudge AskForRetrial FinishRetrial FinishJudge
  StartPindian PindianCardsDisplaying PindianCardsDisplayed PindianResultConfirmed PindianFinished
  PreCardUse AfterCardUseDeclared AfterCardTargetDeclared CardUsing BeforeCardUseEffect CardUseFinished
  TargetSpecifying TargetConfirming TargetSpecified TargetConfirmed
  PreCardEffect BeforeCardEffect CardEffecting CardEffectCancelledOut CardEffectFinished
  PreCardRespond CardResponding CardRespondFinished
  AskForCardUse AskForCardResponse HandleAskForPlayCard AfterAskForCardUse AfterAskForCardResponse
  AfterAskForNullification BeforeCardsMove AfterCardsMove BeforeDrawCard AfterDrawPileShuffle CardShown
  BeforeTurnOver TurnedOver BeforeChainStateChange ChainStateChanged AreaAborted AreaResumed
  BeforePropertyChange PropertyChange AfterPropertyChange GeneralShown GeneralRevealed GeneralHidden
  BeforeTriggerSkillUse SkillEffect AfterSkillEffect EventAcquireSkill EventLoseSkill
]]):gmatch("%S+") do
  fk[name] = TriggerEvent:subclass("fk." .. name)
end

local Raising = native.members("Raising")

Raising.class = { get = function(raising) return timings[raising.topic] end }
Raising.room = { get = function() return native.room end }
Raising.setCostData, Raising.getCostData = native.set_cost_data, native.cost_data

function Raising:isInstanceOf(wanted)
  local timing = timings[self.topic]
  return timing == wanted or timing:isSubclassOf(wanted)
end

function Raising:setSkillData(skill, key, value)
  if key == "cost_data" then return self:setCostData(skill, value) end
  if key == "cancel_cost" then self.refused = value end
  self[skill] = self[skill] or {}
  self[skill][key] = value
end

function Raising:getSkillData(skill, key)
  if key == "cost_data" then return self:getCostData(skill) end
  return self[skill] and self[skill][key]
end

function Raising:isCancelCost() return self.refused == true end
