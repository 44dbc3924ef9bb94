// The .holc file: the schema's generated code, and what the schema cannot say.
#pragma once

#include <cstddef>
#include <cstdint>

#define XXH_INLINE_ALL
#include <holc_generated.h>
#include <xxhash.h>

namespace holon::file {

inline constexpr uint32_t version = 1;

inline uint64_t hash(const uint8_t* bytes, size_t size) { return XXH3_64bits(bytes, size); }

}  // namespace holon::file
