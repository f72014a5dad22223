#pragma once

#include <string>
#include <vector>

#include "course/scheme.hpp"

namespace gpulab {

/// A lab's README.md, cut at its headings, which knows the part that belongs to each exercise.
class LabPage {
 public:
  /// `exercise` is any one of the lab.
  LabPage(const Course& course, const Exercise& exercise);

  /// Puts the scheme's points in the place of the kit's. Throws if the page does not state those of
  /// an exercise that is `handed_out`.
  void state_points(const Scheme& scheme, const Selection& handed_out);

  /// Leaves the title, the text of the `chosen` exercises, and the sections that the lab's exam.txt
  /// lists, without their folded answers. Throws if one of them is not there.
  void cut_down_to(const Selection& chosen);

  [[nodiscard]] std::string text() const;

 private:
  /// A heading and the text up to the next heading of any level.
  struct Section {
    std::size_t level = 0;
    std::string heading;
    std::string text;
    const Exercise* exercise = nullptr;
  };

  /// The index after the last section below this one.
  [[nodiscard]] std::size_t end_of(std::size_t start) const;
  void find_text_of(const Exercise& exercise);

  os::Path path_;
  Selection exercises_;
  std::vector<Section> sections_;
};

/// The file in which a lab lists the headings of the rules that all its exercises share.
os::Path exam_list_beside(const os::Path& page);

}  // namespace gpulab
