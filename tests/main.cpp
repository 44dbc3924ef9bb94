// Catch2 version 2 has no library of its own to link.
#define CATCH_CONFIG_MAIN
#include "tests/catch.hpp"
