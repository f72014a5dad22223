#include "base/text/unicode.hpp"

#include <gtest/gtest.h>

namespace gpulab::test::unicode {
namespace {

TEST(Unicode, OnlyWellFormedBytesAreACharacter) {
  EXPECT_EQ(first_code_point("őz").value, U'ő');
  EXPECT_EQ(first_code_point("őz").bytes, 2U);
  EXPECT_EQ(first_code_point("\U0010FFFF").bytes, 4U);
  EXPECT_EQ(first_code_point({"\0", 1}).bytes, 1U);
  for (const char* bad : {"\x80", "\xC5", "\xC5z", "\xC0\xAF", "\xE0\x80\xAF", "\xED\xA0\x80",
                          "\xF0\x80\x80\xAF", "\xF4\x90\x80\x80", "\xFF"}) {
    EXPECT_EQ(first_code_point(bad).bytes, 0U);
    EXPECT_EQ(first_code_point(bad).value, U'\0');
  }
  EXPECT_FALSE(is_utf8(std::string_view("ő").substr(0, 1)));
}

TEST(Unicode, ControlCharactersAndStrayBytesAreNotPrinted) {
  EXPECT_EQ(printable("ő\t\n\r\x1B\x7F\u009F\u00A0\xC5"), "ő  \n????\u00A0?");
  EXPECT_EQ(printable({"a\0b", 3}), "a?b");
  EXPECT_TRUE(is_utf8("") && is_utf8({"\0ő\uFFFF", 6}));
  EXPECT_FALSE(is_utf8({"\0\xFF", 2}));
}

TEST(Unicode, FoldingChangesTheCaseAndNothingElse) {
  EXPECT_EQ(folded_case("GYŐZŐ Szűcs-ŰR"), "győző szűcs-űr");
  EXPECT_EQ(folded_case("E\u0301VA"), "e\u0301va");
  EXPECT_EQ(folded_case("ŁØ Straße ẞ İ"), "łø straße ß i");
  EXPECT_EQ(folded_case("ИВАН ΣΟΦΊΑ 王"), "иван σοφία 王");
  EXPECT_EQ(folded_case("A\xFFZ"), "a?z");
}

TEST(Unicode, LatinNamesAreComparedAsAsciiSpellsThem) {
  EXPECT_EQ(letters_of("Szűcs Győző (2)"), "szucsgyozo2");
  EXPECT_EQ(letters_of("Szu\u030Bcs Gyo\u030Bzo\u030B"), "szucsgyozo");
  EXPECT_EQ(letters_of("Łukasz Søren Weiß"), "lukaszsorenweiss");
  EXPECT_EQ(letters_of("Nguyễn Đức"), "nguyenduc");
  EXPECT_EQ(letters_of("İpek Yıldız"), "ipekyildiz");
  EXPECT_EQ(letters_of("Þórður Ǽsa Œil Ĳs Gaŀla"), "thorduraesaoeilijsgalla");
}

TEST(Unicode, OtherScriptsKeepTheirLetters) {
  EXPECT_EQ(letters_of("Иван Петров"), "иванпетров");
  EXPECT_EQ(letters_of("Νίκος"), letters_of("ΝΙΚΟΣ"));
  EXPECT_EQ(letters_of("王 小明"), "王小明");
  EXPECT_EQ(letters_of("किरण"), "किरण");
  EXPECT_EQ(letters_of("が"), letters_of("か\u3099"));
  EXPECT_NE(letters_of("が"), letters_of("か"));
  EXPECT_EQ(letters_of("김"), "\u1100\u1175\u11B7");
  EXPECT_EQ(letters_of("\uFDFA"), "صلىاللهعليهوسلم");
  EXPECT_EQ(letters_of("A\xFF"), "a");
}

}  // namespace
}  // namespace gpulab::test::unicode
