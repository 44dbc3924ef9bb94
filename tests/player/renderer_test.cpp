#include <algorithm>

#include "tests/catch.hpp"
#include "tests/draw/joins.hpp"
#include "tests/draw/sketch.hpp"
#include "tests/player/gl_screen.hpp"

namespace holon::test {
namespace {

using player::GlApi;

Picture draw_with_gl(GlScreen& screen, Sketch& sketch) { return screen.draw(Ribbons(sketch).buffers, sketch.view); }

}  // namespace

TEST_CASE("GL blends a stroke into a pixel once, and makes round joins and caps") {
  GlScreen screen(GENERATE(GlApi::core, GlApi::es), flat_side, flat_side);
  const auto render = [&](Frame& frame) { return screen.draw(frame.ribbons(), frame.view()); };
  check_strokes_blend_once(render);
  check_joins_are_round(render);
  check_caps_have_their_area(render);
}

TEST_CASE("GL draws random strokes as the rasteriser does") {
  const GlApi api = GENERATE(GlApi::core, GlApi::es);
  const Sketch blank = random_sketch(0, {});
  GlScreen screen(api, blank.view.width, blank.view.height);
  for (uint32_t seed = 0; seed < 120; ++seed) {
    CAPTURE(api, seed);
    Sketch sketch =
        random_sketch(seed, {.strokes = 4, .least_width = 0, .greatest_width = seed % 2 == 0 ? 3.0F : 30.0F});
    std::ranges::copy(std::array{0.2F, 0.0F, 0.4F, 1.0F}, sketch.view.background);
    CHECK(greatest_difference(draw_with_gl(screen, sketch), rasterise(sketch)) <= 4);
  }
}

TEST_CASE("GL agrees with the rasteriser on numbers from all over the range of floats") {
  const Sketch blank = random_sketch(0, {});
  GlScreen screen(GlApi::core, blank.view.width, blank.view.height);
  for (uint32_t seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    Sketch sketch = random_sketch(seed, {.strokes = 2, .least_width = 0, .greatest_width = 9, .is_hostile = true});
    CHECK(share_differing(draw_with_gl(screen, sketch), rasterise(sketch), 8) < 0.01);
  }
}

TEST_CASE("GL keeps the order of more strokes, and of larger ones, than its atlas holds at once") {
  constexpr uint32_t side = 1024;
  GlScreen screen(GlApi::core, side, side);
  Sketch sketch(side, side);
  for (int index = 0; index < 40; ++index) {
    const auto corner = static_cast<float>(470 + index);
    const holon_style style{.color = {static_cast<float>(index % 2), 0.5, static_cast<float>(index) / 40, 0.6F},
                            .width = 5};
    sketch.add({{-corner, -corner, 0}, {corner, -corner, 0}, {corner, corner, 0}}, style, true);
  }
  for (int row = 0; row < 200; ++row) {
    for (int column = 0; column < 200; ++column) {
      sketch.add({{static_cast<float>(4 * column - 400), static_cast<float>(4 * row - 400), 0}},
                 {.color = {static_cast<float>(column % 2), 1, static_cast<float>(row % 2), 0.6F}, .width = 6});
    }
  }
  CHECK(greatest_difference(draw_with_gl(screen, sketch), rasterise(sketch)) <= 4);
}

TEST_CASE("GL shows an empty frame's translucent background over black") {
  GlScreen screen(GlApi::core, 8, 8);
  Sketch sketch(8, 8);
  std::ranges::copy(std::array{1.0F, 0.5F, 0.0F, 0.4F}, sketch.view.background);
  CHECK(draw_with_gl(screen, sketch).at(3, 3) == Pixel{102, 51, 0, 255});
}

}  // namespace holon::test
