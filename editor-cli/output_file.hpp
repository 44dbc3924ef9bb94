// A file that is written whole or not at all.
#pragma once

#include <filesystem>
#include <string_view>

#include "player/host/files.hpp"

namespace holon::cli {

// Writes to a draft beside the destination, and renames it on commit. Without a commit, the draft is removed and an
// earlier file stays as it was. Every method throws a Failure that names the file and the cause.
class OutputFile {
 public:
  // Refuses to replace `input`.
  OutputFile(std::filesystem::path path, const std::filesystem::path& input);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  void commit();

 private:
  [[noreturn]] void fail(const std::string& cause) const;

  std::filesystem::path path_;         // As the user wrote it.
  std::filesystem::path destination_;  // With links followed, so that a link stays one.
  std::filesystem::path draft_;        // Empty for a device or a pipe, which is written directly.
  host::File file_;
};

}  // namespace holon::cli
