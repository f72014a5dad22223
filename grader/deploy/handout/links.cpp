#include "grader/deploy/handout/links.hpp"

#include <regex>
#include <utility>

#include "base/text/text.hpp"

namespace gpulab {
namespace {

std::string mend_prose(const std::string& prose, const os::Path& page,
                       const std::function<bool(const os::Path&)>& exists) {
  // A span of code, or a link to a file: its words, its path and perhaps a place in it.
  static const std::regex pattern(
      R"(`[^`]{0,200}`|!?\[([^\[\]]{0,400})\]\(([^()#:\s]+)(#[^()\s]*)?\))");
  std::string mended;
  auto copied = prose.begin();
  for (std::sregex_iterator match(prose.begin(), prose.end(), pattern), end; match != end;
       ++match) {
    const auto& path = (*match)[2];
    if (path.matched && !exists((page.parent_path() / path.str()).lexically_normal())) {
      mended.append(copied, (*match)[0].first).append(match->str(1));
      copied = (*match)[0].second;
    }
  }
  return mended.append(copied, prose.end());
}

}  // namespace

std::string without_dead_links(const std::string& markdown, const os::Path& page,
                               const std::function<bool(const os::Path&)>& exists) {
  std::string mended;
  std::string prose;
  bool fenced = false;
  for (const std::string& line : split_lines(markdown)) {
    const bool fence = trim(line).starts_with("```");
    if (fence || fenced || line.empty()) {
      mended += mend_prose(std::exchange(prose, {}), page, exists);
      mended += line + "\n";
    } else {
      prose += line + "\n";
    }
    fenced = fenced != fence;
  }
  return mended + mend_prose(prose, page, exists);
}

}  // namespace gpulab
