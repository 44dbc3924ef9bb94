-- examples/fold_grid.holon. Returns the function that draws a frame, and the camera's eye.
local frame, maths, transform = require "frame", require "maths", require "transform"
local add_stroke, set_point = frame.add_stroke, frame.set_point
local cos_sin, mix = maths.cos_sin, maths.mix
local copy, move, reset = transform.copy, transform.move, transform.reset
local rotate_x, rotate_z = transform.rotate_x, transform.rotate_z
local floor, min, sqrt = math.floor, math.min, math.sqrt

local quarter_turn = maths.tau / 4
local stack = transform.array(2)

-- The corners lie half a diagonal from the origin.
local function square(t, red, green, blue)
  local x, y, z = t.x, t.y, t.z
  local rise_x, rise_y, rise_z = 0.5 * (t.xx + t.yx), 0.5 * (t.xy + t.yy), 0.5 * (t.xz + t.yz)
  local fall_x, fall_y, fall_z = 0.5 * (t.xx - t.yx), 0.5 * (t.xy - t.yy), 0.5 * (t.xz - t.yz)
  local corners = add_stroke(4, 1, red, green, blue, 2)
  set_point(corners[0], x - rise_x, y - rise_y, z - rise_z)
  set_point(corners[1], x + fall_x, y + fall_y, z + fall_z)
  set_point(corners[2], x + rise_x, y + rise_y, z + rise_z)
  set_point(corners[3], x - fall_x, y - fall_y, z - fall_z)
end

local function wall(base, side, fold, red, green, blue)
  local t = stack[1]
  copy(t, base)
  rotate_z(t, cos_sin(side * quarter_turn))
  move(t, 0, 0.5, 0)
  rotate_x(t, cos_sin(fold * quarter_turn))
  move(t, 0, 0.5, 0)
  square(t, red, green, blue)
end

return function(clones)
  local pitch, side = 3.2, math.ceil(sqrt(clones))
  local extent, middle = side * pitch, (side - 1) / 2
  frame.reserve(5 * clones, 4)

  local function draw(time)
    local probe_x, probe_y = math.cos(time) * 0.35 * extent, math.sin(time) * 0.35 * extent
    for clone = 0, clones - 1 do
      local base, row = stack[0], floor(clone / side)
      reset(base)
      move(base, (clone - row * side - middle) * pitch, (row - middle) * pitch, 0)
      local far = min(sqrt((base.x - probe_x) ^ 2 + (base.y - probe_y) ^ 2 + base.z ^ 2) / (0.4 * extent), 1)
      local near = 1 - far * far * (3 - 2 * far)
      local red, green, blue = mix(0.1, 1, near), mix(0.6, 0.3, near), mix(1, 0.2, near)
      square(base, red, green, blue)
      -- An inner loop would split the JIT's trace.
      wall(base, 0, near, red, green, blue)
      wall(base, 1, near, red, green, blue)
      wall(base, 2, near, red, green, blue)
      wall(base, 3, near, red, green, blue)
    end
  end
  return draw, {0, -0.8 * extent, 1.2 * extent}
end
