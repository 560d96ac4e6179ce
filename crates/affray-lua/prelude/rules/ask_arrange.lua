-- Questions that sort cards: into rows, among players, or by a package's own filter.

local native, shared = ...

local pick_cards, pick_players = shared.pick_cards, shared.pick_players

local function without(ids, taken) return table.filter(ids, function(id) return not table.contains(taken, id) end) end

local function poxi_method(name)
  return Fk.poxi_methods[name] or error(("there is no poxi method named `%s`"):format(name), 0)
end

--- Picks cards one at a time, as a poxi method allows. Gives nothing if the player declines or comes to a dead end.
local function pick_by_method(player, params, is_optional, ids, method, data, most)
  local picked = {}
  while true do
    local open = table.filter(#picked < most and without(ids, picked) or {}, function(id)
      return method.card_filter(id, picked, data, params.extra_data)
    end)
    local is_enough = method.feasible(picked, data, params.extra_data)
    local id = pick_cards(player, params, is_enough or is_optional and #picked == 0, open, 1, 1)[1]
    if not id then return is_enough and picked or nil end
    picked[#picked + 1] = id
  end
end

function Room:askToPoxi(player, params)
  local method, extra = poxi_method(params.poxi_type), params.extra_data
  local ids = shared.offered_cards(player, nil, { card_data = params.data, visible_data = extra and extra.visible_data })
  local asking, is_optional, picked = { skill_name = params.poxi_type, extra_data = extra }, params.cancelable ~= false, nil
  if native.is_rehearsal() then
    local reply = native.reply(player)
    picked = reply and Card:getIdList(reply)
  else
    picked = pick_by_method(player, asking, is_optional, ids, method, params.data, #ids)
    if is_optional and not picked then return {} end
  end
  if not picked then return method.default_choice and method.default_choice(params.data, extra) or {} end
  return method.post_select and method.post_select(picked, params.data, extra) or picked
end

--- The rows of `card_map`, which may be one row alone, or have the rows' titles among them.
local function rows_of(params)
  local map, rows = params.card_map, {}
  for _, row in ipairs(type(map[1]) == "number" and { map } or map) do
    if type(row) == "table" then rows[#rows + 1] = table.simpleClone(row) end
  end
  for index = #rows + 1, math.max(2, #(params.max_limit or {}), #(params.min_limit or {})) do rows[index] = {} end
  return rows
end

local function limits_of(params, rows)
  local fewest, most = {}, {}
  for index, row in ipairs(rows) do
    fewest[index] = (params.min_limit or {})[index] or 0
    most[index] = params.max_limit and (params.max_limit[index] or 0) or #row > 0 and #row or #rows[1]
  end
  return fewest, most
end

local function sum_before(numbers, index)
  local sum = 0
  for earlier = 1, index - 1 do sum = sum + numbers[earlier] end
  return sum
end

--- Fills the rows from the last to the first. A card that does not match the pattern stays in its row.
local function arrange(player, params, rows)
  local fewest, most = limits_of(params, rows)
  local loose, result = native.matching(table.connect(table.unpack(rows)), params.pattern or "."), {}
  for index, row in ipairs(rows) do
    result[index] = without(row, loose)
    fewest[index], most[index] = math.max(fewest[index] - #result[index], 0), most[index] - #result[index]
  end
  for index = #rows, 2, -1 do
    local min = math.max(fewest[index], #loose - sum_before(most, index))
    local max, picked = math.max(min, math.min(most[index], #loose - sum_before(fewest, index))), nil
    if (params.poxi_type or "") ~= "" and index == 2 then
      picked = pick_by_method(player, params, false, loose, poxi_method(params.poxi_type), rows, max)
      if not picked then return params.default_choice or rows end
    else
      picked = pick_cards(player, params, false, loose, min, max)
    end
    table.insertTable(result[index], picked)
    loose = without(loose, picked)
  end
  table.insertTable(result[1], params.free_arrange and pick_cards(player, params, false, loose, #loose, #loose) or loose)
  return result
end

function Room:askToArrangeCards(player, params)
  local rows = rows_of(params)
  native.reveal(table.connect(table.unpack(rows)), player)
  if not native.is_rehearsal() then return arrange(player, params, rows) end
  local reply = native.reply(player)
  if reply then return table.clone(reply) end
  return params.default_choice or rows
end

function Room:askToExchange(player, params)
  local sizes = table.map(params.piles, function(pile) return #pile end)
  return self:askToArrangeCards(player, {
    card_map = params.piles, skill_name = params.skill_name, prompt = params.prompt, max_limit = sizes, free_arrange = true,
  })
end

--- Has a player put cards at the top and the bottom of the draw pile, unless told to `skip` the putting.
function Room:askToGuanxing(player, params)
  local ids, any = Card:getIdList(params.cards), { 0, #params.cards }
  local top = params.top_limit and params.top_limit[2] and params.top_limit or any
  local bottom = params.bottom_limit and params.bottom_limit[2] and params.bottom_limit or any
  local move = shared.moves_like {
    moveReason = fk.ReasonPut, proposer = player, skillName = params.skill_name, moveVisible = false, visiblePlayers = player,
  }
  if not params.skip then
    self:moveCards(move { ids = self:filterCardsByArea(ids, Card.DrawPile), toArea = Card.Processing })
  end
  local split = math.min(top[2], #ids - bottom[1]) + 1
  local rows = self:askToArrangeCards(player, {
    skill_name = params.skill_name, prompt = params.prompt, free_arrange = true,
    card_map = { table.slice(ids, 1, split), table.slice(ids, split) },
    min_limit = { top[1], bottom[1] }, max_limit = { top[2], bottom[2] },
  })
  if not params.skip then self:moveCards(move(shared.onto_pile(rows[1])), move(shared.onto_pile(rows[2] or {}, true))) end
  return { top = rows[1], bottom = rows[2] or {} }
end

--- The next cards to hand out and who gets them, or nothing to stop.
local function next_gift(player, params, is_optional, ids, takers)
  if native.is_rehearsal() then
    local picks = shared.rehearsed_picks(player)
    if picks then return picks.cards, picks.targets[1] end
    if not is_optional then return { ids[1] }, takers[1] end
    return nil
  end
  local gift = pick_cards(player, params, is_optional, ids, 1, 1)
  if gift[1] then return gift, pick_players(player, params, false, takers, 1, 1)[1] end
end

--- Has a player hand out cards. Gives a list of ids under each possible receiver's id.
function Room:askToYiji(player, params)
  local ids, limit = Card:getIdList(params.cards or player:getCardIds("he")), params.single_max
  local targets, shares, given = native.in_turn_order(shared.players_of(params.targets or self.alive_players)), {}, 0
  native.reveal(ids, player)
  for _, to in ipairs(targets) do shares[to.id] = {} end
  local function has_room(to) return #shares[to.id] < (type(limit) == "table" and limit[to.id] or tonumber(limit) or 999) end
  while #ids > 0 and given < (params.max_num or math.huge) and table.find(targets, has_room) do
    local is_optional = given >= (params.min_num or 0) or given == 0 and params.cancelable
    local gift, to = next_gift(player, params, is_optional, ids, table.filter(targets, has_room))
    if not gift then break end
    table.insertTable(shares[to.id], gift)
    ids, given = without(ids, gift), given + #gift
  end
  if not params.skip then self:doYiji(shares, player, params.skill_name, params.moveMark) end
  return shares
end
