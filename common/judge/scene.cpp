#include "judge/scene.hpp"

#include <algorithm>

#include "protocol/signature_match.hpp"

namespace gpulab {
namespace {

/// How many work-items along an axis have data: the launch's `n`, or else a side of the case that
/// the launch is rounded up from. All of them where neither tells.
std::size_t items_with_data(const Scene& scene, uint axis) {
  const Step& launch = scene.trial->plan().steps.at(scene.step);
  const Range& range = launch.range;
  const std::vector<KernelInfo> signatures = scene.evidence->kind.signatures();
  const KernelInfo* kernel = find_kernel(signatures, launch.kernel);
  for (std::size_t place = 0;
       kernel != nullptr && range.dimensions == 1 && place < kernel->parameters.size(); ++place) {
    if (const Argument& size = launch.arguments.at(place); kernel->parameters[place].name == "n") {
      return static_cast<std::size_t>(value_at(size.value, size.element, 0));
    }
  }
  const Case& shape = scene.trial->shape();
  const std::array<std::size_t, 3> sides{shape.n, shape.height, shape.depth};
  const std::size_t side = sides.at(axis);
  const bool rounded = side <= range.global[axis] && side + range.local[axis] > range.global[axis];
  return rounded && range.offset == Triple{} ? side : range.offset[axis] + range.global[axis];
}

}  // namespace

const Suspect* Scene::any_suspect(Suspect::Kind kind, const SuspectTest& test) const {
  if (evidence == nullptr || evidence->simulator == nullptr || !evidence->simulator->build) {
    return nullptr;
  }
  for (const Suspect& candidate : evidence->simulator->build->suspects) {
    if (candidate.kind == kind && (!test || test(candidate))) {
      return &candidate;
    }
  }
  return nullptr;
}

const Suspect* Scene::suspect(Suspect::Kind kind, const SuspectTest& test) const {
  return any_suspect(kind, [&](const Suspect& candidate) {
    return (candidate.kernel.empty() || candidate.kernel == trial->plan().steps.at(step).kernel) &&
           (!test || test(candidate));
  });
}

bool Scene::mentions(std::string_view start, int line) const {
  return evidence != nullptr &&
         std::ranges::any_of(evidence->source.tokens, [&](const Token& token) {
           return (line == 0 || token.line == line) && token.text.starts_with(start);
         });
}

bool Scene::forbids_barriers() const {
  return evidence != nullptr &&
         std::ranges::count(evidence->kind.exercise.forbidden, "barrier") > 0;
}

bool Scene::is_spare(const Triple& global_id) const {
  for (uint axis = 0; trial != nullptr && axis < trial->plan().steps.at(step).range.dimensions;
       ++axis) {
    if (global_id[axis] >= items_with_data(*this, axis)) {
      return true;
    }
  }
  return false;
}

bool Scene::has_spare_items() const {
  if (trial == nullptr) {
    return false;
  }
  const Triple& size = trial->plan().steps.at(step).range.global;
  return is_spare({size[0] - 1, size[1] - 1, size[2] - 1});
}

bool Scene::is_all_integers() const {
  const auto is_float = [](const auto& data) { return data.element == Element::f32; };
  return trial != nullptr && std::ranges::none_of(trial->plan().buffers, is_float) &&
         std::ranges::none_of(trial->plan().steps.at(step).arguments, is_float);
}

}  // namespace gpulab
