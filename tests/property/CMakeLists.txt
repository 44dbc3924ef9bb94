find_package(fmt REQUIRED)

# Unlike other test code, this runs for longer than it compiles.
add_library(holon_random_programs STATIC agreement.cpp expressions.cpp generator.cpp statements.cpp)
set_source_files_properties(agreement.cpp generator.cpp PROPERTIES COMPILE_OPTIONS -O1)
set_source_files_properties(expressions.cpp statements.cpp PROPERTIES COMPILE_OPTIONS -O0)
target_link_libraries(holon_random_programs PUBLIC holon_host PRIVATE holon_compiler fmt::fmt)

holon_add_test(property SOURCES property_test.cpp LIBRARIES holon_random_programs)
