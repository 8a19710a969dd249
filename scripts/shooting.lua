-- Random shooting: roll some sticks out, and take the one that ends nearest to the route's point ahead.
local tries = parameter { name = "tries", default = 12, min = 1, max = 100, integer = true,
                          help = "Sticks that are rolled out in each round" }

local best = vec(0, 0)

function control(ball)
  if ball.frame % 5 ~= 0 then return best end
  local target = route(2.5) or ball.goal
  local least, from = math.huge, best
  for try = 0, tries do
    local stick = try == 0 and from or vec(2 * math.random() - 1, 2 * math.random() - 1)
    local ahead = rollout({ stick }, 45)
    local cost = (ahead.position - target):length() + math.max(ball.height - ahead.height - 1, 0) * 10
    if ahead.outcome == "goal" then cost = -1 / ahead.frames end
    if cost < least then least, best = cost, stick end
    draw_line("Rollouts", ball.position, ahead.position)
  end
  return best
end
