// Places the corners of holon_ribbons in the frame, or in the atlas of coverage.
// The host puts "#version 330 core" or "#version 300 es" in front.
precision highp float;
precision highp int;

uniform bool to_atlas;
uniform vec2 target_size;

// One texel for each segment, row after row.
uniform highp usampler2D segments;    // A holon_ribbon_segment.
uniform highp isampler2D placements;  // A Placement; see player/atlas.hpp.

layout(location = 0) in vec2 pixel;

out vec2 local;        // Along and aside from the segment's start.
flat out vec3 shape;   // The length and the two radii.
flat out vec4 color;
flat out ivec4 placement;

void main() {
  int segment = gl_VertexID / 4;
  int row_length = textureSize(segments, 0).x;
  ivec2 texel = ivec2(segment % row_length, segment / row_length);
  uvec4 words = texelFetch(segments, texel, 0);
  shape = uintBitsToFloat(words.xyz);
  color = vec4((uvec4(words.w) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
  placement = texelFetch(placements, texel, 0);

  float reach = max(max(shape.y, shape.z), 0.5) + 0.5;
  local = vec2((gl_VertexID & 2) != 0 ? shape.x + reach : -reach, (gl_VertexID & 1) != 0 ? reach : -reach);

  bool is_in_atlas = placement.w != 0;
  vec2 position = vec2(pixel.x, target_size.y - pixel.y);
  if (to_atlas) position = is_in_atlas ? pixel + vec2(placement.xy) : vec2(0);
  gl_Position = vec4(position / target_size * 2.0 - 1.0, 0, 1);
}
