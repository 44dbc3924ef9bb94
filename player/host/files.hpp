// Reading the files that a user names.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>

namespace holon::host {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

// Throws a Failure that names the file and the cause.
std::string read_file(const std::filesystem::path& path);

// With its dot and in lower case, as in ".png".
std::string extension_of(const std::filesystem::path& path);

}  // namespace holon::host
