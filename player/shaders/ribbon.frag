// Cuts a segment's round shape out of its quad, by the rule that the rasteriser follows in runtime/draw/.
// The host puts "#version 330 core" or "#version 300 es" in front.
precision highp float;
precision highp int;

uniform bool to_atlas;
uniform vec2 frame_size;
uniform highp sampler2D atlas;

in vec2 local;
flat in vec3 shape;
flat in vec4 color;
flat in ivec4 placement;

out vec4 result;

const float wide_radius = 1.5;
const float pi = 3.14159265;
const float strokes_in_batch = 32768.0;

// The distance, at most a pixel, over which coverage falls from 1 to 0 at the edge.
float ramp_length() {
  vec2 direction = abs(vec2(dFdx(local.x), dFdy(local.x)));
  return min(max(max(direction.x, direction.y), min(shape.y, shape.z) / wide_radius), 1.0);
}

// Both arguments are in ramps.
float coverage(vec2 point, vec3 capsule) {
  float taper = (capsule.z - capsule.y) / capsule.x;
  float lean = taper / sqrt(max(1.0 - taper * taper, 1e-30));
  float nearest = clamp(point.x + (abs(point.y) + 1e-6) * lean, 0.0, capsule.x);
  float radius = capsule.y + nearest * taper;
  float inside = max(radius, 0.5) + 0.5 - length(point - vec2(nearest, 0));
  return clamp(inside, 0.0, 1.0) * min(2.0 * radius, 1.0);
}

// A soft edge swells a capsule's caps. This is the factor on its radii that brings its ink back to its area.
float slimming(vec3 capsule) {
  const float swell = 1.0 / 12.0;
  float radius = max(capsule.y, capsule.z);
  float body = capsule.x / pi;
  float if_thin = (body + radius / 2.0) / (body + 1.0 / 3.0);
  if (radius * if_thin < 0.5) return if_thin;
  float girth = body + radius;
  return 1.0 - swell / (radius * (girth + sqrt(girth * girth - swell)));
}

void main() {
  float ramp = ramp_length();
  vec3 capsule = shape / ramp;
  // Only a stroke of one segment needs no atlas.
  bool is_lone = placement.w == 0;
  if (is_lone) capsule.yz *= slimming(capsule);
  float covered = coverage(local / ramp, capsule);
  // The depth is the stroke's number, so a test for an unequal depth lets each stroke into a pixel once.
  gl_FragDepth = float(placement.z) / strokes_in_batch;

  if (to_atlas) {
    // Only what lies in the frame has room in the atlas.
    vec2 pixel = gl_FragCoord.xy - vec2(placement.xy);
    if (pixel != clamp(pixel, vec2(0), frame_size)) discard;
    result = vec4(covered);
    return;
  }

  if (!is_lone) {
    ivec2 pixel = ivec2(gl_FragCoord.x, frame_size.y - gl_FragCoord.y);
    covered = texelFetch(atlas, pixel + placement.xy, 0).r;
  }
  result = vec4(color.rgb, 1) * color.a * covered;
}
