#pragma once

#include <fmt/core.h>

#include <concepts>
#include <string>
#include <string_view>

namespace gpulab::html {

/// HTML from the program's own source. Nothing that is known only at run time can become one.
struct Literal {
  consteval Literal(const char* literal) : html(literal) {}
  const char* html;
};

/// A literal with fmt's placeholders, which the compiler holds against the arguments.
template <class... Args>
struct Pattern {
  consteval Pattern(const char* literal) : html(literal) {}
  fmt::format_string<Args...> html;
};

template <class T>
concept Number = std::is_arithmetic_v<T> && !std::same_as<T, char>;
template <class... Args>
using PatternFor = Pattern<std::conditional_t<Number<Args>, Args, std::string>...>;

/// A piece of HTML or SVG.
class Markup {
 public:
  Markup() = default;
  /// Any string, even a literal, is text. It is escaped, for an element or a quoted attribute.
  Markup(const std::convertible_to<std::string_view> auto& text) : html_(escape(text)) {}
  explicit Markup(Literal literal) : html_(literal.html) {}

  [[nodiscard]] const std::string& str() const { return html_; }
  [[nodiscard]] bool empty() const { return html_.empty(); }
  [[nodiscard]] Markup on_one_line() const;
  void operator+=(const Markup& more) { html_ += more.html_; }
  friend Markup operator+(const Markup& left, const Markup& right) {
    return {trusted, left.html_ + right.html_};
  }

 private:
  template <class... Args>
  friend Markup format(PatternFor<Args...> pattern, const Args&... args);
  friend Markup drawing(std::string_view kind, const std::string& json);

  enum Trusted : bool { trusted };
  Markup(Trusted /*unused*/, std::string html) : html_(std::move(html)) {}
  static std::string escape(std::string_view text);
  static auto argument(Number auto number) { return number; }
  static std::string argument(Markup markup) { return std::move(markup.html_); }

  std::string html_;
};

/// As fmt::format, but every argument that is neither a number nor Markup is escaped.
template <class... Args>
Markup format(PatternFor<Args...> pattern, const Args&... args) {
  return {Markup::trusted, fmt::format(pattern.html, Markup::argument(args)...)};
}
/// The same, as the paragraph that opens a section.
template <class... Args>
Markup lead(PatternFor<Args...> pattern, const Args&... args) {
  return html::format("<p class=\"lead\">{}</p>\n", html::format(pattern, args...));
}
/// The pattern around the content, or nothing if there is no content.
Markup unless_empty(PatternFor<Markup> pattern, const Markup& content);

struct Assets {
  Literal style;
  Literal script;
};

/// A whole page, which can load nothing from elsewhere.
std::string page(std::string_view title, const Assets& assets, const Markup& body);
/// What `page` puts before and after the body.
Markup page_opening(std::string_view title, const Assets& assets);
Markup page_closing(const Assets& assets);
Markup section(std::string_view id, std::string_view heading, const Markup& body);
/// A paragraph that stands in for something that cannot be shown.
Markup notice(const Markup& text);
/// A place where the page's script draws from JSON. `kind` tells it what.
Markup drawing(std::string_view kind, const std::string& json);

}  // namespace gpulab::html

namespace gpulab {
using html::Markup;
}  // namespace gpulab
