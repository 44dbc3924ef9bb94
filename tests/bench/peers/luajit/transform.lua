-- Affine transforms: three axes and an origin. Vectors travel as three numbers, so that nothing is ever allocated.
local ffi = require "ffi"

ffi.cdef "typedef struct { double xx, xy, xz, yx, yy, yz, zx, zy, zz, x, y, z; } Transform;"

local transform = {}

function transform.array(count) return ffi.new("Transform[?]", count) end

function transform.reset(t)
  t.xx, t.xy, t.xz = 1, 0, 0
  t.yx, t.yy, t.yz = 0, 1, 0
  t.zx, t.zy, t.zz = 0, 0, 1
  t.x, t.y, t.z = 0, 0, 0
end

-- Field by field, which lets the JIT keep the numbers in registers.
function transform.copy(t, source)
  t.xx, t.xy, t.xz = source.xx, source.xy, source.xz
  t.yx, t.yy, t.yz = source.yx, source.yy, source.yz
  t.zx, t.zy, t.zz = source.zx, source.zy, source.zz
  t.x, t.y, t.z = source.x, source.y, source.z
end

local function to_world(t, x, y, z)
  return t.x + t.xx * x + t.yx * y + t.zx * z,
         t.y + t.xy * x + t.yy * y + t.zy * z,
         t.z + t.xz * x + t.yz * y + t.zz * z
end
transform.to_world = to_world

function transform.move(t, x, y, z) t.x, t.y, t.z = to_world(t, x, y, z) end

function transform.scale(t, factor)
  t.xx, t.xy, t.xz = t.xx * factor, t.xy * factor, t.xz * factor
  t.yx, t.yy, t.yz = t.yx * factor, t.yy * factor, t.yz * factor
  t.zx, t.zy, t.zz = t.zx * factor, t.zy * factor, t.zz * factor
end

-- Turns the axis a towards the axis b, and returns both.
local function turn(cosine, sine, ax, ay, az, bx, by, bz)
  return ax * cosine + bx * sine, ay * cosine + by * sine, az * cosine + bz * sine,
         bx * cosine - ax * sine, by * cosine - ay * sine, bz * cosine - az * sine
end

function transform.rotate_x(t, cosine, sine)
  t.yx, t.yy, t.yz, t.zx, t.zy, t.zz = turn(cosine, sine, t.yx, t.yy, t.yz, t.zx, t.zy, t.zz)
end

function transform.rotate_y(t, cosine, sine)
  t.zx, t.zy, t.zz, t.xx, t.xy, t.xz = turn(cosine, sine, t.zx, t.zy, t.zz, t.xx, t.xy, t.xz)
end

function transform.rotate_z(t, cosine, sine)
  t.xx, t.xy, t.xz, t.yx, t.yy, t.yz = turn(cosine, sine, t.xx, t.xy, t.xz, t.yx, t.yy, t.yz)
end

return transform
