find_package(X11 REQUIRED)

holon_add_test(player SOURCES gl_screen.cpp playback_test.cpp renderer_test.cpp
               LIBRARIES holon_player holon_test_drawing)

holon_add_test(window SOURCES desktop.cpp window_test.cpp LIBRARIES holon_test_picture holon_test_support X11::X11)
add_dependencies(test_window holon holon-player)
