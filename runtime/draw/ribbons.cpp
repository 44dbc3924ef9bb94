#include "runtime/draw/ribbons.hpp"

namespace holon {

bool RibbonBuilder::build(const holon_paths& paths, const holon_view& view, holon_ribbons& out, const Threads& threads,
                          Isa isa) {
  out = {};
  if (!batches_.divide(paths, threads)) return false;
  const size_t count = batches_.segment_count();
  if (!corners_.resize(count) || !segments_.resize(count) || !extend_indices(count)) return false;

  threads.share(batches_.all().size(), [&](uint32_t /*worker*/, size_t index) {
    const StrokeBatch& batch = batches_.all()[index];
    HOLON_KERNEL(isa, make_quads)(batch, view, corners_.data() + batch.first_segment,
                                  segments_.data() + batch.first_segment);
  });

  out = {.vertices = reinterpret_cast<const holon_ribbon_vertex*>(corners_.data()),
         .indices = reinterpret_cast<const uint32_t*>(indices_.data()),
         .segments = segments_.data(),
         .segment_count = count,
         .stroke_sizes = batches_.segment_counts().data(),
         .stroke_count = batches_.segment_counts().size()};
  return true;
}

// A quad's indices depend on its number alone, so each is written once and kept.
bool RibbonBuilder::extend_indices(size_t quad_count) {
  const size_t known = indices_.size();
  if (quad_count <= known) return true;
  if (!indices_.resize(quad_count)) return false;
  for (size_t quad = known; quad < quad_count; ++quad) {
    const auto first = static_cast<uint32_t>(4 * quad);
    indices_[quad] = {first, first + 1, first + 2, first + 2, first + 1, first + 3};
  }
  return true;
}

}  // namespace holon
