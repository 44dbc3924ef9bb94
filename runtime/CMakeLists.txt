add_library(holon_runtime STATIC)
target_include_directories(holon_runtime PUBLIC include)
target_compile_options(holon_runtime PRIVATE ${HOLON_EMBEDDABLE_OPTIONS})
target_link_libraries(holon_runtime PUBLIC holon_vm)
set_target_properties(holon_runtime PROPERTIES LINKER_LANGUAGE CXX)
target_sources(holon_runtime PRIVATE isa.hpp)

include(draw/sources.cmake)
