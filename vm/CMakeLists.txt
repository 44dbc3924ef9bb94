add_library(holon_vm STATIC memory.cpp)
target_compile_options(holon_vm PRIVATE ${HOLON_EMBEDDABLE_OPTIONS})
