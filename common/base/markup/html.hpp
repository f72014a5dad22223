#pragma once

#include <string>
#include <string_view>

namespace gpulab::html {

/// Any bytes as text that is safe between tags and in a quoted attribute.
std::string escape(std::string_view text);

struct Assets {
  std::string_view style;
  std::string_view script;
};

/// A whole page, which can load nothing from elsewhere. `body` is HTML.
std::string page(std::string_view title, const Assets& assets, std::string_view body);
/// What `page` puts before and after the body.
std::string page_opening(std::string_view title, const Assets& assets);
std::string page_closing(const Assets& assets);
/// A part of the page. `body` is HTML.
std::string section(std::string_view id, std::string_view heading, std::string_view body);
/// A paragraph that stands in for something that cannot be shown.
std::string notice(std::string_view text);
/// A place where the page's script draws from JSON. `kind` tells it what.
std::string drawing(std::string_view kind, const std::string& json);

}  // namespace gpulab::html
