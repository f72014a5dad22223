#include <fmt/core.h>
#include <gmock/gmock.h>

#include "base/text/text.hpp"
#include "course/course.hpp"
#include "tests/support/kernels.hpp"

// Faulty answers to the course's exercises, and the cause that each is told.

namespace gpulab::test {
namespace {

struct Telling {
  const char* name;
  const char* exercise;
  /// The body of the exercise's first kernel, from line 2. It has `i`, `l`, `size` and `y_id`.
  std::string body;
  /// Words that the findings must have, and words that they must not have.
  const char* says;
  const char* omits = "no such words";
};

void PrintTo(const Telling& telling, std::ostream* out) { *out << telling.name; }

std::string all_that_is_told(const char* name, const std::string& body) {
  static const Course course = Course::built_in();
  const Exercise& exercise = course.select_one(name);
  std::string text = fmt::format(
      "{} {{ uint i = get_global_id(0), l = get_local_id(0), size = get_local_size(0), y_id = "
      "get_global_id(1);\n{}\n}}",
      replace_all(exercise.kernels.front(), "\n", " "), body);
  for (std::size_t index = 1; index < exercise.kernels.size(); ++index) {
    text += exercise.kernels[index] + " {}\n";
  }
  std::string told;
  for (const Finding& finding : Checker(deviceless_settings())
                                    .check(exercise, make_source("answer.cl", text, {}))
                                    .findings) {
    told += fmt::format("{}: {}. {} {}\n", finding.line, finding.title, join(finding.table, "|"),
                        finding.explanation);
  }
  return told;
}

class Causes : public testing::TestWithParam<Telling> {};

TEST_P(Causes, AreToldWhereTheyFit) {
  const std::string told = all_that_is_told(GetParam().exercise, GetParam().body);
  EXPECT_THAT(told, testing::HasSubstr(GetParam().says));
  EXPECT_THAT(told, testing::Not(testing::HasSubstr(GetParam().omits)));
}

TEST(ValueTables, HaveOnlyTheBuffersOfTheKernelAtFault) {
  const std::string told = all_that_is_told("map_reduce", "if (i < n) pairs[i] = sales[i];");
  EXPECT_THAT(
      told.substr(0, told.find('\n')),
      testing::AllOf(testing::HasSubstr("catalogue"), testing::Not(testing::HasSubstr("starts"))));
}

std::string name_of_telling(const testing::TestParamInfo<Telling>& info) { return info.param.name; }

/// A reduction whose `tree` starts on line 3.
std::string reduction(const std::string& tree, const std::string& identity = "0") {
  return fmt::format(
      "scratch[l] = i < n ? in[i] : {}; barrier(CLK_LOCAL_MEM_FENCE);\n{}\n"
      "if (l == 0) partial[get_group_id(0)] = scratch[0];",
      identity, tree);
}

std::string sum_tree(const std::string& between_rounds) {
  return reduction(
      "for (uint s = size / 2; s > 0; s /= 2) {\n if (l < s) scratch[l] += scratch[l + s];\n" +
      between_rounds + "}");
}

std::string max_tree(const std::string& identity) {
  return reduction(
      "for (uint s = size / 2; s > 0; s /= 2) { if (l < s) scratch[l] = fmax(scratch[l], "
      "scratch[l + s]); barrier(CLK_LOCAL_MEM_FENCE); }",
      identity);
}

/// A naive scan whose `round` starts on line 4.
std::string naive_scan(const std::string& round, const std::string& result = "scratch[l]") {
  return fmt::format(
      "scratch[l] = i < n ? in[i] : 0; barrier(CLK_LOCAL_MEM_FENCE);\n"
      "for (uint d = 1; d < size; d *= 2) {{\n{} }} if (i < n) out[i] = {};",
      round, result);
}

std::string blur(const std::string& index, const std::string& sum_type = "int") {
  return fmt::format(
      "if (i >= width || y_id >= height) return; int w = width, h = height; {} sum = 0;\n"
      "for (int dy = -radius; dy <= radius; ++dy) for (int dx = -radius; dx <= radius; ++dx)\n"
      "sum += in[{}];\n out[y_id * width + i] = sum / ((2 * radius + 1) * (2 * radius + 1));",
      sum_type, index);
}

constexpr const char* clamped =
    "clamp((int)y_id + dy, 0, h - 1) * w + clamp((int)i + dx, 0, w - 1)";

std::string pixels(const std::string& conversion) {
  return "if (i >= n) return; float4 v = gain * convert_float4(in[i]) + bias;\n out[i] = " +
         conversion + ";";
}

std::string classify(const std::string& cleaned, const std::string& kind,
                     const std::string& bits = "as_uint4(v)") {
  return fmt::format(
      "if (i >= n) return; float4 v = in[i]; cleaned[i] = {};\n kinds[i] = {};\n"
      "exponents[i] = ({} >> 23) & 255;",
      cleaned, kind, bits);
}

constexpr const char* right_cleaning = "select((float4)fallback, v, isfinite(v))";
constexpr const char* right_kind = "-(v != 0.0f) - isinf(v) - isnan(v) - isnan(v)";

std::string local_histogram(const std::string& clearing, const std::string& sending) {
  return "local uint own[256];\n" + clearing +
         " barrier(CLK_LOCAL_MEM_FENCE);\n for (uint k = i; k < n; k += get_global_size(0)) "
         "atomic_inc(&own[data[k]]); barrier(CLK_LOCAL_MEM_FENCE);\n" +
         sending;
}

INSTANTIATE_TEST_SUITE_P(
    Races, Causes,
    testing::Values(
        Telling{"RoundsWithNoBarrier", "reduce_sum", sum_tree(""),
                "different rounds of the loop on line 3", "warp"},
        Telling{"RoundsWithOneBarrier", "scan_naive",
                naive_scan("uint v = l >= d ? scratch[l - d] : 0;\n "
                           "barrier(CLK_LOCAL_MEM_FENCE);\n scratch[l] += v;"),
                "The barrier on line 5 orders them only within a round"},
        Telling{
            "OneRound", "scan_naive",
            naive_scan("if (l >= d) scratch[l] += scratch[l - d];\n barrier(CLK_LOCAL_MEM_FENCE);"),
            "Both run this line at the same time", "different rounds"},
        Telling{"Fence", "reduce_sum", sum_tree("mem_fence(CLK_LOCAL_MEM_FENCE);"),
                "mem_fence on line 5 is not a barrier"},
        Telling{"LastWarp", "reduce_sum", sum_tree("if (s > 32) barrier(CLK_LOCAL_MEM_FENCE);"),
                "one warp", "volatile"},
        Telling{"Volatile", "reduce_sum",
                reduction("volatile local uint* v = scratch; for (uint s = size / 2; s > 0; s /= "
                          "2) if (l < s) v[l] += v[l + s];"),
                "A volatile pointer does not make other work-items wait"},
        Telling{
            "LostUpdate", "histogram_local",
            "for (uint k = i; k < n; k += get_global_size(0)) bins[data[k]] = bins[data[k]] + 1;",
            "use an atomic", "rounds"},
        Telling{"ClearedBins", "histogram",
                "if (i == 0) for (uint b = 0; b < 256; ++b) bins[b] = 0; "
                "barrier(CLK_GLOBAL_MEM_FENCE);\n if (i < n) atomic_inc(&bins[data[i]]);",
                "no barrier orders two groups", "only one work-item write"},
        Telling{"BarriersForbidden", "async_tile",
                "tile[l] = i < n ? in[i] : 0;\n if (i < n) ranks[i] = tile[0];",
                "Nothing orders the two", "barrier"}),
    name_of_telling);

INSTANTIATE_TEST_SUITE_P(
    Advice, Causes,
    testing::Values(
        Telling{"NoGuard", "vector_add", "c[i] = a[i] + b[i];", "rounded up"},
        Telling{"WrongStride", "grayscale",
                "if (i < width && y_id < height) out[y_id * get_global_size(0) + i] = 1;",
                "how the index is computed", "rounded up"},
        Telling{"WrongStrideInATile", "transpose",
                "local float t[16][16]; uint m = get_local_id(1); if (i < width && y_id < height) "
                "t[m][l] = in[y_id * width + i]; barrier(CLK_LOCAL_MEM_FENCE); uint x = y_id - m + "
                "l, y = i - l + m; if (x < height && y < width) out[y * width + x] = t[l][m];",
                "how the index is computed", "rounded up"},
        Telling{"SharedCounter", "compact", "if (i < n) atomic_inc(flags);",
                "an atomic uses the value that the cell held before", "private variable"},
        Telling{"OwnSum", "vector_add", "if (i < n) c[i] += a[i] + b[i];", "private variable"},
        Telling{"PrivateArray", "nearest_neighbours", "uint best[k];", "largest size", "local"},
        Telling{"LocalArray", "reduce_sum", "local uint sums[size];", "local parameter"},
        Telling{"PowerOfIntegers", "grid_stride", "out[i] = pow(in[i], 2u);", "multiply", "differ"},
        Telling{"RootOfInteger", "vector_add", "c[i] = sqrt(n);", "works on floats", "multiply"},
        Telling{"MixedTypes", "vector_add", "c[min(get_global_id(0), n)] = 0;", "types differ"},
        Telling{"OwnName", "vector_add", "c[work_group_size] = 0;", "undeclared", "2.0"},
        Telling{"SignedShift", "bitcount",
                "int w = i < n ? in[i] : 0; uint s = 0;\n while (w != 0) { s += w & 1; w >>= 1; "
                "}\n if (i < n) out[i] = s;",
                "w is signed", "too few bits"},
        Telling{"APaddedTileWithAnUnsetCell", "transpose",
                "local float tile[16][17]; if (l == 0) tile[get_local_id(1)][l] = 0;\n"
                "barrier(CLK_LOCAL_MEM_FENCE); if (i < width && y_id < height)\n"
                "out[i * height + y_id] = tile[get_local_id(1)][l];",
                "Set each cell that is read", "set several"},
        Telling{"LaunchCodeUnderAnotherMacro", "vector_add",
                "#ifndef __OPENCL_VERSION__\n double half_of_it = 0.5;\n#endif\n if (i < n) c[i] = "
                "a[i];",
                "wrong", "is a double"}),
    name_of_telling);

INSTANTIATE_TEST_SUITE_P(
    Traps, Causes,
    testing::Values(
        Telling{"UnsignedClamp", "box_blur",
                blur("clamp(y_id + dy, 0u, height - 1) * width + clamp(i + dx, 0u, width - 1)"),
                "On line 4, clamp works on an unsigned value"},
        Telling{"UnsignedClampThatDoesNoHarm", "box_blur",
                blur("clamp(height - 1 - y_id, 0u, height - 1) * width + i"), "wrong", "unsigned"},
        Telling{"UnsignedMin", "box_blur",
                blur("min(y_id + dy, height - 1) * width + min(i + dx, width - 1)"),
                "min works on an unsigned value"},
        Telling{"UnsignedTest", "running_filter",
                "uint left = l - 1 < 0 ? i : i - 1; if (i < n) samples[i] = samples[left];",
                "the test works on an unsigned value"},
        Telling{"ClampedIndex", "box_blur",
                blur("clamp(((int)y_id + dy) * w + (int)i + dx, 0, w * h - 1)"), "final index"},
        Telling{"NarrowSum", "box_blur", blur(clamped, "uchar"),
                "The type of sum has too few bits"},
        Telling{"NarrowIndex", "vector_add",
                "ushort k = get_global_id(0); if (k < n) c[k] = a[k] + b[k];",
                "The type of k on line 2 has too few bits"},
        Telling{"FewerItemsThanBins", "histogram_local",
                local_histogram("own[l] = 0;", "atomic_add(&bins[l], own[l]);"),
                "fewer work-items than there are cells (256)"},
        Telling{
            "FewerItemsThanBinsToClear", "histogram_local",
            local_histogram("own[l] = 0;",
                            "for (uint b = l; b < 256; b += size) atomic_add(&bins[b], own[b]);"),
            "Line 3 sets one cell for each work-item"},
        Telling{"FewerItemsThanValues", "grid_stride", "if (i < n) out[i] = in[i] * in[i];",
                "steps by get_global_size"},
        Telling{"IfOnAVector", "classify_floats", "if (in[i] < 0.0f) return;",
                "select(a, b, mask)"},
        Telling{"AnyForAllLanes", "classify_floats",
                "if (i >= n) return; cleaned[i] = in[i];\n if (any(!isfinite(in[i]))) cleaned[i] = "
                "fallback;",
                "the same branch for all lanes"},
        Telling{"SuffixesSwapped", "convert_pixels", pixels("convert_uchar4_rte_sat(v)"),
                "Write convert_uchar4_sat_rte."},
        Telling{"Truncation", "convert_pixels", pixels("convert_uchar4_sat(v)"),
                "drops the fraction"},
        Telling{"TiesAway", "convert_pixels", pixels("convert_uchar4_sat(round(v))"),
                "rounds 2.5 to 3"},
        Telling{"NoSaturation", "convert_pixels", pixels("convert_uchar4(convert_int4_rte(v))"),
                "With _sat"},
        Telling{"EqualToNan", "classify_floats",
                classify("select(v, (float4)fallback, isinf(v) | (v == NAN))", right_kind),
                "Use isnan"},
        Telling{"TrueIsMinusOne", "classify_floats",
                classify(right_cleaning, "(v != 0.0f) + isinf(v) + 2 * isnan(v)"),
                "A true lane is -1"},
        Telling{"ValueForBits", "classify_floats",
                classify(right_cleaning, right_kind, "convert_uint4(v)"), "use as_uint"},
        Telling{
            "FloatTemporary", "permute",
            "if (i >= n) return;\n float v = in[i] / 2; out[targets[i]] = 2 * (uint)v + in[i] % 2;",
            "Line 3 puts an integer into a float"},
        Telling{
            "FloatTemporaryThatOverflows", "grid_stride",
            "for (uint k = i; k < n; k += get_global_size(0)) { float v = in[k]; out[k] = v * v; }",
            "puts an integer into a float", "_sat"},
        Telling{"FloatTemporaryBesideAnotherFault", "permute",
                "if (i >= n) return; float v = in[i] / 2; out[targets[i]] = (uint)v + 1000;",
                "wrong", "into a float"},
        Telling{"SignedByte", "histogram",
                "if (i >= n) return; char v = data[i]; atomic_inc(&bins[v]);", "a char is signed"},
        Telling{"WrongIdentity", "reduce_max", max_tree("FLT_MIN"), "identity of a maximum"},
        Telling{"Backslash", "vector_add", "// the guard \\\n if (i < n)\n c[i] = a[i] + b[i];",
                "2: this comment continues on the next line", "Shift-JIS"},
        Telling{"BackslashInShiftJis", "saxpy", "// \x83\x5C\n if (i < n)\n y[i] += a * x[i];",
                "In Shift-JIS"},
        Telling{"BackslashInGbk", "vector_add", "// \xD5\x5C\r\n uint k = i;\r\n c[k] = 0;",
                "Save the file as UTF-8"},
        Telling{"Nearness", "grid_stride",
                "for (uint k = i; k < n; k += get_global_size(0)) out[k] = in[k] * in[k] + (k == 1 "
                "? 3 : 0);",
                "right. The largest error is 3, in out[1]."}),
    name_of_telling);

INSTANTIATE_TEST_SUITE_P(
    Printing, Causes,
    testing::Values(
        Telling{
            "FailingCase", "vector_add",
            R"(if (i == 0) printf("%s\n", "start"); if (i == 0 && n == 1) printf("alone\n"); if (i < n) c[i] = n > 1 ? 1e30f : a[i] + b[i];)",
            "prints this in the failing case, n = 2", "alone"},
        Telling{
            "NothingInTheFailingCase", "vector_add",
            R"(if (i == 0 && n == 1) printf("alone\n"); if (i < n) c[i] = n > 1 ? 1e30f : a[i] + b[i];)",
            "prints nothing in the failing case, n = 2", "alone"},
        Telling{"RightAnswer", "vector_add",
                R"(if (i == 0 && n > 1) printf("n is %u\n", n); if (i < n) c[i] = a[i] + b[i];)",
                "prints this with n = 2", "failing"}),
    name_of_telling);

TEST(Suspects, CostARightAnswerNothing) {
  EXPECT_EQ(all_that_is_told(
                "grid_stride",
                "// lost \\\n n = 0;\n float unused = in[0] / 2; mem_fence(CLK_LOCAL_MEM_FENCE);"
                "for (uint k = clamp(i + 1 - 1, 0u, n); k < n; k += get_global_size(0)) out[k] = "
                "in[k] * in[k];"),
            "");
}

}  // namespace
}  // namespace gpulab::test
