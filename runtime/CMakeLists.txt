add_library(holon_runtime STATIC
  api.cpp arena.cpp blame.cpp error.cpp loader.cpp parameters.cpp scene.cpp view.cpp
  draw/batches.cpp draw/clip.cpp draw/rasteriser.cpp draw/ribbons.cpp
  walk/narrow.cpp walk/stroke_log.cpp)
target_include_directories(holon_runtime PUBLIC include)
target_compile_options(holon_runtime PRIVATE ${HOLON_EMBEDDABLE_OPTIONS})
target_link_libraries(holon_runtime PUBLIC holon_vm PRIVATE holon_spec)
holon_add_kernels(holon_runtime draw/band.cpp draw/capsules.cpp draw/projector.cpp draw/quads.cpp walk/wide.cpp)

# A few predicted comparisons dispatch an op quicker than one indirect jump does.
set_source_files_properties(walk/wide.cpp walk/narrow.cpp PROPERTIES COMPILE_OPTIONS -fno-jump-tables)
