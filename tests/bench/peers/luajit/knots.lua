-- examples/knots.holon. The sines round a knot never change, so they come from a table.
local ffi = require "ffi"
local frame, maths, transform = require "frame", require "maths", require "transform"
local set_point, to_world = frame.set_point, transform.to_world
local cos_sin, mix, tau = maths.cos_sin, maths.mix, maths.tau
local min, sqrt = math.min, math.sqrt

local samples, most_windings = 400, 7
local around = maths.tabulate(most_windings * samples + 1, tau / samples)
local knot = ffi.new("struct { double x, y, z, distance; }[?]", samples + 1) -- The last point repeats the first.
local place = ffi.new("Transform")

-- Keeps a cut that lands on a point from repeating it.
local hair = 1e-9

-- Fills `knot` and returns its length.
local function tie(p, q, swell)
  local distance, last_x, last_y, last_z = 0, 1 + swell, 0, 0
  for index = 0, samples do
    local cos_p, sin_p = around(p * index)
    local cos_q, sin_q = around(q * index)
    local radius = 1 + swell * cos_q
    local x, y, z = radius * cos_p, radius * sin_p, swell * sin_q
    distance = distance + sqrt((x - last_x) ^ 2 + (y - last_y) ^ 2 + (z - last_z) ^ 2)
    local point = knot[index]
    point.x, point.y, point.z, point.distance = x, y, z, distance
    last_x, last_y, last_z = x, y, z
  end
  return distance
end

local function find_segment(distance)
  local segment = 0
  while segment < samples - 1 and knot[segment + 1].distance <= distance do segment = segment + 1 end
  return segment
end

local function point_on(segment, distance)
  local a, b = knot[segment], knot[segment + 1]
  local share = (distance - a.distance) / (b.distance - a.distance)
  return to_world(place, mix(a.x, b.x, share), mix(a.y, b.y, share), mix(a.z, b.z, share))
end

local function copy_points(points, first, last)
  for index = first, last do
    set_point(points[index], to_world(place, knot[index].x, knot[index].y, knot[index].z))
  end
end

local function draw_between(start, finish, ratio)
  local first, last = find_segment(start), find_segment(finish)
  local inner = (last - first) % samples
  local points = frame.add_stroke(inner + 2, 0, ratio, mix(162, 100, ratio) / 255, mix(255, 78, ratio) / 255, 3)
  set_point(points[0], point_on(first, start))
  set_point(points[inner + 1], point_on(last, finish))
  copy_points(points - first, first + 1, min(first + inner, samples))
  copy_points(points + (samples - first), 1, first + inner - samples) -- Whatever lies past the seam.
end

return function(count)
  frame.reserve(count, samples + 2)

  return function(time)
    for clone = 0, count - 1 do
      local ratio = clone / count
      local head = time / 4 + ratio
      transform.reset(place)
      transform.rotate_z(place, cos_sin(ratio * tau))
      transform.move(place, 4.5, 0, 0)
      transform.rotate_y(place, cos_sin(head * tau))
      transform.scale(place, 0.8)
      local length = tie(2, 3 + 2 * (clone % 3), 0.35 + 0.1 * math.sin(head * tau))
      draw_between((head + hair) % 1 * length, (head + 0.8 - hair) % 1 * length, ratio)
    end
  end
end
