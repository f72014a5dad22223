#include "course/source/source.hpp"

#include <gmock/gmock.h>

#include "base/text/decode.hpp"
#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "course/source/signature.hpp"
#include "tests/support/kernels.hpp"

namespace gpulab::test {
namespace {

using testing::HasSubstr;

std::string as_utf16(std::u16string_view text, bool little_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    const auto low = static_cast<char>(unit & 0xFFU);
    const auto high = static_cast<char>(unit >> 8U);
    bytes += little_endian ? std::string{low, high} : std::string{high, low};
  }
  return bytes;
}

TEST(SourceText, EveryWayOfSavingGivesTheSameText) {
  const std::string clean = "// első\nint x;\n";
  for (const std::string& saved : {
           clean,
           std::string("// első\nint x;"),
           "\xEF\xBB\xBF" + clean,
           replace_all(clean, "\n", "\r\n"),
           replace_all(clean, "\n", "\r"),
           std::string("// els\xF5\r\nint x;\r\n"),
           std::string("\xEF\xBB\xBF// els\xF5\nint x;\n"),
           as_utf16(u"\uFEFF// első\r\nint x;\r\n", true),
           as_utf16(u"\uFEFF// első\nint x;\n", false),
           as_utf16(u"// első\nint x;\n", true),
       }) {
    EXPECT_EQ(decode_text(saved), clean);
  }
}

TEST(SourceText, APastedCharacterIsNamedWithItsLine) {
  for (const auto& [text, name] : {std::pair{"int\u00A0x;", "no-break space (U+00A0)"},
                                   {"int\xA0x;", "no-break space (U+00A0)"},
                                   {"printf(\u201Cx\u201D);", "curly quote (U+201C)"},
                                   {"a \u2013 b", "dash (U+2013)"},
                                   {"a\u200B;", "invisible"}}) {
    const Source source = make_source("k.cl", std::string("/* one\n two */\n") + text, {});
    ASSERT_TRUE(source.refusal) << name;
    EXPECT_EQ(source.refusal->line, 3);
    EXPECT_THAT(source.refusal->title, HasSubstr(name));
  }
}

TEST(SourceText, CommentsStringsAndNamesMayHoldAccents) {
  EXPECT_FALSE(make_source("k.cl",
                           "// \u201Ca\u00A0b\u201D\nint összeg; f(\"\\\"\u2013\"); /* \u00D7 */",
                           {})
                   .refusal);
}

TEST(SourceText, WhatIsNoKernelIsRefused) {
  EXPECT_FALSE(make_source("k.cl", std::string(most_source_bytes, ' '), {}).refusal);
  EXPECT_THAT(
      make_source("k.cl", std::string(most_source_bytes + 1, ' '), {}).refusal.value().title,
      HasSubstr("1 MiB"));
  EXPECT_THAT(make_source("k.cl", std::string("PK\3\4\0\0x", 7), {}).refusal.value().title,
              HasSubstr("not a text file"));
}

TEST(SourceText, OnlyTheKitsHeadersAreIncludedAndNoLineMoves) {
  const Headers headers{{"kit.h", "// A helper.\nint one() {\n  return 1;\n}\n"}};
  EXPECT_EQ(make_source("k.cl", "#include \"kit.h\"  // why\nint x;\n", headers).program,
            "int one ( ) { return 1 ; }   // why\nint x;\n");
  for (const char* include : {"#include \"../solutions/k.cl\"", "# /**/ include <stdio.h>",
                              "#import \"/k.cl\"", "#include_next \"k.cl\"", "%:include \"k.cl\"",
                              "?\?=include \"k.cl\"", "#inc\\\nlude \"k.cl\"", "#include FILE"}) {
    const Source source = make_source("k.cl", std::string("int x;\n") + include, headers);
    ASSERT_TRUE(source.refusal) << include;
    EXPECT_EQ(source.refusal->line, 2) << include;
  }
}

TEST(SourceText, AnyBytesGiveValidTextAndOrderedTokens) {
  constexpr std::string_view alphabet = "\"'\\/*#\n\r a1.e+\xFF\xFE\xC3\xA9\xE2?%:";
  Random random(7);
  std::size_t tokens = 0;
  for (int round = 0; round < 2000; ++round) {
    std::string bytes(random.between(0, 24), ' ');
    for (char& byte : bytes) {
      byte = alphabet[random.between(0, alphabet.size() - 1)];
    }
    const Source source = make_source("k.cl", bytes, {});
    ASSERT_TRUE(is_utf8(source.text) && is_utf8(printable(bytes))) << "round " << round;
    std::size_t end = 0;
    for (const Token& token : source.tokens) {
      ASSERT_GE(token.offset, end);
      ASSERT_EQ(source.text.substr(token.offset, token.text.size()), token.text);
      end = token.offset + token.text.size();
    }
    tokens += source.tokens.size();
  }
  EXPECT_GT(tokens, 2000U);
}

TEST(SourceText, AStubStaysAStubUntilCodeIsWritten) {
  const Exercise exercise = increment_exercise();
  const std::string signature = exercise.kernels.front();
  EXPECT_TRUE(is_untouched_stub("// My name\n" + signature + "\n{\n\t// TODO\n}", exercise));
  EXPECT_FALSE(is_untouched_stub(signature + " { out[0] = 1; /* TODO */ }", exercise));
  EXPECT_FALSE(is_untouched_stub(signature + " {}", exercise));
  EXPECT_FALSE(is_untouched_stub("kernel void increment() { /* TODO */ }", exercise));
}

}  // namespace
}  // namespace gpulab::test
