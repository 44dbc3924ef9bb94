#include "player/host/files.hpp"

#include <array>
#include <cctype>
#include <cerrno>
#include <cstring>

#include "player/host/failure.hpp"

namespace holon::host {
namespace {

constexpr size_t max_file_mebibytes = 256;
constexpr size_t block_size = size_t{1} << 16;

}  // namespace

std::string read_file(const std::filesystem::path& path) {
  const auto refuse = [&](const std::string& cause) { return Failure("cannot read the file: " + cause, path); };
  const File file(std::fopen(path.c_str(), "rb"));
  if (!file) throw refuse(std::strerror(errno));

  std::string content;
  std::array<char, block_size> block;
  while (std::feof(file.get()) == 0) {
    const size_t size = std::fread(block.data(), 1, block.size(), file.get());
    if (std::ferror(file.get()) != 0) throw refuse(std::strerror(errno));
    if (content.size() + size > max_file_mebibytes << 20) {
      throw refuse("it is larger than " + std::to_string(max_file_mebibytes) + " MiB");
    }
    content.append(block.data(), size);
  }
  return content;
}

std::string extension_of(const std::filesystem::path& path) {
  std::string extension = path.extension();
  for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return extension;
}

}  // namespace holon::host
