-- Rolls toward the goal, steers to the side that has more ground, and brakes when the ball is over a limit.
local caution = parameter { name = "caution", default = 0.6, min = 0, max = 1,
                            help = "Weight of steering to the ground; the rest goes to the goal" }
local braking = parameter { name = "braking", default = 0.5, min = 0, max = 2, help = "Weight of braking" }
local limit = parameter { name = "limit", default = 2, min = 0, max = 20, unit = "m/s", help = "The speed limit" }

local braked = metric { name = "time_braking", unit = "s", reduce = "sum", help = "Time with the brake on" }

local LOOK_AHEAD = 0.6 -- s

-- Feels across the way, at the place where the ball will soon be.
local function toward_ground(ball, left)
  local soon = LOOK_AHEAD * ball.velocity
  local sum, hits = 0, 0
  for metres = -2, 2, 0.25 do
    if ground_at(soon + metres * left) then sum, hits = sum + metres, hits + 1 end
  end
  return hits > 0 and 2 * sum / hits * left or vec(0, 0)
end

function control(ball)
  local excess = math.max(0, ball.velocity:length() - limit)
  local brake = -braking * excess * ball.velocity:unit()
  local to_goal = (ball.goal - ball.position):unit()
  local to_ground = toward_ground(ball, to_goal:left())
  braked(braking * excess > 0 and settings.step_seconds or 0)
  draw_arrow("Toward the ground", to_ground)
  draw_arrow("Brake", brake)
  return (1 - caution) * to_goal + caution * to_ground + brake
end
