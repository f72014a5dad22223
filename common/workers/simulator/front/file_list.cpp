#include "workers/simulator/front/file_list.hpp"

#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Preprocessor.h>

#include <filesystem>

namespace gpulab::simulator {
namespace {

using sanitize::ListedFile;

class FileLister : public clang::PPCallbacks {
 public:
  FileLister(clang::SourceManager& sources, std::vector<ListedFile>& files)
      : sources_(sources), files_(files) {}

 private:
  void FileChanged(clang::SourceLocation place, FileChangeReason /*reason*/,
                   clang::SrcMgr::CharacteristicKind kind, clang::FileID /*previous*/) override {
    const clang::FileID file = sources_.getFileID(place);
    const auto entry = sources_.getFileEntryRefForID(file);
    if (!entry || kind != clang::SrcMgr::C_User) {
      return;
    }
    const std::string path = file == sources_.getMainFileID() ? "" : path_of(entry->getName());
    const auto before = static_cast<unsigned>(lines_before(path, sources_.getBufferData(file)));
    // A note gives the number of the line after its own.
    sources_.AddLineNote(place, before + sources_.getSpellingLineNumber(place) + 1, -1, false,
                         false, kind);
  }

  static std::string path_of(llvm::StringRef name) {
    return name.consume_front(source_folder)
               ? name.str()
               : std::filesystem::absolute(name.str()).lexically_normal().string();
  }

  int lines_before(const std::string& path, llvm::StringRef text) {
    int lines = 0;
    for (const ListedFile& known : files_) {
      if (known.path == path && known.text == text) {
        return known.lines_before;
      }
      lines += static_cast<int>(std::ranges::count(known.text, '\n')) + 1;
    }
    files_.push_back({path, text.str(), lines});
    return lines;
  }

  clang::SourceManager& sources_;
  std::vector<ListedFile>& files_;
};

}  // namespace

void list_files(clang::Preprocessor& preprocessor, std::vector<ListedFile>& files) {
  preprocessor.addPPCallbacks(std::make_unique<FileLister>(preprocessor.getSourceManager(), files));
}

}  // namespace gpulab::simulator
