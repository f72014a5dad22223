#pragma once

#include "base/text/text.hpp"
#include "tests/support/scratch_tree.hpp"

namespace gpulab::test {

/// The files of a store's results.
inline std::vector<os::Path> records_in(const os::Path& store) {
  std::vector<os::Path> records;
  for (const os::Path& folder : os::list_folder(store)) {
    const std::vector<os::Path> files = os::list_folder(folder);
    records.insert(records.end(), files.begin(), files.end());
  }
  return records;
}

/// Seven students with six different answers to vector_add. All read out of bounds, so the
/// simulator decides their marks, which is quick.
struct SmallClass {
  SmallClass() {
    for (int student = 0; student < 6; ++student) {
      hand_in("s" + std::to_string(student), "// " + std::to_string(student));
    }
    hand_in("twin/work", "// 0");
  }

  void hand_in(const std::string& folder, const std::string& comment) const {
    os::write_file(path("the class") / folder / "vector_add.cl",
                   "kernel void vector_add(global const float* a, global const float* b, "
                   "global float* c, uint n) {\n"
                   "  size_t i = get_global_id(0); float sum = a[i] + b[i];\n"
                   "  if (i < n) c[i] = sum;\n} " +
                       comment + "\n");
  }

  [[nodiscard]] os::Path path(const os::Path& relative) const { return tree.root() / relative; }
  [[nodiscard]] std::string read(const os::Path& relative) const {
    return os::read_file(path(relative));
  }

  os::ProcessResult grade(const os::Path& output, std::vector<std::string> more = {},
                          Environment environment = {}) const {
    more.insert(more.begin(), {"grade", path("the class"), "--out", path(output), "--only",
                               "vector_add", "--jobs", "1"});
    return tree.run(std::move(more), std::move(environment));
  }

  /// The marks and all the feedback, as one text.
  [[nodiscard]] std::string exports(const os::Path& output) const {
    std::string text = read(output / "grades.csv") + read(output / "results.json");
    for (const os::Path& file : os::list_folder(path(output / "feedback"))) {
      text += os::read_file(file);
    }
    return text;
  }

  ScratchTree tree;
};

}  // namespace gpulab::test
