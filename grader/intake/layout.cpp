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
  return std::ranges::any_of(listing, [&](const auto& item) {
    const std::vector<Exercise>& exercises = search.course.exercises();
    return item.first == "labs" || search.exercises.contains(original_name(item.first)) ||
           std::ranges::any_of(
               exercises, [&](const Exercise& exercise) { return exercise.lab == item.first; });
  });
}

/// Of the ways to split a name: one with a known id, with numbers as long as a service's, and with
/// an exercise's file.
LmsName best_reading(LmsName first, const Search& search, const ClassFacts& facts) {
  constexpr std::uint64_t least_usual_number = 100;
  std::vector<LmsName> readings = std::exchange(first.other_readings, {});
  readings.insert(readings.begin(), first);
  return *std::ranges::max_element(readings, {}, [&](const LmsName& reading) {
    const bool is_usual = reading.number.size() >= 3 && reading.upload_number >= least_usual_number;
    return (facts.knows && facts.knows(reading.number) ? 4 : 0) + (is_usual ? 3 : 0) +
           (search.exercises.contains(original_name(reading.file)) ? 2 : 0);
  });
}

std::map<std::string, LmsName> find_owners(const Listing& listing, const Search& search,
                                           const ClassFacts& facts) {
  std::map<std::string, LmsName> owners;
  for (const Lms& lms : lms_services) {
    // A folder or an archive can look like a service's by chance, but not most of a class.
    const auto alike = std::ranges::count_if(
        listing, [&](const auto& item) { return !item.second && lms.parse_name(item.first); });
    const bool is_likely = alike * 2 >= std::ssize(listing);
    for (const auto& [name, is_folder] : listing) {
      std::optional<LmsName> parsed = lms.parse_name(name);
      if (parsed && (lms.has_unmistakable_names || (is_likely && !owners.contains(name)))) {
        owners[name] = best_reading(*parsed, search, facts);
        owners[name].lms = &lms;
      }
    }
  }
  for (const auto& [name, is_folder] : listing) {
    if (const std::string student = is_folder ? name : archive_stem(name); !student.empty()) {
      owners.emplace(name, LmsName{.student = student, .owner = name});
    }
  }
  return owners;
}

bool is_a_class(const std::map<std::string, LmsName>& owners) {
  return owners.size() > 1 || (owners.size() == 1 && owners.begin()->second.lms != nullptr);
}

std::string describe_layout(const Listing& listing, const std::map<std::string, LmsName>& owners) {
  std::set<std::string> kinds;
  for (const auto& [name, owner] : owners) {
    kinds.insert(owner.lms != nullptr ? owner.lms->download
                 : listing.at(name)   ? "a folder for each student"
                                      : "an archive for each student");
  }
  return join_in_words({kinds.begin(), kinds.end()});
}

}  // namespace

ClassLayout detect_layout(const Search& search, const ClassWalk& walk, const ClassFacts& facts) {
  constexpr std::size_t most_wrappers = 4;
  ClassLayout layout;
  Listing listing = list_inside({}, walk);
  layout.owners = find_owners(listing, search, facts);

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
    if (const auto owners = find_owners(inner, search, facts); is_a_class(owners)) {
      layout = {wrapper, owners, ""};
      listing = inner;
    }
  }
  layout.description = describe_layout(listing, layout.owners);
  return layout;
}

std::string shared_prefix(const ClassLayout& layout, const ClassFacts& facts) {
  std::map<std::string, int> votes{{"", 0}};
  for (const auto& [file, owner] : layout.owners) {
    const std::string& name = owner.student;
    for (std::size_t cut = 0; facts.knows && owner.lms == nullptr && cut < name.size(); ++cut) {
      if ((cut == 0 || name[cut - 1] == '-' || name[cut - 1] == '_') &&
          facts.knows(name.substr(cut))) {
        ++votes[name.substr(0, cut)];
      }
    }
  }
  return std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
}

}  // namespace gpulab
