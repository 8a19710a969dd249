-- The weight study's blend, written from the probe ring alone.
local w1 = parameter { name = "w1", default = 1, min = 0, max = 1, help = "Weight of H1: toward the goal" }
local w2 = parameter { name = "w2", default = 0, min = 0, max = 1, help = "Weight of H2: most ground, by control" }
local w3 = parameter { name = "w3", default = 0, min = 0, max = 1, help = "Weight of H3: most ground, by velocity" }

local function toward(from, to)
  local x, y = to.x - from.x, to.y - from.y
  x, y = x < -1 and -1 or x > 1 and 1 or x, y < -1 and -1 or y > 1 and 1 or y
  local length = math.abs(x) + math.abs(y) > 1 and math.sqrt(x * x + y * y) or 1
  return x / length, y / length
end

-- The middle of the first longest stretch of ground, counted from 0; nil if there is no ground.
local function middle_of(ground)
  local longest, start, first_gap, last_gap = 0, 0, nil, 0
  for probe = 1, #ground do
    if not ground[probe] then
      if probe - last_gap - 1 > longest then
        longest, start = probe - last_gap - 1, last_gap
      end
      first_gap, last_gap = first_gap or probe, probe
    end
  end
  if not first_gap then
    return 0
  end
  local round_the_end = #ground - last_gap + first_gap - 1
  if round_the_end > longest then
    longest, start = round_the_end, last_gap
  end
  return longest > 0 and (start + longest // 2) % #ground or nil
end

local function most_ground(reference)
  local ground = probe_ring(reference)
  local middle, length = middle_of(ground), reference:length()
  if not middle then
    return 0, 1
  elseif length == 0 then
    return 0, 0
  end
  local angle = middle * 2 * math.pi / #ground
  local x, y, cos, sin = reference.x / length, reference.y / length, math.cos(angle), math.sin(angle)
  return cos * x - sin * y, cos * y + sin * x
end

-- Plain numbers are several times faster than vectors.
function control(ball)
  local x1, y1 = toward(ball.position, ball.goal)
  local x2, y2 = most_ground(ball.control)
  local x3, y3 = most_ground(ball.velocity)
  return vec(w1 * x1 + w2 * x2 + w3 * x3, w1 * y1 + w2 * y2 + w3 * y3)
end
