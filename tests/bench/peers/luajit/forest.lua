-- examples/forest.holon. The JIT compiles loops far better than recursion, so the branches wait on a stack.
local ffi = require "ffi"
local frame, maths, transform = require "frame", require "maths", require "transform"
local add_stroke, set_point = frame.add_stroke, frame.set_point
local cos_sin, degree, mix = maths.cos_sin, maths.degree, maths.mix
local copy, move, rotate_y, rotate_z = transform.copy, transform.move, transform.rotate_y, transform.rotate_z
local sin = math.sin

local levels = 10
local places = transform.array(levels + 2)
local branches = ffi.new("struct { double depth, size, seed; }[?]", levels + 2)
local twist = maths.tabulate(64, 20 * degree)

-- Turns the parent's place in `slot` into that of one of its two children.
local function sprout(slot, child, sway, depth, size, seed)
  local place, branch = places[slot], branches[slot]
  local next_seed = (seed * 5 + child * 3 + 1) % 64
  rotate_y(place, twist(next_seed))
  rotate_z(place, cos_sin((child - 0.5) * 50 * degree + sway))
  branch.depth, branch.size, branch.seed = depth - 1, size * (0.62 + next_seed / 256), next_seed
end

local function grow(time)
  local top = 0
  while top >= 0 do
    local place, branch = places[top], branches[top]
    local depth, size, seed = branch.depth, branch.size, branch.seed
    local age = depth / levels
    local ends = add_stroke(2, 0, mix(0x47 / 255, 0xda / 255, age), mix(0xc4 / 255, 0xda / 255, age),
                            mix(0x8f / 255, 0x58 / 255, age), 0.6 + 0.35 * depth)
    set_point(ends[0], place.x, place.y, place.z)
    move(place, 0, size, 0)
    set_point(ends[1], place.x, place.y, place.z)
    if depth > 0 and size > 0.06 then
      -- The first child goes on top, so that it is drawn first.
      local sway = 4 * degree * sin(2 * time + 0.4 * place.x)
      copy(places[top + 1], place)
      sprout(top + 1, 0, sway, depth, size, seed)
      sprout(top, 1, sway, depth, size, seed)
      top = top + 1
    else
      top = top - 1
    end
  end
end

return function(trees)
  local side = math.ceil(math.sqrt(trees))
  local middle = (side - 1) / 2
  frame.reserve((2 ^ (levels + 1) - 1) * trees, 2)

  return function(time)
    for tree = 0, trees - 1 do
      transform.reset(places[0])
      move(places[0], (tree % side - middle) * 3, 0, (math.floor(tree / side) - middle) * 3)
      branches[0].depth, branches[0].size, branches[0].seed = levels, 1, tree % 64
      grow(time)
    end
  end
end
