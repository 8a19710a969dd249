-- Every key of a parameter, every field of the ball, and every call.
local pull = parameter { name = "pull", default = 1, min = 0, max = 2, unit = "m", help = "Weight of the goal" }
local ahead = parameter { name = "ahead", default = 2, min = 1, max = 5, integer = true }
local manner = parameter { name = "manner", default = "calm", choices = { "calm", "bold" } }
local loud = parameter { name = "loud", default = true }

function control(ball)
  local sum = ball.velocity + ball.control - ball.tilt + ball.downhill / 2
  for _, call in ipairs { ground_by_control, ground_by_velocity, slope, brake, unstick, explore,
                          wander, avoid_walls, avoid_edges, separate } do
    sum = sum + call()
  end
  for _, call in ipairs { seek, flee, pursue, evade, arrive } do
    sum = sum + call("goal") + call(ball.goal)
  end
  for _, other in ipairs(neighbours(5)) do
    sum = sum + (other.position + other.velocity) * (other.height + other.radius + #other.name)
  end
  local point, speed = route(ahead)
  local stick = navigate()
  local wall = ray(vec(0, 3))
  local ground = probe(ball.position) and probe_ring(vec(0, 1))[1]

  draw_arrow("sum", stick_for(sum:unit():left()))
  draw_dot("route", point or ball.position)
  draw_line("route", ball.position, ball.goal)
  log("sum", sum:length() + sum:dot(stick or sum) + (speed or 0) + (wall or 0) + math.random())
  log("heights", ball.height + ball.climb + ball.goal_height + ball.fuel + settings.tilt)
  state(ground and ball.on_ground and manner or "aloft")
  if loud and ball.frame == 0 then print("begins") end
  return pull * toward_goal(), 0
end
