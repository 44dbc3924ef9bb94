-- A camera-facing quad for each side of fold_grid's squares, with no joins. The camera looks at the origin.
local bit, ffi = require "bit", require "ffi"
local frame, maths = require "frame", require "maths"
local bor, lshift, sqrt = bit.bor, bit.lshift, math.sqrt

ffi.cdef "typedef struct { float x, y, z; int colour; } Vertex;"

local half_fov, canvas_height = 20 * maths.degree, 1080

-- These never change, so they are written once.
local function quad_indices(quads)
  local indices = ffi.new("int[?]", 6 * quads)
  for quad = 0, quads - 1 do
    for slot, corner in ipairs {0, 1, 2, 0, 2, 3} do indices[6 * quad + slot - 1] = 4 * quad + corner end
  end
  return indices
end

local function set_vertex(vertex, x, y, z, colour) vertex.x, vertex.y, vertex.z, vertex.colour = x, y, z, colour end

-- Returns a function that turns the current frame into vertices and indices.
return function(quads, eye)
  local vertices, indices = ffi.new("Vertex[?]", 4 * quads), quad_indices(quads)
  local eye_x, eye_y, eye_z = unpack(eye)
  local distance = sqrt(eye_x ^ 2 + eye_y ^ 2 + eye_z ^ 2)
  local forward_x, forward_y, forward_z = -eye_x / distance, -eye_y / distance, -eye_z / distance
  local half_pixel = math.tan(half_fov) / canvas_height

  -- A point, and half the stroke's width there in scene units.
  local function corner(point, spread)
    local x, y, z = point.x, point.y, point.z
    return x, y, z, spread * (distance + x * forward_x + y * forward_y + z * forward_z)
  end

  local function quad(out, colour, ax, ay, az, a_radius, bx, by, bz, b_radius)
    local along_x, along_y, along_z = bx - ax, by - ay, bz - az
    local sight_x, sight_y, sight_z = eye_x - ax, eye_y - ay, eye_z - az
    local x = along_y * sight_z - along_z * sight_y
    local y = along_z * sight_x - along_x * sight_z
    local z = along_x * sight_y - along_y * sight_x
    local unit = 1 / sqrt(x * x + y * y + z * z + 1e-20)
    local a, b = a_radius * unit, b_radius * unit
    set_vertex(out[0], ax - x * a, ay - y * a, az - z * a, colour)
    set_vertex(out[1], ax + x * a, ay + y * a, az + z * a, colour)
    set_vertex(out[2], bx + x * b, by + y * b, bz + z * b, colour)
    set_vertex(out[3], bx - x * b, by - y * b, bz - z * b, colour)
  end

  return function()
    local strokes, stroke_count, points = frame.contents()
    for index = 0, stroke_count - 1 do
      local stroke = strokes[index]
      local corners, out, spread = points + stroke.first, vertices + 16 * index, stroke.width * half_pixel
      local colour = bor(stroke.red * 255, lshift(stroke.green * 255, 8), lshift(stroke.blue * 255, 16),
                         lshift(stroke.alpha * 255, 24))
      local ax, ay, az, a_radius = corner(corners[0], spread)
      local bx, by, bz, b_radius = corner(corners[1], spread)
      local cx, cy, cz, c_radius = corner(corners[2], spread)
      local dx, dy, dz, d_radius = corner(corners[3], spread)
      quad(out, colour, ax, ay, az, a_radius, bx, by, bz, b_radius)
      quad(out + 4, colour, bx, by, bz, b_radius, cx, cy, cz, c_radius)
      quad(out + 8, colour, cx, cy, cz, c_radius, dx, dy, dz, d_radius)
      quad(out + 12, colour, dx, dy, dz, d_radius, ax, ay, az, a_radius)
    end
    return vertices, indices
  end
end
