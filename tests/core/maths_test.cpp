// The VM's maths, against the C library's in doubles.
#include <cmath>
#include <random>

#include "tests/catch.hpp"
#include "tests/core/running.hpp"
#include "vm/ops.hpp"

namespace {

using holon::Op;
namespace vm = holon::baseline;

constexpr float infinity = vm::infinity;

template <class Error>
double worst(float low, float high, Error error) {
  std::mt19937 random(1);
  std::uniform_real_distribution<float> any(low, high);
  double most = 0;
  for (int i = 0; i < 20'000; ++i) {
    const float x = any(random);
    const double size = std::abs(error(x, any(random)));
    most = size <= most ? most : size;  // Keeps a NaN.
    if (std::isnan(most)) break;
  }
  return most;
}

template <Op op>
bool is_alike_at_both_widths() {
  const float samples[] = {0,      -0.0F, 1,        -1,     0.5F,     -2.5F,     3,
                           1e-40F, 4097,  16777216, -3e38F, infinity, -infinity, vm::not_a_number};
  for (const float a : samples) {
    for (const float b : samples) {
      const float one = vm::compute<op>(a, b, 0.25F);
      const float lane =
          vm::compute<op>(vm::Floats{7, a, 1e9F, 0}, vm::Floats{2, b, 3, 0}, vm::splat<vm::Floats>(0.25F))[1];
      if (vm::bits_of(one) != vm::bits_of(lane) && !(std::isnan(one) && std::isnan(lane))) return false;
    }
  }
  return true;
}

}  // namespace

TEST_CASE("sines are accurate, for large angles too") {
  const float range = GENERATE(4.0F, 5000.0F, 1e8F);
  CHECK(worst(-range, range, [](float x, float) { return vm::sin(x) - std::sin(double{x}); }) < 4e-7);
  CHECK(worst(-range, range, [](float x, float) { return vm::cos(x) - std::cos(double{x}); }) < 4e-7);
}

TEST_CASE("the other functions are accurate") {
  CHECK(worst(-5, 5, [](float y, float x) { return vm::atan2(y, x) - std::atan2(double{y}, double{x}); }) < 4e-7);
  CHECK(worst(-80, 80, [](float x, float) { return vm::exp(x) / std::exp(double{x}) - 1; }) < 7e-8);
  CHECK(worst(1e-3F, 1e3F, [](float x, float) { return vm::log(x) / std::log(double{x}) - 1; }) < 7e-8);
  CHECK(worst(0.1F, 20, [](float x, float y) { return vm::power(x, y) / std::pow(double{x}, double{y}) - 1; }) < 7e-8);
  CHECK(worst(-1e6F, 1e6F, [](float x, float) { return vm::floor(x) - std::floor(x); }) == 0);
  CHECK(worst(-1e6F, 1e6F, [](float x, float) { return vm::round(x) - std::round(x); }) == 0);
}

TEST_CASE("exact results are exact") {
  CHECK(vm::cos(0.0F) == 1);
  CHECK(vm::sin(0.0F) == 0);
  CHECK(vm::sin(vm::pi / 2) == 1);
  CHECK(vm::exp(0.0F) == 1);
  CHECK(vm::log(1.0F) == 0);
  CHECK(vm::power(2.0F, 20.0F) == 1048576);
  CHECK(vm::power(-3.0F, 5.0F) == -243);
  CHECK(vm::power(81.0F, 0.5F) == 9);
  CHECK(vm::round(0.49999997F) == 0);
  CHECK(vm::round(-2.5F) == -3);
  CHECK(vm::modulo(1e10F, 7.0F) == 4);
}

TEST_CASE("mix is exact at its ends, and normalize at any size") {
  holon::test::Running running(holon::test::compile(R"(
    scene S(one = 1) {
      line((mix(0.7, 0.1, one), mix(1e8, 1, one), mix(0.7, 0.1, 0)), (0, 0))
      line(normalize((1e-25 * one, 0, 0)), normalize((0, -1e30 * one)))
    })"));
  REQUIRE(running.evaluate() == HOLON_OK);
  CHECK(running.coordinates() == std::vector<float>{0.1F, 1, 0.7F, 0, 0, 0, 1, 0, 0, 0, -1, 0});
}

TEST_CASE("edge cases are defined") {
  CHECK(std::isnan(vm::sin(infinity)));
  CHECK(std::abs(vm::cos(3e38F)) <= 1);
  CHECK(vm::atan2(0.0F, 0.0F) == 0);
  CHECK(vm::atan2(-0.0F, -1.0F) == vm::pi);
  CHECK(vm::exp(1000.0F) == infinity);
  CHECK(vm::exp(-infinity) == 0);
  CHECK(vm::log(0.0F) == -infinity);
  CHECK(vm::log(1e-40F) == Approx(std::log(double{1e-40F})));
  CHECK(std::isnan(vm::log(-1.0F)));
  CHECK(vm::power(0.0F, 0.0F) == 1);
  CHECK(vm::power(0.0F, -1.0F) == infinity);
  CHECK(std::isnan(vm::power(-8.0F, 0.5F)));
  CHECK(std::isnan(vm::modulo(1.0F, 0.0F)));
  CHECK(vm::modulo(-1e-10F, 1.0F) < 1);
  CHECK(vm::modulo(7.0F, -3.0F) == -2);
}

TEST_CASE("every op gives a lane the bits that it gives a float"){
#define HOLON_CHECK(number, name, ...) CHECK(is_alike_at_both_widths<Op::name>());
    HOLON_MATH_OPS(HOLON_CHECK)
#undef HOLON_CHECK
}

TEST_CASE("noise is smooth, and fills much of its range") {
  auto at = [](float x, float y) { return vm::noise(x, y, 0.0F); };
  CHECK(worst(-50, 50, [&](float x, float y) { return at(x + 1e-3F, y) - at(x, y); }) < 4e-3);
  CHECK(worst(-50, 50, at) > 0.7);
  CHECK(worst(-50, 50, at) <= 1);
}
