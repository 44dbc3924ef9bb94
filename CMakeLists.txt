cmake_minimum_required(VERSION 3.22)
project(holon VERSION 0.1.0 LANGUAGES C CXX)

option(HOLON_WARNINGS_AS_ERRORS "Fail the build on any compiler warning" OFF)
option(HOLON_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

include(cmake/Settings.cmake)

add_subdirectory(spec)
add_subdirectory(vm)
add_subdirectory(runtime)
add_subdirectory(compiler)
add_subdirectory(player)
add_subdirectory(editor-cli)

if(HOLON_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
