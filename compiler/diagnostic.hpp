// What the compiler has to say about a program, as data.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compiler/source.hpp"

namespace holon::compiler {

enum class Severity : uint8_t { error, warning };

// Stands on its own, so that it outlives the sources.
struct Diagnostic {
  Severity severity = Severity::error;
  std::string file;
  Position position;    // Line 0 if the message is about the whole file.
  uint32_t length = 1;  // Characters to underline.
  std::string excerpt;  // The source line, or empty.
  std::string message;
  std::string hint;  // Stands beside the underline: "did you mean 'fold'?"
};

class Diagnostics {
 public:
  void error(Span span, std::string message, std::string hint = {});
  void warning(Span span, std::string message, std::string hint = {});
  void add(Diagnostic diagnostic);

  [[nodiscard]] bool has_errors() const;
  // In source order, without repeats.
  [[nodiscard]] std::vector<Diagnostic> take();

 private:
  std::vector<Diagnostic> all_;
};

// "file:line:column: error: message", then the excerpt with its underline and hint. Ends with a line end.
std::string render(const Diagnostic& diagnostic, bool colour = false);

}  // namespace holon::compiler
