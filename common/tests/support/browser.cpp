#include "tests/support/browser.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "base/os/process.hpp"
#include "base/os/scratch.hpp"
#include "base/os/system.hpp"
#include "base/text/text.hpp"

namespace gpulab::test {
namespace {

std::string find_browser() {
  std::string browser;
  for (const char* name : {"chromium", "chromium-browser", "google-chrome"}) {
    browser = browser.empty() ? os::find_program(name) : browser;
  }
  return browser;
}

}  // namespace

void require_browser() {
  if (find_browser().empty()) {
    ASSERT_TRUE(os::environment_variable("CI").empty()) << "CI needs chromium on the PATH";
    GTEST_SKIP() << "there is no chromium on the PATH";
  }
}

std::map<std::string, std::string> browse(const std::string& page, const std::string& script) {
  const std::string watcher = R"(<head><script>
      const seen = {errors: ''};
      addEventListener('error', (event) => seen.errors += event.message);
      addEventListener('securitypolicyviolation', (event) => seen.errors += event.blockedURI);
      const matches = (selector) => [...document.querySelectorAll(selector)];
      const all = (selector, key) =>
        matches(selector).map((match) => key ? match.dataset[key] : match.textContent).join(' ');
      const point = (selector) =>
        matches(selector)[0].dispatchEvent(new Event('pointerover', {bubbles: true}));
      const choose = (name, text) => {
        const [list] = matches(`select[name=${name}]`);
        list.value = text;
        list.dispatchEvent(new Event('change'));
      };
      addEventListener('load', () => document.documentElement.textContent = JSON.stringify(seen)
          .replace(/[<>&]/g, (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`));
      </script>)";
  const os::ScratchFolder folder;
  const os::Path file = folder.path() / "page.html";
  os::write_file(file, replace_all(replace_all(page, "<head>", watcher), "</body>",
                                   "<script>" + script + "</script></body>"));

  std::vector<std::string> command{find_browser(),
                                   "--headless",
                                   "--disable-gpu",
                                   "--disable-quic",
                                   "--no-first-run",
                                   "--disable-background-networking",
                                   "--disable-component-update",
                                   "--disable-sync",
                                   "--user-data-dir=" + (folder.path() / "profile").string(),
                                   "--dump-dom",
                                   "file://" + file.string()};
  if (os::is_root()) {
    command.emplace_back("--no-sandbox");
  }
  const os::ProcessResult run = os::run_process({.command = command});
  const std::size_t start = run.output.find("{\"errors\"");
  if (start == std::string::npos) {
    throw std::runtime_error("the browser gave no answer:\n" + run.errors);
  }
  std::map<std::string, std::string> seen =
      nlohmann::json::parse(run.output.substr(start, run.output.rfind('}') + 1 - start));
  EXPECT_EQ(seen["errors"], "");
  return seen;
}

}  // namespace gpulab::test
