find_package(fmt REQUIRED)
holon_add_test(language SOURCES scenes_test.cpp script.cpp scripts_test.cpp strokes.cpp
               LIBRARIES holon_compiler holon_host fmt::fmt)
