// The thread pool, and values on the command line.
#include <sched.h>

#include <algorithm>
#include <chrono>
#include <ctime>
#include <latch>
#include <numbers>
#include <thread>

#include "player/host/thread_pool.hpp"
#include "player/host/values.hpp"
#include "tests/catch.hpp"

using namespace holon::host;
using namespace std::chrono_literals;

namespace {

using Floats = std::vector<float>;

template <class Task>
void run(ThreadPool& pool, uint32_t count, Task task) {
  const holon_parallel_for lent = pool.parallel_for();
  lent.run(lent.user, [](void* context, uint32_t index) { (*static_cast<Task*>(context))(index); }, &task, count);
}

Floats one(const char* text, holon_type type) { return parse_value(text, type, false).value(); }
Floats many(const char* text, holon_type type) { return parse_value(text, type, true).value(); }

}  // namespace

TEST_CASE("a pool runs each index once, and has finished when it returns") {
  const uint32_t threads = GENERATE(1U, 2U, 5U);
  ThreadPool pool(threads);
  std::vector<int> runs(threads);
  std::vector<int> expected(threads);
  for (uint32_t round = 0; round < 3000; round++) {
    const uint32_t count = round % (threads + 1);
    run(pool, count, [&](uint32_t index) { runs[index]++; });
    for (uint32_t index = 0; index < count; index++) expected[index]++;
    if (runs != expected) FAIL("round " << round);
    if (round % 500 == 0) std::this_thread::sleep_for(2ms);
  }
  CHECK(runs == expected);
}

TEST_CASE("sleeping workers wake and work beside the caller, who waits for the slowest") {
  ThreadPool pool(3);
  std::this_thread::sleep_for(5ms);
  std::latch all_started(3);
  std::vector<std::thread::id> threads(3);
  run(pool, 3, [&](uint32_t index) {
    all_started.arrive_and_wait();
    std::this_thread::sleep_for(index * 5ms);
    threads[index] = std::this_thread::get_id();
  });
  CHECK(threads[0] == std::this_thread::get_id());
  CHECK(threads[1] != threads[2]);
  CHECK(std::ranges::count(threads, std::thread::id()) == 0);
}

TEST_CASE("an idle pool sleeps") {
  ThreadPool pool(3);
  run(pool, 3, [](uint32_t) {});
  const std::clock_t before = std::clock();
  std::this_thread::sleep_for(200ms);
  CHECK(std::clock() - before < CLOCKS_PER_SEC / 20);
}

TEST_CASE("the default thread count follows the process's affinity") {
  uint32_t cores = 0;
  std::jthread([&] {
    cpu_set_t only{};
    CPU_SET(sched_getcpu(), &only);
    sched_setaffinity(0, sizeof only, &only);
    cores = available_cores();
  }).join();
  CHECK(cores == 1);
}

TEST_CASE("numbers take units, constants, products and quotients") {
  using std::numbers::pi;
  CHECK(parse_number("-1.5e2") == -150);
  CHECK(parse_number(" 010 ") == 10);
  CHECK(parse_number("150ms") == 0.15);
  CHECK(parse_number("2s") == 2);
  CHECK(parse_number("90deg") == pi / 2);
  CHECK(parse_number("0.5turn") == pi);
  CHECK(parse_number("-tau / 4 * 3") == -1.5 * pi);
  for (const char* text :
       {"", "-", "nan", "inf", "1e999", "1/0", "0x10", "1,5", "3px", "2pi", "pies", "1 2", "2*", "1+2"}) {
    CAPTURE(text);
    CHECK_FALSE(parse_number(text).has_value());
  }
}

TEST_CASE("values are read by their parameter's type") {
  CHECK(one("1e3", HOLON_TYPE_INT) == Floats{1000});
  CHECK(one("true", HOLON_TYPE_BOOL) == Floats{1});
  CHECK(one("false", HOLON_TYPE_BOOL) == Floats{0});
  CHECK(one("(1, -2,)", HOLON_TYPE_VEC2) == Floats{1, -2});
  CHECK(one("1,2,3", HOLON_TYPE_VEC3) == Floats{1, 2, 3});
  CHECK(one("(1, 2)", HOLON_TYPE_VEC3) == Floats{1, 2, 0});
  CHECK(one("#FF3300", HOLON_TYPE_COLOR) == Floats{1, 0.2F, 0, 1});
  CHECK(one("#0000ff33", HOLON_TYPE_COLOR) == Floats{0, 0, 1, 0.2F});
  CHECK(one("rgb(1, 0.5, 0)", HOLON_TYPE_COLOR) == Floats{1, 0.5, 0, 1});
  CHECK(one("rgba(1, 0.5, 0, 0.25)", HOLON_TYPE_COLOR) == Floats{1, 0.5, 0, 0.25});
  CHECK(one("blue", HOLON_TYPE_COLOR) == one("#00a2ff", HOLON_TYPE_COLOR));
  CHECK(one("grey", HOLON_TYPE_COLOR) == one("gray", HOLON_TYPE_COLOR));

  CHECK(many("[1, 2, 3]", HOLON_TYPE_FLOAT) == Floats{1, 2, 3});
  CHECK(many("1,2", HOLON_TYPE_INT) == Floats{1, 2});
  CHECK(many("[]", HOLON_TYPE_VEC3).empty());
  CHECK(many("[(1, 2), (3, 4, 5)]", HOLON_TYPE_VEC3) == Floats{1, 2, 0, 3, 4, 5});
  CHECK(many("[white, #000000]", HOLON_TYPE_COLOR) == Floats{1, 1, 1, 1, 0, 0, 0, 1});

  CHECK(parse_string(R"(a "b" \n)") == R"(a "b" \n)");
  CHECK(parse_string(R"("a \"b\" \n\\")") == "a \"b\" \n\\");
}

TEST_CASE("a value of another type or size is refused") {
  const std::vector<std::pair<const char*, holon_type>> wrong = {
      {"1e39", HOLON_TYPE_FLOAT},  {"true", HOLON_TYPE_FLOAT},    {"1,2", HOLON_TYPE_FLOAT},
      {"2.5", HOLON_TYPE_INT},     {"yes", HOLON_TYPE_BOOL},      {"1", HOLON_TYPE_VEC2},
      {"1,2,3", HOLON_TYPE_VEC2},  {"(1,2,3", HOLON_TYPE_VEC3},   {"1,2,3,4", HOLON_TYPE_VEC3},
      {"#fff", HOLON_TYPE_COLOR},  {"#00a2fg", HOLON_TYPE_COLOR}, {"rgb(1,1)", HOLON_TYPE_COLOR},
      {"mauve", HOLON_TYPE_COLOR}, {"", HOLON_TYPE_COLOR},
  };
  for (const auto& entry : wrong) {
    CAPTURE(entry.first);
    CHECK_FALSE(parse_value(entry.first, entry.second, false).has_value());
  }
  CHECK_FALSE(parse_value("[1, 2.5]", HOLON_TYPE_INT, true).has_value());
  CHECK_FALSE(parse_value("[1, 2", HOLON_TYPE_FLOAT, true).has_value());
  CHECK_FALSE(parse_value("[1,, 2]", HOLON_TYPE_FLOAT, true).has_value());
}
