// What runs before a script. It keeps those of Lua's functions that are safe and repeatable, and replaces
// some that are not. It takes the seed, a function that sorts a table's keys, and whether the
// simulation version has `since::standardLua`.
#pragma once

#include <string_view>

namespace tiltlab::rolling {

// There is no pcall, which could catch a spent budget, and no pattern matching, whose work is not counted.
// The table functions are written in Lua so that theirs is.
inline constexpr std::string_view prelude = R"lua(
local G, rawnext, type, error, rawget, select = _G, next, type, error, rawget, select
local rawsetmetatable, getmetatable, tostring = setmetatable, getmetatable, tostring
local rawformat, rawunpack, rawbyte, rawsub = string.format, table.unpack, string.byte, string.sub
local seed, keysOf, isStandard = ...
math.randomseed(seed)

local function keepOnly(library, names)
  local kept = {}
  for i = 1, #names do kept[names[i]] = true end
  for name in rawnext, library do
    if not kept[name] then library[name] = nil end
  end
end

local function insert(list, place, ...)
  if select("#", ...) == 0 then
    list[#list + 1] = place
    return
  end
  if place < 1 or place > #list + 1 then error("the place to insert at is outside the list") end
  for i = #list, place, -1 do list[i + 1] = list[i] end
  list[place] = ...
end

local function remove(list, place)
  local last = #list
  place = place or last
  local value = list[place]
  if place >= 1 and place <= last then
    for i = place, last do list[i] = list[i + 1] end
  end
  return value
end

local function concat(list, between, first, last)
  local text = ""
  first = first or 1
  for i = first, last or #list do text = text .. (i > first and between or "") .. list[i] end
  return text
end

-- A merge sort. Lua's own picks its pivots by the clock.
local function sort(list, before)
  before = before or function(a, b) return a < b end
  local count, width, merged = #list, 1, {}
  while width < count do
    for first = 1, count, 2 * width do
      local left, right, last = first, first + width, first + 2 * width - 1
      if last > count then last = count end
      for i = first, last do
        if left < first + width and (right > last or not before(list[right], list[left])) then
          merged[i], left = list[left], left + 1
        else
          merged[i], right = list[right], right + 1
        end
      end
    end
    for i = 1, count do list[i] = merged[i] end
    width = 2 * width
  end
end

-- The plain types, in the order of keysOf.
local plain = { number = 1, string = 2, boolean = 3 }

local function follows(key, other)
  if type(key) ~= type(other) then return plain[type(key)] > plain[type(other)] end
  if type(key) == "boolean" then return key and not other end
  return key > other
end

function pairs(map)
  local meta = isStandard and getmetatable(map)
  if type(meta) == "table" and rawget(meta, "__pairs") then return rawget(meta, "__pairs")(map) end
  local keys, place = keysOf(map), 0
  return function()
    repeat place = place + 1 until keys[place] == nil or rawget(map, keys[place]) ~= nil
    local key = keys[place]
    if key ~= nil then return key, rawget(map, key) end
  end
end

-- A loop may have cleared `after` from the table.
function next(map, after)
  local keys = keysOf(map)
  local low, high = 1, after == nil and 0 or #keys
  while low <= high do
    local middle = (low + high) // 2
    if follows(keys[middle], after) then high = middle - 1 else low = middle + 1 end
  end
  if keys[low] == nil then return nil end
  return keys[low], rawget(map, keys[low])
end

function setmetatable(map, meta)
  if meta and (rawget(meta, "__gc") ~= nil or rawget(meta, "__mode") ~= nil) then
    error("__gc and __mode are not available")
  end
  return rawsetmetatable(map, meta)
end

function string.format(form, ...)
  local values, count, inField = { ... }, select("#", ...), false
  for i = 1, #form do
    local letter = rawbyte(form, i)
    if inField and letter == 112 then error("%p is not available") end
    if letter == 37 then inField = not inField elseif letter > 64 then inField = false end
  end
  for i = 1, count do
    if not plain[type(values[i])] then values[i] = tostring(values[i]) end
  end
  return rawformat(form, rawunpack(values, 1, count))
end

function string.byte(text, first, last)
  if not (isStandard and last) then return rawbyte(text, first) end
  if #rawsub(text, first or 1, last) > 200 then error("byte gives at most 200 values") end
  return rawbyte(text, first, last)
end

function table.unpack(list, first, last)
  first, last = first or 1, last or #list
  if last + 0.0 - first >= 200 then error("unpack takes at most 200 values") end
  return rawunpack(list, first, last)
end

table.insert, table.remove, table.concat, table.sort = insert, remove, concat, sort

keepOnly(table, { "concat", "insert", "pack", "remove", "sort", "unpack" })
keepOnly(string, { "byte", "char", "format", "len", "lower", "sub", "upper" })
math.randomseed = nil
keepOnly(G, { "_G", "assert", "error", "getmetatable", "ipairs", "math", "next", "pairs", "rawequal", "rawget", "rawlen",
  "rawset", "select", "setmetatable", "string", "table", "tonumber", "tostring", "type"})
)lua";

} // namespace tiltlab::rolling
