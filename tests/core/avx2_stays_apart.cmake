# The linker keeps one copy of each inline function. If OBJECTS hold one outside the avx2 namespace, and it has AVX or
# BMI instructions, a CPU without them may be handed it.
foreach(object ${OBJECTS})
  execute_process(COMMAND ${NM} --defined-only ${object} OUTPUT_VARIABLE table COMMAND_ERROR_IS_FATAL ANY)
  if(NOT table MATCHES "4avx2")
    message(FATAL_ERROR "${object} has no AVX2 kernel")
  endif()
  string(REGEX MATCHALL " [TW] [^\n]+" symbols "${table}")
  list(TRANSFORM symbols REPLACE "^ . " "")
  list(FILTER symbols EXCLUDE REGEX "4avx2")
  foreach(symbol ${symbols})
    execute_process(COMMAND ${OBJDUMP} --no-show-raw-insn --disassemble=${symbol} ${object}
                    OUTPUT_VARIABLE code COMMAND_ERROR_IS_FATAL ANY)
    if(code MATCHES ":[ \t]+(v[a-z]+|andn|bls[ir]|bzhi|mulx|popcnt|rorx|s[ah][lr]x)")
      message(FATAL_ERROR "${symbol} in ${object} uses ${CMAKE_MATCH_1}")
    endif()
  endforeach()
endforeach()
