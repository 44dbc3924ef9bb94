// What the compiler has to say about a program, as data.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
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
  std::string excerpt;  // The source line, or a part of a long one, or empty.
  std::string message;
  std::string hint;             // Stands beside the underline: "did you mean 'fold'?"
  uint32_t excerpt_column = 1;  // The column of the excerpt's first character.
};

class Diagnostics {
 public:
  // Errors past this many are dropped, and so are warnings.
  static constexpr size_t max_count = 100;

  void error(Span span, std::string_view message, std::string_view hint = {});
  void warning(Span span, std::string_view message, std::string_view hint = {});
  void add(Diagnostic diagnostic);

  [[nodiscard]] size_t error_count() const { return errors_; }
  [[nodiscard]] bool has_errors() const { return errors_ > 0; }
  // Whether further errors are dropped, so that working out their hints would be wasted.
  [[nodiscard]] bool is_full() const { return errors_ > max_count; }
  // In source order, without repeats.
  [[nodiscard]] std::vector<Diagnostic> take();

 private:
  std::vector<Diagnostic> all_;
  size_t errors_ = 0;
  size_t warnings_ = 0;
};

// "file:line:column: error: message", then the excerpt with its underline and hint. Ends with a line end.
std::string render(const Diagnostic& diagnostic, bool colour = false);

}  // namespace holon::compiler
