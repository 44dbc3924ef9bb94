add_library(holon_test_pictures STATIC picture.cpp reference.cpp sketch.cpp)
target_link_libraries(holon_test_pictures PUBLIC holon_host)

holon_add_test(draw SOURCES memory_test.cpp rasteriser_test.cpp ribbons_test.cpp LIBRARIES holon_test_pictures)
