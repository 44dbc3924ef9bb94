// What a frame should look like, found by brute force in doubles, with none of the runtime's code.
#pragma once

#include <holon.h>

#include "tests/draw/picture.hpp"

namespace holon::test {

// A stroke covers a pixel by a half plus how far the pixel's centre lies inside its edge, within 0..1. The renderers
// follow that rule exactly for strokes of 3 pixels and wider.
Picture reference_picture(const holon_paths& paths, const holon_view& view);

}  // namespace holon::test
