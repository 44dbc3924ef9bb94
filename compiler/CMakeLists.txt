find_package(fmt REQUIRED)

file(GLOB back_end CONFIGURE_DEPENDS lower/*.cpp optimise/*.cpp emit/*.cpp)
add_library(holon_compiler STATIC compiler.cpp ${back_end})
target_link_libraries(holon_compiler PRIVATE fmt::fmt holon_spec holon_vm)

include(front_end.cmake)
