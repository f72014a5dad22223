#include "exercise/exercise.hpp"

namespace gpulab::labs::index_space {

/// The case's parameter is the offset in dimension 0. The other offsets and group sides follow.
Range range_of(const Case& shape) {
  const auto side_for = [](uint size) -> std::size_t { return size == 1 ? 1 : 2 + size % 2; };
  Range range = cover_3d({shape.n, shape.height, shape.depth},
                         {shape.group, side_for(shape.height), side_for(shape.depth)});
  range.dimensions = shape.depth > 1 ? 3 : shape.height > 1 ? 2 : 1;
  for (uint axis = 0; axis < range.dimensions && shape.parameter != 0; ++axis) {
    range.offset[axis] = shape.parameter + 2 * axis;
  }
  return range;
}

void prepare(Trial& trial) {
  const Range range = range_of(trial.shape());
  const std::size_t cells = volume(range.global);
  std::vector<uint> globals(cells);
  std::vector<uint> groups(cells);
  std::vector<uint> locals(cells);
  for (std::size_t cell = 0; cell < cells; ++cell) {
    std::size_t rest = cell;
    for (std::size_t axis = 0, weight = 1; axis < 3; ++axis, weight *= 100) {
      const std::size_t place = rest % range.global[axis];
      rest /= range.global[axis];
      globals[cell] += static_cast<uint>(weight * (range.offset[axis] + place));
      groups[cell] += static_cast<uint>(weight * (place / range.local[axis]));
      locals[cell] += static_cast<uint>(weight * (place % range.local[axis]));
    }
  }

  const Layout layout{.width = range.dimensions > 1 ? static_cast<uint>(range.global[0]) : 0};
  const BufferId global_ids = trial.output<uint>(cells, layout);
  const BufferId group_ids = trial.output<uint>(cells, layout);
  const BufferId local_ids = trial.output<uint>(cells, layout);
  trial.launch(range, {global_ids, group_ids, local_ids});
  trial.expect(global_ids, globals);
  trial.expect(group_ids, groups);
  trial.expect(local_ids, locals);
}

std::vector<CaseGroup> cases(Random& random) {
  const uint several = random.between(3, 7);
  const uint offset = 2 * random.between(2, 9) + 1;
  return {
      {"one dimension",
       {{.n = 2, .group = 2}, {.n = 4 * several, .group = 4}, {.n = 96, .group = 32}}},
      {"two dimensions",
       {{.n = 4, .height = 2, .group = 2}, {.n = 4 * several, .height = 9, .group = 4}}},
      {"three dimensions",
       {{.n = 4, .height = 3, .depth = 2, .group = 2},
        {.n = 8, .height = 4, .depth = 9, .group = 4}}},
      {"offsets",
       {{.n = 8, .group = 4, .parameter = offset},
        {.n = 6, .height = 4, .group = 2, .parameter = 3},
        {.n = 8, .height = 9, .depth = 4, .group = 4, .parameter = offset}}},
      {"large", {{.n = 64, .height = 45, .depth = 26, .group = 16, .parameter = offset}}},
  };
}

Exercise define() {
  return {
      .step = 2,
      .title = "Store the ids of each work-item",
      .kernels = {"kernel void index_space(global uint* global_ids, global uint* group_ids, global "
                  "uint* local_ids)"},
      .cases = cases,
      .prepare = prepare,
      .sample = {.n = 4, .height = 4, .group = 2, .parameter = 3},
      .hints = {"Write the code once, for three dimensions. It then works for one and for two "
                "dimensions too, and needs no if.",
                "You pack three ids in the same way, so write a small function that packs x, y and "
                "z. The global id that you store includes the offset. The position that gives the "
                "cell does not.",
                "Fill in the gaps, and then store the three packed ids in this cell:\n"
                "  const size_t column = get_global_id(0) - ___;\n"
                "  const size_t row = ___;\n"
                "  const size_t layer = ___;\n"
                "  const size_t cell = (layer * ___ + row) * ___ + column;"},
  };
}

}  // namespace gpulab::labs::index_space
