#include "editor-cli/output_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <random>
#include <utility>

#include "player/host/failure.hpp"

namespace holon::cli {

namespace fs = std::filesystem;

OutputFile::OutputFile(fs::path path, const fs::path& input) : path_(std::move(path)) {
  std::error_code problem;
  if (fs::equivalent(path_, input, problem)) fail("it is the input");
  const fs::file_status earlier = fs::status(path_, problem);
  if (fs::exists(earlier) && access(path_.c_str(), W_OK) != 0) fail(std::strerror(errno));

  if (fs::exists(earlier) && !fs::is_regular_file(earlier)) {
    file_.reset(std::fopen(path_.c_str(), "wb"));
  } else {
    destination_ = fs::weakly_canonical(path_, problem);
    if (problem) fail(problem.message());
    draft_ = destination_.parent_path() / fmt::format(".holon-{:08x}.part", std::random_device()());
    file_.reset(std::fopen(draft_.c_str(), "wbx"));
  }
  if (!file_) fail(std::strerror(errno));
  if (fs::is_regular_file(earlier)) fs::permissions(draft_, earlier.permissions(), problem);
}

OutputFile::~OutputFile() {
  std::error_code ignored;
  if (!draft_.empty()) fs::remove(draft_, ignored);
}

void OutputFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) fail(std::strerror(errno));
}

void OutputFile::commit() {
  if (std::fclose(file_.release()) != 0) fail(std::strerror(errno));
  if (!draft_.empty() && std::rename(draft_.c_str(), destination_.c_str()) != 0) fail(std::strerror(errno));
  draft_.clear();
}

void OutputFile::fail(const std::string& cause) const { throw host::Failure("cannot write the file: " + cause, path_); }

}  // namespace holon::cli
