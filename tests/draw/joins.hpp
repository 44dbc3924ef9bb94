// What any renderer must make of joins and caps.
#pragma once

#include <functional>

#include "tests/draw/frame.hpp"

namespace holon::test {

// Draws a frame of flat_scene.
using Render = std::function<Picture(Frame&)>;

void check_strokes_blend_once(const Render& render);
void check_joins_are_round(const Render& render);
void check_caps_have_their_area(const Render& render);

}  // namespace holon::test
