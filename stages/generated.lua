-- A course of bends, narrow ways, slopes, gaps and ferries, drawn from a number. A roller can finish every one.
local function difficulty(name, help)
  return variable { name = name, default = 0.5, min = 0, max = 1, help = help .. "; 0 for none" }
end

local layout = variable { name = "layout", default = 1, min = 1, max = 1e9, integer = true, help = "Which course is drawn" }
local length = variable { name = "length", default = 6, min = 1, max = 40, integer = true, help = "Sections of the course" }
local bends = difficulty("bends", "How sharp the bends are")
local narrows = difficulty("narrows", "How narrow the narrow ways are")
local slopes = difficulty("slopes", "How steep the slopes are")
local gaps = difficulty("gaps", "How long the gaps are")
local ferries = difficulty("ferries", "How small and quick the ferries are")

local WIDTH, THICKNESS = 4, 0.5
local MOST_HEADING = 70 -- degrees from straight ahead, so that the course never meets itself

-- The course ends here so far: a point on its surface, and its heading in degrees to the left of the y axis.
local x, y, z, heading = 0, 0, 0, 0
local lowest = 0
local bodies = {}

-- To a millimetre, so that the last bit of a sine changes nothing.
local function rounded(a, b, c)
  return { math.floor(a * 1000 + 0.5) / 1000, math.floor(b * 1000 + 0.5) / 1000, math.floor(c * 1000 + 0.5) / 1000 }
end

local function between(easy, hard, share)
  return easy + (hard - easy) * share
end

local function ahead(metres)
  return -metres * math.sin(math.rad(heading)), metres * math.cos(math.rad(heading))
end

local function advance(metres, rise)
  local dx, dy = ahead(metres)
  x, y, z = x + dx, y + dy, z + (rise or 0)
  lowest = math.min(lowest, z)
end

local function add(body)
  bodies[#bodies + 1] = body
  return body
end

-- A straight piece that covers so many metres on the map.
local function way(metres, width, rise, colour)
  rise = rise or 0
  local pitch = math.atan(rise, metres)
  local dx, dy = ahead(metres / 2 + THICKNESS / 2 * math.sin(pitch))
  local body = add { shape = "box", size = rounded(width, metres / math.cos(pitch), THICKNESS), colour = colour,
                     rotation = rounded(math.deg(pitch), 0, heading),
                     position = rounded(x + dx, y + dy, z + rise / 2 - THICKNESS / 2 * math.cos(pitch)) }
  advance(metres, rise)
  return body
end

local function disc()
  add { shape = "cylinder", size = { WIDTH, WIDTH, THICKNESS }, position = rounded(x, y, z - THICKNESS / 2) }
end

-- Each takes how hard it is, from 0 to 1, and a side, which is 1 or -1.
local function bend(hard, side)
  local turn = between(15, 90, hard)
  if math.abs(heading + side * turn) > MOST_HEADING then side = heading > 0 and -1 or 1 end
  heading = math.max(-MOST_HEADING, math.min(MOST_HEADING, heading + side * turn))
  disc()
  way(3, WIDTH)
end

local function narrow_way(hard)
  way(7, between(2.6, 1, hard), 0, "#8fb3d9")
end

local function slope(hard, side)
  way(6, WIDTH, side * 6 * math.tan(math.rad(between(4, 15, hard))))
end

-- With a run-up before it, and lower ground to land and to brake on.
local function gap(hard)
  way(3, WIDTH)
  advance(between(1, 2, hard), -0.8)
  way(5, WIDTH)
end

local function ferry(hard)
  local size, crossing, wait = between(6, 3.5, hard), between(6, 3.5, hard), between(5, 3.5, hard)
  local deck = way(size, size)
  local dx, dy = ahead(5)
  local across = rounded(dx, dy, 0)
  deck.path = { { seconds = wait }, { seconds = crossing }, { offset = across, seconds = wait }, { offset = across, seconds = crossing } }
  advance(5)
end

local kinds = { { bend, bends }, { bend, bends }, { narrow_way, narrows }, { slope, slopes }, { gap, gaps }, { ferry, ferries } }

-- Each section takes three numbers whatever it becomes, so one difficulty does not redraw the rest.
math.randomseed(layout)
disc()
way(4, WIDTH)
for _ = 1, length do
  local kind, chance, side = kinds[math.random(#kinds)], math.random(), math.random(2) * 2 - 3
  if kind[2] > 0 then
    kind[1](kind[2] * between(0.7, 1, chance), side)
  end
  way(4, WIDTH)
end
disc()

return {
  name = "Generated course " .. layout,
  start = { 0, 0, 0.4 },
  fall_out_z = math.floor(lowest) - 10,
  set = { max_frames = 600 + 900 * length },
  goal = { { position = rounded(x, y, z + 0.4) } },
  body = bodies,
}
