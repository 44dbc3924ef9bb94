// A stroke's quads overlap, yet it must blend into each pixel once, at its greatest coverage. So a batch of strokes is
// drawn twice: first each into its own part of an atlas, keeping the greatest value, and then into the frame, where
// the first of a stroke's quads to reach a pixel blends in that value and the depth test turns away the rest.
#include "player/renderer.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "player/shaders/text.hpp"

namespace holon::player {
namespace {

constexpr int usual_atlas_side = 4096;
constexpr size_t table_row_length = 2048;  // The greatest side of a texture that every driver allows.
constexpr size_t vertices_in_quad = 4;
constexpr size_t indices_in_quad = 6;

// Each texture stays bound to a unit of its own.
constexpr GLint segments_unit = 0;
constexpr GLint placements_unit = 1;
constexpr GLint atlas_unit = 2;
// Where the atlas is looked for while it is being drawn into: WebGL refuses to have it be both source and target.
constexpr GLint empty_unit = 3;

struct TexelFormat {
  GLint internal;
  GLenum type;
};

GLuint make_texture(const Gl& gl, GLint unit) {
  GLuint texture = 0;
  gl.GenTextures(1, &texture);
  gl.ActiveTexture(GL_TEXTURE0 + unit);
  gl.BindTexture(GL_TEXTURE_2D, texture);
  gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  return texture;
}

void make_buffer(const Gl& gl, GLenum target) {
  GLuint buffer = 0;
  gl.GenBuffers(1, &buffer);
  gl.BindBuffer(target, buffer);
}

// Fills a texture with one texel of four integers for each item, row after row.
template <class Item>
void upload_table(const Gl& gl, GLint unit, TexelFormat format, const Item* items, size_t count) {
  const auto whole_rows = static_cast<GLsizei>(count / table_row_length);
  const auto rest = static_cast<GLsizei>(count % table_row_length);
  gl.ActiveTexture(GL_TEXTURE0 + unit);
  gl.TexImage2D(GL_TEXTURE_2D, 0, format.internal, table_row_length, whole_rows + 1, 0, GL_RGBA_INTEGER, format.type,
                nullptr);
  gl.TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, table_row_length, whole_rows, GL_RGBA_INTEGER, format.type, items);
  gl.TexSubImage2D(GL_TEXTURE_2D, 0, 0, whole_rows, rest, 1, GL_RGBA_INTEGER, format.type, items + (count - rest));
}

}  // namespace

Renderer::Renderer(GlApi api) : gl_{api}, program_(make_program(gl_, ribbon_vertex_shader, ribbon_fragment_shader)) {
  gl_.GetIntegerv(GL_MAX_TEXTURE_SIZE, &greatest_side_);
  gl_.UseProgram(program_);
  gl_.Uniform1i(gl_.GetUniformLocation(program_, "segments"), segments_unit);
  gl_.Uniform1i(gl_.GetUniformLocation(program_, "placements"), placements_unit);

  GLuint vertex_array = 0;
  gl_.GenVertexArrays(1, &vertex_array);
  gl_.BindVertexArray(vertex_array);
  make_buffer(gl_, GL_ARRAY_BUFFER);
  make_buffer(gl_, GL_ELEMENT_ARRAY_BUFFER);
  gl_.EnableVertexAttribArray(0);
  gl_.VertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(holon_ribbon_vertex), nullptr);

  make_texture(gl_, segments_unit);
  make_texture(gl_, placements_unit);
  gl_.GenFramebuffers(1, &atlas_framebuffer_);
  gl_.BindFramebuffer(GL_FRAMEBUFFER, atlas_framebuffer_);
  gl_.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, make_texture(gl_, atlas_unit), 0);

  gl_.Disable(GL_DITHER);
  gl_.Enable(GL_BLEND);
  gl_.BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  gl_.Enable(GL_DEPTH_TEST);
  gl_.DepthFunc(GL_NOTEQUAL);
}

