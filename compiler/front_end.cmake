# The library's sources are built in, so that the compiler needs no files of its own.
file(GLOB library_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_LIST_DIR} ${CMAKE_CURRENT_LIST_DIR}/std/*.holon)
set(library_entries "")
foreach(library_file ${library_files})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${library_file})
  file(READ ${CMAKE_CURRENT_LIST_DIR}/${library_file} library_text)
  string(APPEND library_entries "{\"${library_file}\", R\"holon(${library_text})holon\"},\n")
endforeach()
file(CONFIGURE OUTPUT library_files.inc CONTENT "@library_entries@" @ONLY)
target_include_directories(holon_compiler PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# The commands suggest names too, and the player has no compiler.
add_library(holon_suggest STATIC suggest.cpp)
target_link_libraries(holon_compiler PRIVATE holon_suggest)

target_sources(
  holon_compiler
  PRIVATE diagnostic.cpp
          source.cpp
          syntax/lexer.cpp
          syntax/literals.cpp
          syntax/parse_definitions.cpp
          syntax/parse_expressions.cpp
          syntax/parse_statements.cpp
          syntax/parser.cpp
          check/agreements.cpp
          check/angles.cpp
          check/calls.cpp
          check/check.cpp
          check/conversions.cpp
          check/definitions.cpp
          check/dependencies.cpp
          check/drawing.cpp
          check/expressions.cpp
          check/functions.cpp
          check/modules.cpp
          check/names.cpp
          check/operators.cpp
          check/overloads.cpp
          check/scope.cpp
          check/statements.cpp
          check/type.cpp)
