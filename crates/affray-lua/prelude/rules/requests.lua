-- Questions as a client's commands: `Request`, and dialogs of a package's own. Those that the engine cannot put get their
-- default answer, as they do when nobody is at the screen, and leave a cue.

local native, shared = ...

local room, pick_options = native.room, shared.pick_options

local function unanswered(player, what) native.cue("unanswered", player, what) end

--- The dialogs of the community's `utility` package, by file name. Each takes the dialog's data as its arguments.
local dialogs = {}

function dialogs.ChooseCardsAndChoiceBox(player, reason, ids, choices, prompt, ways_out, min, max, barred)
  local cards, choice = room:askToChooseCardsAndChoice(player, {
    skill_name = reason, prompt = prompt, choices = choices, cancel_choices = ways_out, min_num = min, max_num = max,
    all_cards = ids, cards = table.filter(ids, function(id) return not table.contains(barred or {}, id) end),
  })
  return { cards = cards, choice = choice }
end

function dialogs.ChooseCardNamesBox(player, reason, names, min, max, prompt, _, is_optional, may_repeat)
  local options = {}
  for _ = 1, may_repeat and max or 1 do
    for _, name in ipairs(names) do table.insertTable(options, type(name) == "table" and name or { name }) end
  end
  return pick_options(player, { skill_name = reason, prompt = prompt }, is_optional, options, min, max)
end

function dialogs.ChooseCardListBox(player, reason, names, lists, min, max, prompt, allows_empty, is_optional)
  for _, ids in ipairs(lists) do native.reveal(ids, player) end
  names = table.filter(names, function(_, index) return allows_empty or #lists[index] > 0 end)
  return pick_options(player, { skill_name = reason, prompt = prompt }, is_optional, names, min, max)
end

function dialogs.ChooseSkillBox(player, reason, names, min, max, prompt)
  return dialogs.ChooseCardNamesBox(player, reason, names, min, max, prompt)
end

--- Gives the answer as JSON, or empty text.
function Room:askToCustomDialog(player, params)
  local path, data = params.qml_path or "", params.extra_data
  local dialog = dialogs[path:match("(%w+)%.qml$") or ""]
  if dialog then return json.encode(dialog(player, params.skill_name, table.unpack(data, 1, 8))) end
  if native.is_rehearsal() then return native.reply(player) or "" end
  unanswered(player, params.skill_name)
  return ""
end

--- How to put each command. Each takes the command's data as its arguments, and gives the reply or nothing.
local commands = {}

function commands.AskForUseActiveSkill(player, name, prompt, is_optional, terms)
  local _, picks = room:askToUseActiveSkill(player, {
    skill_name = name, prompt = prompt, cancelable = is_optional, extra_data = terms, skip = true,
  })
  return picks and {
    card = { skill = name, subcards = picks.cards }, targets = table.map(picks.targets, Util.IdMapper),
    interaction_data = picks.interaction,
  }
end

function commands.AskForSkillInvoke(player, name, prompt) return native.confirm(player, name, prompt) and "1" or nil end

function commands.AskForChoice(player, choices, _, reason, prompt)
  return room:askToChoice(player, { choices = choices, skill_name = reason, prompt = prompt })
end

function commands.AskForChoices(player, choices, _, counts, is_optional, reason, prompt)
  return pick_options(player, { skill_name = reason, prompt = prompt }, is_optional, choices, counts[1], counts[2])
end

function commands.AskForGeneral(player, names, count)
  return pick_options(player, { skill_name = "general" }, false, names, count, count)
end

Request = class("Request")

--- Asking stops once `most_winners` have answered.
function Request:initialize(players, command, most_winners)
  self.players, self.command, self.room = shared.players_of(players), command, room
  self.n = most_winners or #self.players
  self.data, self.default_reply, self.result, self.winners, self.overtimes = {}, {}, {}, {}, {}
end

function Request:setData(player, data) self.data[player.id] = data end
function Request:setDefaultReply(player, reply) self.default_reply[player.id] = reply end

local function put(player, command, data)
  if command == "CustomDialog" and data.path then
    local reply = room:askToCustomDialog(player, { qml_path = data.path, extra_data = data.data })
    return reply ~= "" and reply or nil
  end
  if commands[command] then return commands[command](player, table.unpack(data, 1, 8)) end
  if native.is_rehearsal() then return native.reply(player) end
  unanswered(player, command)
end

function Request:ask()
  if self.was_asked then return end
  self.was_asked = true
  for _, player in ipairs(self.players) do
    local reply = #self.winners < self.n and put(player, self.command, self.data[player.id] or {})
    if reply then table.insert(self.winners, player) end
    self.result[player.id] = reply or self.default_reply[player.id] or ""
  end
end

function Request:getResult(player)
  self:ask()
  return self.result[player.id]
end

function Room:askToMiniGame(players, params)
  local game, request = Fk.mini_games[params.game_type], Request:new(players, "MiniGame")
  for _, player in ipairs(game and game.default_choice and players or {}) do
    request:setDefaultReply(player, game.default_choice(player, params.data_table[player.id]))
  end
  request:ask()
  return request
end
