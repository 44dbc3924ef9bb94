target_sources(holon_runtime PRIVATE draw/batches.cpp draw/clip.cpp draw/rasteriser.cpp draw/ribbons.cpp)
holon_add_kernels(holon_runtime draw/band.cpp draw/capsules.cpp draw/projector.cpp draw/quads.cpp)
