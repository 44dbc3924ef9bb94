// Each of these writes the frame that the scene evaluated last.
#pragma once

#include "editor-cli/output_file.hpp"
#include "player/host/scene.hpp"

namespace holon::cli {

// 8-bit sRGB with alpha.
void write_png(host::Scene& scene, OutputFile& file);

// The strokes in draw order and world space, one a line. docs/cli.md lists the keys.
void write_json(host::Scene& scene, OutputFile& file);

}  // namespace holon::cli