void Renderer::draw(const holon_ribbons& ribbons, const holon_view& view) {
  fit_atlas(view);
  plan_atlas(ribbons, view, atlas_side_, plan_);
  upload(ribbons);

  const auto [red, green, blue, alpha] = view.background;
  gl_.BindFramebuffer(GL_FRAMEBUFFER, 0);
  gl_.ClearColor(red * alpha, green * alpha, blue * alpha, 1);
  gl_.Clear(GL_COLOR_BUFFER_BIT);
  gl_.Uniform2f(gl_.GetUniformLocation(program_, "frame_size"), static_cast<float>(view.width),
                static_cast<float>(view.height));
  for (const AtlasBatch& batch : plan_.batches) {
    if (batch.rows_used > 0) cover(batch);
    blend(batch, view);
  }

  if (const GLenum error = gl_.GetError(); error != GL_NO_ERROR) {
    throw std::runtime_error("the OpenGL driver could not draw " + std::to_string(ribbons.segment_count) +
                             " segments (error " + std::to_string(error) + ")");
  }
}

void Renderer::fit_atlas(const holon_view& view) {
  const auto frame_side = static_cast<int>(std::max(view.width, view.height));
  const int side = std::max(std::min(usual_atlas_side, greatest_side_), frame_side);
  if (side <= atlas_side_) return;
  atlas_side_ = side;
  gl_.ActiveTexture(GL_TEXTURE0 + atlas_unit);
  gl_.TexImage2D(GL_TEXTURE_2D, 0, GL_R8, side, side, 0, GL_RED, GL_UNSIGNED_BYTE, nullptr);
}

void Renderer::upload(const holon_ribbons& ribbons) {
  const size_t count = ribbons.segment_count;
  gl_.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(count * vertices_in_quad * sizeof(holon_ribbon_vertex)),
                 ribbons.vertices, GL_STREAM_DRAW);
  if (count > indexed_segments_) {
    gl_.BufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(count * indices_in_quad * sizeof(uint32_t)),
                   ribbons.indices, GL_STATIC_DRAW);
    indexed_segments_ = count;
  }
  upload_table(gl_, segments_unit, {GL_RGBA32UI, GL_UNSIGNED_INT}, ribbons.segments, count);
  upload_table(gl_, placements_unit, {GL_RGBA16I, GL_SHORT}, plan_.placements.data(), count);
}

void Renderer::cover(const AtlasBatch& batch) const {
  gl_.BindFramebuffer(GL_FRAMEBUFFER, atlas_framebuffer_);
  gl_.Enable(GL_SCISSOR_TEST);
  gl_.Scissor(0, 0, atlas_side_, batch.rows_used);
  gl_.ClearColor(0, 0, 0, 0);
  gl_.Clear(GL_COLOR_BUFFER_BIT);
  gl_.BlendEquation(GL_MAX);
  draw_quads(batch, true, atlas_side_, atlas_side_);
  gl_.Disable(GL_SCISSOR_TEST);
}

void Renderer::blend(const AtlasBatch& batch, const holon_view& view) const {
  gl_.BindFramebuffer(GL_FRAMEBUFFER, 0);
  gl_.Clear(GL_DEPTH_BUFFER_BIT);
  gl_.BlendEquation(GL_FUNC_ADD);
  draw_quads(batch, false, static_cast<int>(view.width), static_cast<int>(view.height));
}

void Renderer::draw_quads(const AtlasBatch& batch, bool to_atlas, int target_width, int target_height) const {
  gl_.Viewport(0, 0, target_width, target_height);
  gl_.Uniform1i(gl_.GetUniformLocation(program_, "to_atlas"), to_atlas ? GL_TRUE : GL_FALSE);
  gl_.Uniform1i(gl_.GetUniformLocation(program_, "atlas"), to_atlas ? empty_unit : atlas_unit);
  gl_.Uniform2f(gl_.GetUniformLocation(program_, "target_size"), static_cast<float>(target_width),
                static_cast<float>(target_height));
  // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset into a buffer as a pointer.
  const auto* offset = reinterpret_cast<const void*>(batch.first_segment * indices_in_quad * sizeof(uint32_t));
  gl_.DrawElements(GL_TRIANGLES, static_cast<GLsizei>(batch.segment_count * indices_in_quad), GL_UNSIGNED_INT, offset);
}

}  // namespace holon::player
