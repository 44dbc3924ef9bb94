// A scene at play: its parameters, what init made of them, and the latest frame.
#pragma once

#include <cstdint>
#include <span>

#include "holon.h"
#include "runtime/draw/rasteriser.hpp"
#include "runtime/draw/ribbons.hpp"
#include "runtime/loader.hpp"
#include "runtime/parameters.hpp"
#include "runtime/walk/walk.hpp"

struct holon_scene {
 public:
  holon_scene(const holon::LoadedScene& loaded, const holon_scene_def& def);
  holon_scene(const holon_scene&) = delete;
  holon_scene& operator=(const holon_scene&) = delete;
  ~holon_scene();

  // Finishes construction.
  holon_status reserve(holon_error* error);

  template <class Value>
  holon_status set(size_t parameter, Value value, holon_error* error) {
    const holon_status status = parameters_.set(parameter, value, error);
    is_initialised_ = is_initialised_ && status != HOLON_OK;
    return status == HOLON_OUT_OF_MEMORY ? fail_for_memory(error) : status;
  }

  holon_status canvas(holon_canvas& canvas, holon_error* error);
  holon_status evaluate(double time, uint32_t width, uint32_t height, holon_error* error);
  holon_status ribbons(holon_ribbons& ribbons, holon_error* error);
  holon_status pixels(uint8_t* rgba, size_t stride, holon_error* error);

  [[nodiscard]] const holon_allocator& allocator() const { return def_.allocator; }
  [[nodiscard]] const char* name() const { return loaded_.file->name()->c_str(); }
  [[nodiscard]] const holon::Parameters& parameters() const { return parameters_; }
  [[nodiscard]] const holon_view& view() const { return view_; }
  [[nodiscard]] holon_paths paths() const { return paths_; }

 private:
  holon_status initialise(holon_error* error);
  holon_status run(holon::Entry entry, double time, holon::Outcome& outcome, holon_error* error);
  bool rewind(holon::Entry entry);
  holon_status fail_for_memory(holon_error* error) const;

  const holon::LoadedScene& loaded_;
  holon_scene_def def_;
  holon::Isa isa_;
  holon::Threads threads_;
  holon::Memory memory_;
  holon::Parameters parameters_;

  bool is_initialised_ = false;
  holon::Buffer<float> globals_;
  holon_canvas canvas_{};

  holon::PagePool pages_;
  holon::Workspace lead_;
  std::span<holon::Workspace> helpers_;
  holon::Buffer<holon::PolyCost> costs_;
  holon::Buffer<holon::JobOutput> jobs_;
  holon::Buffer<float> registers_;
  holon::Buffer<holon::OpenNode> open_nodes_;

  holon_view view_{};
  holon_paths paths_{};
  holon::RibbonBuilder ribbon_builder_;
  holon::Rasteriser rasteriser_;
};
