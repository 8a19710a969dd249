-- The weight study's blend, written from the probe ring alone.
local w1 = parameter { name = "w1", default = 1, min = 0, max = 1, help = "Weight of H1: toward the goal" }
local w2 = parameter { name = "w2", default = 0, min = 0, max = 1, help = "Weight of H2: most ground, by control" }
local w3 = parameter { name = "w3", default = 0, min = 0, max = 1, help = "Weight of H3: most ground, by velocity" }

local sqrt, cos, sin, pi = math.sqrt, math.cos, math.sin, math.pi

local function toward(from, to)
  local x, y = to.x - from.x, to.y - from.y
  x, y = x < -1 and -1 or x > 1 and 1 or x, y < -1 and -1 or y > 1 and 1 or y
  local length = (x < 0 and -x or x) + (y < 0 and -y or y) > 1 and sqrt(x * x + y * y) or 1
  return x / length, y / length
end

-- The middle of the first longest stretch of ground, counted from 0; nil if there is no ground.
local function middle_of(ground, count)
  local longest, start, from, leading, on = 0, 0, 1, 0, false
  for probe = 1, count do
    if ground[probe] ~= on then
      on = not on
      if on then
        from = probe
      else
        leading = from == 1 and probe - 1 or leading
        if probe - from > longest then longest, start = probe - from, from end
      end
    end
  end
  if on and from == 1 then
    return 0
  elseif on and count + 1 - from + leading > longest then -- it goes on round the end
    longest, start = count + 1 - from + leading, from
  end
  return longest > 0 and (start - 1 + longest // 2) % count or nil
end

local cosines, sines = {}, {}

local function most_ground(reference)
  local ground, x, y = probe_ring(reference), reference.x, reference.y
  local middle, length = middle_of(ground, #ground), sqrt(x * x + y * y)
  if not middle then
    return 0, 1
  elseif length == 0 then
    return 0, 0
  elseif not cosines[middle] then
    cosines[middle], sines[middle] = cos(middle * 2 * pi / #ground), sin(middle * 2 * pi / #ground)
  end
  local c, s = cosines[middle], sines[middle]
  x, y = x / length, y / length
  return c * x - s * y, c * y + s * x
end

-- Plain numbers are several times faster than vectors.
function control(ball)
  local x1, y1 = toward(ball.position, ball.goal)
  local x2, y2, x3, y3 = 0, 0, 0, 0
  if w2 > 0 then x2, y2 = most_ground(ball.control) end
  if w3 > 0 then x3, y3 = most_ground(ball.velocity) end
  return vec(w1 * x1 + w2 * x2 + w3 * x3, w1 * y1 + w2 * y2 + w3 * y3)
end
