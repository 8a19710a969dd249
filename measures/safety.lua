-- How safely the ball rolls, whatever its agent. Name it in an experiment: measures = ["safety"]
local reach = parameter { name = "edge_reach", default = 0.6, min = 0.01, max = 20, unit = "m",
                          help = "The ball is near an edge if there is no ground this far from its centre" }

local near_edge = metric { name = "time_near_edge", title = "Time near an edge", unit = "s", better = "lower", reduce = "sum",
                           help = "Time on the ground within edge_reach of a drop" }
local in_air = metric { name = "time_in_air", title = "Time in the air", unit = "s", better = "lower", reduce = "sum",
                        help = "Time off the ground, a last fall included" }
local mean_speed = metric { name = "mean_speed", unit = "m/s", better = "higher", reduce = "mean", help = "Mean level speed" }
local max_speed = metric { name = "max_speed", title = "Greatest speed", unit = "m/s", reduce = "max", help = "Greatest level speed" }
local effort = metric { name = "control_effort", unit = "s", better = "lower", reduce = "sum",
                        help = "The square of the stick's length, summed over time" }

local step = settings.step_seconds
local slant = reach * math.sqrt(0.5)
local ring = { vec(reach, 0), vec(-reach, 0), vec(0, reach), vec(0, -reach),
               vec(slant, slant), vec(-slant, slant), vec(slant, -slant), vec(-slant, -slant) }

local function is_near_edge()
  for i = 1, #ring do
    if not ground_at(ring[i]) then return true end
  end
  return false
end

function measure(ball)
  local on_ground, speed = ball.on_ground, ball.velocity:length()
  near_edge(on_ground and is_near_edge() and step or 0)
  in_air(on_ground and 0 or step)
  mean_speed(speed)
  max_speed(speed)
  effort(math.min(ball.control:length(), 1) ^ 2 * step)
end
