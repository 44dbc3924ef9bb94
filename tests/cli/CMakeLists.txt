holon_add_test(host SOURCES host_test.cpp LIBRARIES holon_host)
