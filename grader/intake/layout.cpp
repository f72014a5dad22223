#include "grader/intake/layout.hpp"

#include <algorithm>
#include <set>

#include "base/text/text.hpp"

namespace gpulab {
namespace {

/// By name, whether it is a folder.
using Listing = std::map<std::string, bool>;

Listing list_inside(const std::vector<std::string>& folder, const ClassWalk& walk) {
  Listing listing;
  walk([&](const Entry& entry) {
    const std::vector<std::string>& parts = entry.path.parts;
    const std::size_t depth = folder.size();
    if (parts.size() > depth && std::equal(folder.begin(), folder.end(), parts.begin()) &&
        !is_clutter(parts[depth])) {
      listing[parts[depth]] |= parts.size() > depth + 1 || entry.kind == Entry::Kind::folder;
    }
    return parts.size() <= depth;
  });
  return listing;
}

/// Whether this is inside one student's work, and so is no list of students.
bool is_one_students(const Search& search, const Listing& listing) {
  return std::any_of(listing.begin(), listing.end(), [&](const auto& item) {
    const std::vector<Exercise>& exercises = search.course.exercises();
    return item.first == "labs" || search.exercises.contains(original_name(item.first)) ||
           std::any_of(exercises.begin(), exercises.end(),
                       [&](const Exercise& exercise) { return exercise.lab == item.first; });
  });
}

std::map<std::string, Owner> find_owners(const Listing& listing) {
  // A folder or an archive can look like Canvas's by chance, but not most of a class.
  const auto like_canvas = std::count_if(listing.begin(), listing.end(), [](const auto& item) {
    return !item.second && parse_canvas_name(item.first);
  });
  const bool from_canvas = static_cast<std::size_t>(like_canvas) * 2 >= listing.size();

  std::map<std::string, Owner> owners;
  for (const auto& [name, is_folder] : listing) {
    std::optional<LmsName> parsed = parse_moodle_name(name);
    if (!parsed && from_canvas) {
      parsed = parse_canvas_name(name);
    }
    if (parsed) {
      // No file's name has a slash. A group of Moodle's may have a participant's number.
      const std::string key =
          parsed->number + "/" + (parsed->lms == Lms::moodle ? parsed->student : "/");
      owners[name] = {key, *parsed};
    } else if (const std::string student = is_folder ? name : archive_stem(name);
               !student.empty()) {
      owners[name] = {name, {.student = student}};
    }
  }
  return owners;
}

bool is_a_class(const std::map<std::string, Owner>& owners) {
  return owners.size() > 1 || (owners.size() == 1 && owners.begin()->second.name.lms != Lms::none);
}

std::string describe_layout(const Listing& listing, const std::map<std::string, Owner>& owners) {
  std::set<std::string> kinds;
  for (const auto& [name, owner] : owners) {
    kinds.insert(owner.name.lms == Lms::canvas   ? "a Canvas download"
                 : owner.name.lms == Lms::moodle ? "a Moodle download"
                 : listing.at(name)              ? "a folder for each student"
                                                 : "an archive for each student");
  }
  return join_in_words({kinds.begin(), kinds.end()});
}

}  // namespace

ClassLayout detect_layout(const Search& search, const ClassWalk& walk) {
  constexpr std::size_t most_wrappers = 4;
  ClassLayout layout;
  Listing listing = list_inside({}, walk);
  layout.owners = find_owners(listing);

  // A lone folder is a student's unless there is a class inside it.
  std::vector<std::string> wrapper;
  Listing inner = listing;
  while (!is_a_class(layout.owners) && inner.size() == 1 && inner.begin()->second &&
         wrapper.size() < most_wrappers) {
    wrapper.push_back(inner.begin()->first);
    inner = list_inside(wrapper, walk);
    if (is_one_students(search, inner)) {
      break;
    }
    if (const auto owners = find_owners(inner); is_a_class(owners)) {
      layout = {wrapper, owners, ""};
      listing = inner;
    }
  }
  layout.description = describe_layout(listing, layout.owners);
  return layout;
}

}  // namespace gpulab
