# Fails if OBJECTS need any symbol but the memory functions that a compiler may call even in freestanding code.
execute_process(COMMAND ${NM} --undefined-only --format=just-symbols ${OBJECTS}
                OUTPUT_VARIABLE needed COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE "(memcpy|memmove|memset|_GLOBAL_OFFSET_TABLE_)\n" "" needed "${needed}")
if(needed)
  message(FATAL_ERROR "The narrow walker needs:\n${needed}")
endif()
