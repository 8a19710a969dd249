-- The weight study's blend, written from the probe ring alone.
local w1 = parameter { name = "w1", default = 1, min = 0, max = 1, help = "Weight of H1: toward the goal" }
local w2 = parameter { name = "w2", default = 0, min = 0, max = 1, help = "Weight of H2: most ground, by control" }
local w3 = parameter { name = "w3", default = 0, min = 0, max = 1, help = "Weight of H3: most ground, by velocity" }

local function clamp(x)
  return math.max(-1, math.min(1, x))
end

local function toward(offset)
  local pull = vec(clamp(offset.x), clamp(offset.y))
  return math.abs(pull.x) + math.abs(pull.y) > 1 and pull:unit() or pull
end

-- Toward the middle of the first longest stretch of ground, going twice round the ring.
local function most_ground(reference)
  local ground = probe_ring(reference)
  local count, longest, length, last = #ground, 0, 0, 0
  for passed = 1, 2 * count do
    if ground[(passed - 1) % count + 1] then
      length = length + 1
      if length > longest then
        longest, last = length, passed
      end
    else
      length = 0
    end
  end
  if longest == 0 then
    return vec(0, 1)
  end
  local angle = (last - longest + longest // 2) % count * 2 * math.pi / count
  local ahead = reference:unit()
  return math.cos(angle) * ahead + math.sin(angle) * ahead:left()
end

function control(ball)
  return w1 * toward(ball.goal - ball.position) + w2 * most_ground(ball.control) + w3 * most_ground(ball.velocity)
end
