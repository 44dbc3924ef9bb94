find_package(fmt REQUIRED)

add_library(holon_compiler STATIC compiler.hpp)
target_link_libraries(holon_compiler PRIVATE fmt::fmt)
set_target_properties(holon_compiler PROPERTIES LINKER_LANGUAGE CXX)

include(front_end.cmake)
