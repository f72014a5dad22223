#include <gmock/gmock.h>

#include "tests/support/kernels.hpp"

namespace gpulab::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(UndefinedValues, ADivisionIsTracedToItsEffect) {
  const std::string by_zero = "integer division by zero @ ";
  EXPECT_THAT(faults("uint q = 7 / in[g];\n out[g] = q + 1;"), ElementsAre(by_zero + "1 2"));
  EXPECT_THAT(faults("ulong q = 7UL % g;\n out[q] = 1;").at(0), by_zero + "1 2");
  EXPECT_THAT(faults("int q = 7 / (int)g;\n if (q > 9) out[g] = 1;"), ElementsAre(by_zero + "1 2"));
  EXPECT_THAT(faults("scratch[l] = ((uchar4)8 / (uchar4)(1, g, 1, 1)).y; barrier(3);\n out[g] = "
                     "scratch[3 - l];"),
              ElementsAre(by_zero + "1 2"));
  for (const char* body :
       {"out[g] = INT_MIN / ((int)g - 1 | 1);", "out[g] = LONG_MIN % -(long)(g + 1);"}) {
    EXPECT_THAT(faults(body), ElementsAre("the lowest integer of a type is divided by -1 @ 1"));
  }
  EXPECT_THAT(faults("out[g] = 1 / 0;"),
              ElementsAre("this constant expression has no defined value @ 1"));
}

TEST(UndefinedValues, AFloatMustFitTheIntegerThatItBecomes) {
  for (const char* value : {"(uchar)(g + 255.0f)", "(uint)(g - 1.0f)", "(int)(g * 1e9f)",
                            "convert_short2((float2)(1, g * 1e4f)).y", "(int)(0.0f / g)",
                            "convert_uchar_rte(255.5f - g)", "(long)(g * 1e19)"}) {
    EXPECT_THAT(faults(std::string("out[g] = ") + value + ";"),
                ElementsAre("a float is converted to an integer type that cannot hold it @ 1"))
        << value;
  }
}

TEST(UndefinedValues, AValueWithNoEffectAccusesNobody) {
  for (const char* body : {
           "uint q = 7 / in[g]; out[g] = in[g] == 0 ? 0 : q;",
           "uint q = 7 / in[g]; if (g > 0) out[g] = q;",
           "uint q = 7 / in[g]; if (q > 3) q = 3; out[g] = g == 0 ? 0 : q;",
           "out[g] = select(7 / in[g], 0u, in[g] == 0);",
           "uint2 d = (uint2)(g, 1); out[g] = (d == 0 ? (uint2)0 : 7 / d).x;",
           "out[g] = 7 / in[g] * (g > 0);",
           "out[g] = ((uint4)8 / (uint4)(1, 2, 0, g)).y;",
           "uint3 d = (uint3)(1, 2, g + 1); uint3 q = 8 / d; out[g] = q.x + q.y + q.z;",
           "out[g] = convert_uchar_sat(g * 100.0f) + convert_int_sat(0.0f / g);",
           "out[g] = (uchar)(255.9f - g) + (uint)(-0.9f * (g == 0));",
           "printf(\"%u\", 7 / in[g]);",
       }) {
    EXPECT_THAT(faults(body), IsEmpty()) << body;
  }
}

TEST(UndefinedValues, CostSafety) {
  const Result result = check_increment(
      increment_answer("\n uint q = n / i; if (i < n) out[i] = in[i] + 1 + (i == 0 ? q : 0);"),
      Pace::thrifty, deviceless_settings());
  EXPECT_THAT(verdicts(result), ElementsAre("error undefined 2"));
  EXPECT_THAT(result.findings.at(0).explanation, HasSubstr("Test the divisor"));
  EXPECT_EQ(result.safety.earned, 0);
}

}  // namespace
}  // namespace gpulab::test
