// Runs other programs, for the tests of the commands and for the benchmarks.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace holon::test {

struct Outcome {
  int exit_code = 0;  // 128 plus the signal, if one ended the program.
  std::string out;
  std::string err;
  double wall_ms = 0;
  double peak_memory_mb = 0;
};

// No shell sees the arguments. The first is the program, which is looked up in PATH.
Outcome run_process(std::vector<std::string> arguments, const std::filesystem::path& directory = ".");

// A new, empty folder, which goes with all it holds.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace holon::test
