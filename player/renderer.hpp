// Draws ribbons with OpenGL, to the same picture as the rasteriser's.
#pragma once

#include <holon.h>

#include <cstddef>

#include "player/atlas.hpp"
#include "player/gl.hpp"

namespace holon::player {

// Its GL objects last as long as the context, which must be current and have a depth buffer.
class Renderer {
 public:
  explicit Renderer(GlApi api);

  // Fills the default framebuffer. A translucent background is shown over black. Throws if the driver fails.
  void draw(const holon_ribbons& ribbons, const holon_view& view);

  [[nodiscard]] const Gl& gl() const { return gl_; }

 private:
  void fit_atlas(const holon_view& view);
  void upload(const holon_ribbons& ribbons);
  void cover(const AtlasBatch& batch) const;
  void blend(const AtlasBatch& batch, const holon_view& view) const;
  void draw_quads(const AtlasBatch& batch, bool to_atlas, int target_width, int target_height) const;

  Gl gl_;
  GLuint program_;
  GLuint atlas_framebuffer_ = 0;
  GLint greatest_side_ = 0;
  int atlas_side_ = 0;
  size_t indexed_segments_ = 0;
  AtlasPlan plan_;
};

}  // namespace holon::player
