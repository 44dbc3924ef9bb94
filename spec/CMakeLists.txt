find_program(FLATC flatc REQUIRED)
find_path(FLATBUFFERS_INCLUDE_DIR flatbuffers/flatbuffers.h REQUIRED)
pkg_check_modules(XXHASH REQUIRED libxxhash)

# Generated code must match the installed FlatBuffers, so it is never committed.
add_custom_command(
  OUTPUT holc_generated.h
  COMMAND ${FLATC} --cpp --scoped-enums ${CMAKE_CURRENT_SOURCE_DIR}/holc.fbs
  DEPENDS holc.fbs)

add_library(holon_spec INTERFACE ${CMAKE_CURRENT_BINARY_DIR}/holc_generated.h)
target_include_directories(holon_spec SYSTEM INTERFACE ${CMAKE_CURRENT_BINARY_DIR} ${FLATBUFFERS_INCLUDE_DIR}
                                                       ${XXHASH_INCLUDE_DIRS})

# The commands suggest names as the compiler does, and the player has no compiler.
add_library(holon_suggest STATIC suggest.cpp)
