#pragma once

#include "base/os/files.hpp"
#include "grader/lms/table.hpp"

namespace gpulab {

/// A CSV file that a person has typed or saved from a spreadsheet. Each row has a cell for each
/// title.
class TypedSheet {
 public:
  /// `columns` ends the sentence "it needs a header with", for a file that has no wanted header.
  TypedSheet(const os::Path& path, const std::function<bool(const SheetTable&)>& is_wanted,
             const std::string& columns);

  /// "adjust.csv:4".
  [[nodiscard]] std::string place(const SheetTable::Row& row) const;
  [[noreturn]] void refuse(const SheetTable::Row& row, const std::string& complaint) const;
  /// Empty if there is no column with one of the titles.
  [[nodiscard]] std::string cell(const SheetTable::Row& row,
                                 const std::vector<std::string>& titles) const;

  SheetTable table;

 private:
  os::Path path_;
};

}  // namespace gpulab
