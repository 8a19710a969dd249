-- The blend with a fourth heuristic, which brakes when the ball is faster than a limit.
local w1 = parameter { name = "w1", default = 0.15, min = 0, max = 1, help = "Weight of H1: toward the goal" }
local w2 = parameter { name = "w2", default = 0.45, min = 0, max = 1, help = "Weight of H2: most ground, by control" }
local w3 = parameter { name = "w3", default = 0.4, min = 0, max = 1, help = "Weight of H3: most ground, by velocity" }
local w4 = parameter { name = "w4", default = 0.3, min = 0, max = 1, help = "Weight of H4: keep to the limit" }
local limit = parameter { name = "limit", default = 3, min = 0, max = 20, unit = "m/s", help = "The speed limit" }

local function keep_to_limit(ball)
  local excess = math.max(0, ball.velocity:length() - limit)
  log("excess", excess)
  return -excess * ball.velocity:unit()
end

function control(ball)
  local h4 = keep_to_limit(ball)
  draw_arrow("H4: keep to the limit", h4)
  return w1 * toward_goal() + w2 * ground_by_control() + w3 * ground_by_velocity() + w4 * h4
end
