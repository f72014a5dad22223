#pragma once

#include <map>
#include <string>

namespace gpulab::test {

/// For a fixture's SetUp: skips the test where there is no Chromium, or fails it if CI is set.
void require_browser();

/// Loads the page and runs `script` in it, which notes what it sees in `seen`:
///   all(selector, key)  the text, or that data attribute, of each match, joined by spaces
///   point(selector)     moves the pointer onto the first match
///   choose(name, text)  picks from a list
/// A script's error, or a request that the page's policy blocks, fails the test.
std::map<std::string, std::string> browse(const std::string& page, const std::string& script);

}  // namespace gpulab::test
