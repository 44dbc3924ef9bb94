#include "tests/cli/workspace.hpp"

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "player/host/files.hpp"

namespace holon::test {

void Workspace::write(const std::string& name, const std::string& content) const {
  std::filesystem::create_directories(path(name).parent_path());
  std::ofstream(path(name), std::ios::binary) << content;
}

std::string Workspace::read(const std::string& name) const { return host::read_file(path(name)); }

Words Workspace::files() const {
  Words names;
  for (const auto& entry : std::filesystem::directory_iterator(folder_.path())) {
    names.push_back(entry.path().filename());
  }
  std::ranges::sort(names);
  return names;
}

Outcome Workspace::run(const Words& command) const { return run_process(command, folder_.path()); }

Outcome Workspace::holon(Words arguments) const {
  arguments.insert(arguments.begin(), HOLON_BIN_DIR "/holon");
  return run(arguments);
}

void Workspace::succeed(const Words& arguments) const {
  const Outcome outcome = holon(arguments);
  if (outcome.exit_code != 0 || !outcome.err.empty()) throw std::runtime_error(failure(outcome));
}

void Workspace::render(const std::string& output, Words arguments) const {
  arguments.insert(arguments.begin(), {"render", "-o", output});
  succeed(arguments);
}

std::vector<Stroke> Workspace::strokes(Words arguments) const {
  render("frame.json", std::move(arguments));
  const nlohmann::json frame = nlohmann::json::parse(read("frame.json"));
  std::vector<Stroke> strokes;
  for (const nlohmann::json& stroke : frame.at("strokes")) {
    strokes.push_back({stroke.at("points"), stroke.at("closed"), stroke.at("color"), stroke.at("width"),
                       stroke.value("thickness", 0.0F)});
  }
  return strokes;
}

Picture Workspace::picture(Words arguments) const {
  render("frame.png", std::move(arguments));
  return read_png(path("frame.png"));
}

double json_number(const std::string& json, const std::string& key) { return nlohmann::json::parse(json).at(key); }

std::string failure(const Outcome& outcome) {
  return std::string("exit ").append(std::to_string(outcome.exit_code)).append(": ").append(outcome.err);
}

}  // namespace holon::test
