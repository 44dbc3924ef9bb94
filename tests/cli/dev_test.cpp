// The dev script, run in a folder of its own with stand-ins for the package manager and the build.
#include "player/host/files.hpp"
#include "tests/cli/matchers.hpp"
#include "tests/cli/workspace.hpp"

using namespace holon::test;

namespace {

class Machine {
 public:
  // `missing` is a shell pattern for the packages that are not installed.
  explicit Machine(const std::string& missing) {
    install("a checkout/dev", holon::host::read_file(HOLON_SOURCE_DIR "/dev"));
    install("bin/dpkg-query", "#!/bin/sh\ncase $3 in " + missing + ") exit 1;; esac; echo '<installed>'");
    install("bin/sudo", "#!/bin/sh\nexec \"$@\"");
    for (const char* program : {"bin/apt-get", "bin/cmake", "bin/ctest", "a checkout/build/bin/holon"}) {
      install(program, "#!/bin/sh\necho \"${0##*/} $*\" >> log");
    }
  }

  // What the script asked the stand-ins to do, then what it printed.
  [[nodiscard]] std::string dev(const std::string& command, const std::string& display = "") const {
    work_.write("log", "");
    const Outcome outcome = work_.run({"env", "-i", "PATH=" + work_.path("bin").string() + ":/usr/bin:/bin",
                                       "DISPLAY=" + display, "a checkout/dev", command});
    CHECK(outcome.exit_code == 0);
    return work_.read("log") + outcome.out;
  }

 private:
  void install(const std::string& name, const std::string& script) const {
    work_.write(name, script);
    std::filesystem::permissions(work_.path(name), std::filesystem::perms::owner_all);
  }

  Workspace work_;
};

}  // namespace

TEST_CASE("dev installs just what a command needs and lacks") {
  const Machine machine("libfmt-dev|catch2|luajit");
  CHECK_THAT(machine.dev("build"), contains("--no-install-recommends libfmt-dev\ncmake "));
  CHECK_THAT(machine.dev("test"), contains("--no-install-recommends libfmt-dev catch2\n") && contains("\nctest "));
  CHECK_THAT(Machine("luajit").dev("test"), !contains("apt-get"));
}

TEST_CASE("dev run plays an example, or with no display renders it and says where") {
  const Machine machine("nothing");
  CHECK_THAT(machine.dev("run", "a display"), contains("\nholon play ") && contains("/examples/fold_grid.holon\n"));
  CHECK_THAT(machine.dev("run"), contains("\nholon render ") && contains("was rendered to /") &&
                                     contains("/a checkout/build/fold_grid.png\n"));
}
