#include "runtime/parameters.hpp"

#include <algorithm>

#include "runtime/error.hpp"
#include "vm/fault.hpp"
#include "vm/maths.hpp"

namespace holon {
namespace {

static_assert(HOLON_TYPE_STRING == static_cast<int>(file::Type::String) &&
              HOLON_TYPE_OTHER == static_cast<int>(file::Type::MAX));

// What the value should have been, or null if it is right.
const char* complaint(file::Type type, float value) {
  if (!HOLON_ISA::is_finite(value)) return "finite numbers";
  if (type == file::Type::Int && HOLON_ISA::floor(value) != value) return "whole numbers";
  return type == file::Type::Bool && value != 0 && value != 1 ? "0 or 1" : nullptr;
}

}  // namespace

holon_parameter Parameters::describe(size_t index) const {
  if (index >= count()) return {nullptr, HOLON_TYPE_OTHER, 0, 0};
  const file::Parameter& parameter = *declared_[static_cast<uint32_t>(index)];
  return {parameter.name()->c_str(), static_cast<holon_type>(parameter.type()), parameter.is_array() ? 1 : 0,
          parameter.is_required() ? 1 : 0};
}

holon_status Parameters::set(size_t index, std::span<const float> values, holon_error* error) {
  const holon_parameter parameter = describe(index);
  if (parameter.name == nullptr) return fail(error, HOLON_BAD_ARGUMENT, "there is no such parameter");
  auto refuse = [&](const auto&... cause) {
    return fail(error, HOLON_BAD_ARGUMENT, "'", parameter.name, "' ", cause...);
  };
  if (parameter.type == HOLON_TYPE_STRING) return refuse("takes a string");
  if (parameter.type == HOLON_TYPE_OTHER) return refuse("is of a type that a host cannot set");
  const auto type = static_cast<file::Type>(parameter.type);
  const uint32_t size = component_count(type);
  if (parameter.is_array != 0 ? values.size() % size != 0 : values.size() != size) {
    return refuse("takes ", size, size == 1 ? " number" : " numbers",
                  parameter.is_array != 0 ? " for each element" : "");
  }
  for (const float value : values) {
    if (const char* wanted = complaint(type, value)) return refuse("takes only ", wanted);
  }
  return keep(index, values, error);
}

holon_status Parameters::set(size_t index, std::string_view text, holon_error* error) {
  if (describe(index).type != HOLON_TYPE_STRING) {
    return fail(error, HOLON_BAD_ARGUMENT, "there is no such string parameter");
  }
  return keep(index, std::span(reinterpret_cast<const uint8_t*>(text.data()), text.size()), error);
}

template <class Values>
holon_status Parameters::keep(size_t index, const Values& values, holon_error* error) {
  if (values.size() > max_count || !given_.reserve(given_.size() + 1) ||
      !values_.reserve(values_.size() + values.size())) {
    return fail_out_of_memory(error);
  }
  float* first = values_.begin();
  for (Given& given : given_) {
    if (given.parameter == index) {
      values_.truncate(static_cast<size_t>(std::copy(first + given.size, values_.end(), first) - values_.begin()));
      given_.truncate(static_cast<size_t>(std::copy(&given + 1, given_.end(), &given) - given_.begin()));
      break;
    }
    first += given.size;
  }
  std::copy(values.begin(), values.end(), values_.end());
  const bool has_room =
      values_.resize(values_.size() + values.size()) && given_.push({static_cast<uint32_t>(index), values.size()});
  return has_room ? HOLON_OK : fail_out_of_memory(error);
}

holon_status Parameters::require_values(holon_error* error) const {
  for (uint32_t index = 0; index < count(); ++index) {
    auto is_for_it = [index](const Given& given) { return given.parameter == index; };
    if (declared_[index]->is_required() && std::none_of(given_.begin(), given_.end(), is_for_it)) {
      return fail(error, HOLON_FAULT, "the parameter '", describe(index).name, "' has no default, so it must be set");
    }
  }
  return HOLON_OK;
}

bool Parameters::install(float* globals, Heap& heap) const {
  const float* values = values_.data();
  for (const Given& given : given_) {
    const file::Parameter& parameter = *declared_[given.parameter];
    float* global = globals + parameter.global();
    global[-1] = 1;
    if (is_held_by_handle(parameter)) {
      const uint32_t width = component_count(parameter.type());
      const Array array = heap.make(static_cast<uint32_t>(given.size / width), width, *global);
      if (!array) return false;
      for (uint32_t i = 0; i < given.size; ++i) array.column(i % width)[i / width] = values[i];
    } else {
      std::copy_n(values, given.size, global);
    }
    values += given.size;
  }
  return true;
}

}  // namespace holon
