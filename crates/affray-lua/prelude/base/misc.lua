-- Small globals that belong to no rule.

function printf(format, ...) print(format:format(...)) end

function switch(value, cases)
  local case = cases[value] or cases.default
  if case then return case() end
  return nil
end

Stack = class("Stack")

function Stack:initialize() self.t, self.p = {}, 0 end
function Stack:isEmpty() return self.p == 0 end

function Stack:push(item)
  self.p = self.p + 1
  self.t[self.p] = item
end

function Stack:pop()
  if self:isEmpty() then return nil end
  self.p = self.p - 1
  return table.remove(self.t)
end

fk = fk or {}

--- Walks a list by falling score, or by rising score if `rising`; each step gives a rank, the item and its score.
function fk.sorted_pairs(list, score_of, rising)
  local entries = table.map(list, function(item, index)
    return { item = item, score = score_of and score_of(item, index, list) or item }
  end)
  table.sort(entries, function(left, right)
    if rising then return left.score < right.score end
    return left.score > right.score
  end)
  return function(_, rank)
    local entry = entries[rank + 1]
    if entry then return rank + 1, entry.item, entry.score end
  end, nil, 0
end
