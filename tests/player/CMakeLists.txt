holon_add_test(player SOURCES gl_screen.cpp playback_test.cpp renderer_test.cpp
               LIBRARIES holon_player holon_test_pictures)
