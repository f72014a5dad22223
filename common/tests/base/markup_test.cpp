#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "base/markup/html.hpp"

namespace gpulab::test::markup {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* hostile = R"("'><u id=x>&amp;)";
constexpr const char* harmless = "&quot;&#39;&gt;&lt;u id=x&gt;&amp;amp;";

static_assert(!std::is_constructible_v<Markup, char>);
static_assert(!std::is_constructible_v<html::Literal, std::string>);
static_assert(!std::is_constructible_v<html::Pattern<>, decltype(fmt::runtime(""))>);

TEST(Markup, EveryKindOfStringIsEscapedInAnElement) {
  EXPECT_EQ(
      html::format("<p>{} {} {}</p>", hostile, std::string(hostile), std::string_view(hostile))
          .str(),
      fmt::format("<p>{0} {0} {0}</p>", harmless));
  EXPECT_EQ(html::format("<p>{}</p>", "<b>").str(), "<p>&lt;b&gt;</p>");
}

TEST(Markup, TextCannotLeaveAnAttribute) {
  EXPECT_EQ(html::format(R"(<a title="{0}" id='{0}'>)", hostile).str(),
            fmt::format(R"(<a title="{0}" id='{0}'>)", harmless));
  EXPECT_EQ(html::section(hostile, hostile, hostile).str(),
            fmt::format("<section id=\"{0}\">\n<h2>{0}</h2>\n{0}</section>\n", harmless));
}

TEST(Markup, TextThatIsJoinedToMarkupIsEscaped) {
  Markup joined = hostile + html::format("<br>") + std::string(hostile);
  joined += "<br>";
  EXPECT_EQ(joined.str(), fmt::format("{0}<br>{0}&lt;br&gt;", harmless));
}

TEST(Markup, MarkupIsNotEscapedTwice) {
  const Markup bold = html::format("<b>{}</b>", "a < b");
  EXPECT_EQ(html::format("<i>{}</i>", bold + bold).str(), "<i><b>a &lt; b</b><b>a &lt; b</b></i>");
  EXPECT_EQ(html::lead("{}!", bold).str(), "<p class=\"lead\"><b>a &lt; b</b>!</p>\n");
  EXPECT_EQ((bold + "\n" + bold).on_one_line().str(), "<b>a &lt; b</b> <b>a &lt; b</b>");
}

TEST(Markup, NumbersTakeAFormatAndBracesInTextAreNoPlaceholders) {
  EXPECT_EQ(html::format("{:.1f} {} {}", 0.26, 7U, "{0}").str(), "0.3 7 {0}");
}

TEST(Markup, ControlCharactersAndBrokenUtf8AreReplaced) {
  EXPECT_EQ(Markup("é\x1b\xff\n").str(), "é??\n");
}

TEST(Markup, NothingIsPutAroundNoContent) {
  EXPECT_EQ(html::unless_empty("<p>{}</p>", "").str(), "");
  EXPECT_EQ(html::unless_empty("<p>{}</p>", "<").str(), "<p>&lt;</p>");
}

TEST(Markup, JsonCannotEndItsScriptAndReadsBackTheSame) {
  const nlohmann::json data{{"name", "</script><!--<script>\"&amp;"}};
  const std::string drawn = html::drawing("marks", data.dump()).str();
  const std::string opening = R"(<script type="application/json">)";
  const std::size_t start = drawn.find(opening) + opening.size();
  const std::string held = drawn.substr(start, drawn.find("</script>") - start);
  EXPECT_THAT(held, Not(HasSubstr("<")));
  EXPECT_EQ(nlohmann::json::parse(held), data);
}

TEST(Markup, APageEscapesItsTitleButNotItsAssets) {
  const std::string page = html::page(hostile, {"a > b {}", "if (a < b) {}"}, "");
  EXPECT_THAT(page, HasSubstr(fmt::format("<title>{}</title>", harmless)));
  EXPECT_THAT(page, HasSubstr("a > b {}</style>"));
  EXPECT_THAT(page, HasSubstr("if (a < b) {}</script>"));
}

}  // namespace
}  // namespace gpulab::test::markup
