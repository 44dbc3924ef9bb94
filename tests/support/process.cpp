#include "tests/support/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "editor-cli/timing.hpp"
#include "player/host/files.hpp"

namespace holon::test {

Outcome run_process(std::vector<std::string> arguments, const std::filesystem::path& directory) {
  // Files, unlike pipes, never fill up and stall the program.
  const ScratchFolder streams;
  const std::filesystem::path out = streams.path() / "out";
  const std::filesystem::path err = streams.path() / "err";
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out.c_str(), O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, err.c_str(), O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR);
  posix_spawn_file_actions_addchdir_np(&actions, directory.c_str());

  std::vector<char*> argv(arguments.size() + 1);
  for (size_t index = 0; index < arguments.size(); index++) argv[index] = arguments[index].data();

  const cli::Stopwatch stopwatch;
  pid_t child = 0;
  const int problem = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (problem != 0) throw std::system_error(problem, std::generic_category(), "cannot run " + arguments[0]);
  int status = 0;
  rusage usage{};
  wait4(child, &status, 0, &usage);
  const double wall_ms = stopwatch.milliseconds();

  return {
      .exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
      .out = host::read_file(out),
      .err = host::read_file(err),
      .wall_ms = wall_ms,
      .peak_memory_mb = static_cast<double>(usage.ru_maxrss) * 1024 / 1e6,
  };
}

ScratchFolder::ScratchFolder() {
  std::string name = std::filesystem::temp_directory_path() / "holon-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category(), "cannot make " + name);
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace holon::test
