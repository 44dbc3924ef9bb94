// Runs a source that carries what is expected of it in its comments.
//
//   // error: TEXT | TEXT     This line has an error whose message or hint holds each text. There may be no other.
//   // warning: TEXT | TEXT   The same for a warning.
//   // fault: TEXT | TEXT     The scene faults at this line, and the message or instance holds each text.
//   // at SECONDS             The scene is evaluated at this time, and not at 0.
//   // expect STROKE; STROKE  The scene's next strokes. It may draw no others; `// expect nothing` adds none.
//
// The last three belong to the scene that starts above them. A stroke is its points, such as `(0, 0) (1, 2, 3)`, or
// `length L`. Then come `closed` if it is, and perhaps `color (R, G, B, A)`, `width W` and `thickness T`. A number X
// stands for the point (X, 0, 0), as do `false` and `true` for 0 and 1: show.holon draws values so.
//
// Every scene runs on both walkers, optimised and not.
#pragma once

#include <filesystem>
#include <string>

namespace holon::test {

// Makes Catch2 assertions. Returns how many expectations there were.
size_t run_script(const std::filesystem::path& path, const std::string& text);

}  // namespace holon::test
