#include "tests/draw/picture.hpp"

#include <png.h>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

namespace holon::test {
namespace {

std::vector<int> differences(const Picture& a, const Picture& b) {
  if (a.width != b.width || a.height != b.height) throw std::invalid_argument("the pictures differ in size");
  std::vector<int> found(a.pixels.size());
  for (size_t index = 0; index < found.size(); ++index) {
    for (size_t channel = 0; channel < sizeof(Pixel); ++channel) {
      found[index] = std::max(found[index], std::abs(a.pixels[index][channel] - b.pixels[index][channel]));
    }
  }
  return found;
}

}  // namespace

Picture read_png(const std::filesystem::path& path) {
  png_image image{.version = PNG_IMAGE_VERSION};
  if (png_image_begin_read_from_file(&image, path.c_str()) == 0) throw std::runtime_error(image.message);
  image.format = PNG_FORMAT_RGBA;
  Picture picture(image.width, image.height);
  png_image_finish_read(&image, nullptr, picture.bytes(), 0, nullptr);
  if (image.warning_or_error != 0) throw std::runtime_error(image.message);
  return picture;
}

double ink(const Picture& picture) {
  double sum = 0;
  for (const Pixel& pixel : picture.pixels) sum += pixel[0];
  return sum / 255;
}

size_t count_reds(const Picture& picture, int low, int high) {
  return std::ranges::count_if(picture.pixels, [&](const Pixel& pixel) { return low <= pixel[0] && pixel[0] <= high; });
}

int greatest_difference(const Picture& a, const Picture& b) { return std::ranges::max(differences(a, b)); }

double share_differing(const Picture& a, const Picture& b, int tolerance) {
  const auto count = std::ranges::count_if(differences(a, b), [&](int difference) { return difference > tolerance; });
  return static_cast<double>(count) / static_cast<double>(a.pixels.size());
}

}  // namespace holon::test
