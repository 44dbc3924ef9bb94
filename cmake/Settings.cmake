if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include_directories(${PROJECT_SOURCE_DIR})

# Fused multiply-adds would give other bits on other CPUs.
add_compile_options(-ffp-contract=off -fno-math-errno)
add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # It warns falsely about "text" + std::string (GCC bug 105651).
  add_compile_options(-Wno-restrict)
endif()
if(HOLON_WARNINGS_AS_ERRORS)
  add_compile_options(-Werror)
endif()

# What lets the VM and the runtime go into any host.
set(HOLON_EMBEDDABLE_OPTIONS -fno-exceptions -fno-rtti)

find_package(PkgConfig REQUIRED)

# Adds sources to `target` once for each instruction set; see runtime/isa.hpp.
function(holon_add_kernels target)
  target_sources(${target} PRIVATE ${ARGN})
  if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    return()
  endif()
  add_library(${target}_avx2 OBJECT ${ARGN})
  target_compile_definitions(${target}_avx2 PRIVATE HOLON_ISA=avx2 HOLON_HAS_AVX2_KERNELS)
  # Always optimised, so that no shared inline function is left behind in an AVX2 copy.
  target_compile_options(${target}_avx2 PRIVATE ${HOLON_EMBEDDABLE_OPTIONS} -mavx2 -mbmi -mbmi2 -mpopcnt -O3)
  target_include_directories(${target}_avx2 PRIVATE $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
  target_compile_definitions(${target} PUBLIC HOLON_HAS_AVX2_KERNELS)
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_avx2>)
endfunction()
