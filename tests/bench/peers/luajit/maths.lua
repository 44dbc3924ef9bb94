local ffi = require "ffi"
local cos, sin = math.cos, math.sin

local maths = {tau = 2 * math.pi, degree = math.pi / 180}

function maths.mix(a, b, t) return a + (b - a) * t end

function maths.cos_sin(angle) return cos(angle), sin(angle) end

-- A function that looks up the cosine and sine of `index * step`, for angles that never depend on time.
function maths.tabulate(count, step)
  local entries = ffi.new("struct { double cosine, sine; }[?]", count)
  for index = 0, count - 1 do
    entries[index].cosine, entries[index].sine = maths.cos_sin(index * step)
  end
  return function(index) return entries[index].cosine, entries[index].sine end
end

return maths
