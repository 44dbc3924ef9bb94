#include "editor-cli/commands.hpp"
#include "editor-cli/output_file.hpp"

namespace holon::cli {

void build(const Input& input, std::string_view holc, const std::filesystem::path& output) {
  if (is_compiled(input) && !input.options.source_map) throw host::Failure("--strip needs the .holon source");
  OutputFile file(output, input.path);
  file.write(holc);
  file.commit();
}

}  // namespace holon::cli
