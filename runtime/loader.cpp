#include "runtime/loader.hpp"

#include <algorithm>
#include <bit>

#include "runtime/error.hpp"
#include "vm/verifier.hpp"

namespace holon {
namespace {

// The VM reads the file's own tables.
static_assert(std::endian::native == std::endian::little);
static_assert(sizeof(Node) == sizeof(file::Node) && sizeof(Function) == sizeof(file::Function));

template <class Item, class Vector>
std::span<const Item> view(const Vector* vector) {
  return {reinterpret_cast<const Item*>(vector->Data()), vector->size()};
}

template <class Root>
const Root* open_root(std::span<const uint8_t> bytes, const char* identifier) {
  if (bytes.size() >= FLATBUFFERS_MAX_BUFFER_SIZE) return nullptr;
  flatbuffers::Verifier verifier(bytes.data(), bytes.size());
  return verifier.VerifyBuffer<Root>(identifier) ? flatbuffers::GetRoot<Root>(bytes.data()) : nullptr;
}

holon_status fail_damaged(holon_error* error, const char* cause) {
  return fail(error, HOLON_BAD_PROGRAM, "the .holc file is damaged: ", cause);
}

// Returns the program inside the envelope.
holon_status unwrap(std::span<const uint8_t> bytes, std::span<const uint8_t>& program, holon_error* error) {
  constexpr size_t identifier_end = 8;
  if (bytes.size() < identifier_end || !file::HolcBufferHasIdentifier(bytes.data())) {
    return fail(error, HOLON_BAD_PROGRAM, "this is not a .holc file");
  }
  const auto* envelope = open_root<file::Holc>(bytes, file::HolcIdentifier());
  if (envelope == nullptr) return fail_damaged(error, "it is cut short or malformed");
  if (envelope->version() != file::version) {
    return fail(error, HOLON_BAD_PROGRAM, "the .holc file has format version ", envelope->version(),
                ", but this release reads version ", file::version);
  }
  program = view<uint8_t>(envelope->program());
  if (program.data() + program.size() != bytes.data() + bytes.size()) return fail_damaged(error, "it has extra bytes");
  if (file::hash(program.data(), program.size()) != envelope->hash()) {
    return fail_damaged(error, "its contents do not match their hash");
  }
  return HOLON_OK;
}

bool is_sound(const file::Parameter& parameter, uint32_t globals) {
  if (parameter.type() > file::Type::MAX || (parameter.is_array() && parameter.type() == file::Type::String)) {
    return false;
  }
  const uint32_t size = is_held_by_handle(parameter) ? 1 : component_count(parameter.type());
  return parameter.global() >= 1 && uint64_t{parameter.global()} + size <= globals;
}

holon_status check(LoadedScene& scene, holon_error* error) {
  const Verdict verdict = verify(scene.program);
  if (verdict.problem != nullptr) {
    return fail(error, HOLON_BAD_PROGRAM, "the bytecode is unsound near node ", verdict.node, ": ", verdict.problem);
  }
  scene.stack_size = verdict.stack_size;
  for (const file::Parameter* parameter : *scene.file->parameters()) {
    if (!is_sound(*parameter, scene.program.globals)) return fail_damaged(error, "a parameter is malformed");
  }
  return HOLON_OK;
}

}  // namespace

uint32_t component_count(file::Type type) {
  switch (type) {
    case file::Type::Vec2: return 2;
    case file::Type::Vec3: return 3;
    case file::Type::Color: return 4;
    case file::Type::Other: return 0;
    default: return 1;
  }
}

}  // namespace holon

holon_status holon_program::load(std::span<const uint8_t> file, holon_error* error) {
  using namespace holon;
  // The copy is aligned, which the FlatBuffers verifier takes for granted.
  if (!bytes.resize(file.size())) return fail_out_of_memory(error);
  std::copy(file.begin(), file.end(), bytes.begin());
  std::span<const uint8_t> contents;
  if (const holon_status status = unwrap(bytes.span(), contents, error); status != HOLON_OK) return status;
  const auto* root = open_root<file::Program>(contents, nullptr);
  if (root == nullptr) return fail_damaged(error, "its tables are malformed");

  uint64_t bytecode_size = 0;
  for (const file::Scene* scene : *root->scenes()) {
    const Program program{view<Node>(scene->nodes()), view<uint8_t>(scene->code()), view<float>(scene->constants()),
                          view<Function>(scene->functions()), scene->globals()};
    // Scenes that shared their bytecode could make a small file take very long to verify.
    bytecode_size += program.nodes.size_bytes() + program.code.size_bytes() + program.functions.size_bytes();
    if (bytecode_size > contents.size()) return fail_damaged(error, "its scenes overlap");
    if (!scenes.push({scene, program, 0})) return fail_out_of_memory(error);
    if (const holon_status status = check(scenes.back(), error); status != HOLON_OK) return status;
  }
  return HOLON_OK;
}
