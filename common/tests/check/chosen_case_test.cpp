#include <gmock/gmock.h>

#include <set>

#include "check/cases/input_slots.hpp"
#include "check/cases/typed_inputs.hpp"
#include "course/course.hpp"
#include "tests/support/kernels.hpp"

namespace gpulab::test::chosen_cases {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

const Course& course() {
  static const Course built_in = Course::built_in();
  return built_in;
}

Trial own(const std::string& exercise, std::vector<std::string> inputs, std::string base = {}) {
  return chosen_case(*kind_of(*course().find(exercise)), default_seed,
                     {std::move(base), std::move(inputs)});
}

auto complains(const char* words) { return ThrowsMessage<std::runtime_error>(HasSubstr(words)); }

TEST(CaseNames, FollowTheGroupsAndNotTheSeed) {
  EXPECT_THAT(
      case_names(increment_exercise(), 1),
      ElementsAre("sample", "whole-1", "whole-2", "ragged-1", "ragged-2", "large-1", "budget"));
  for (const Exercise& exercise : course().exercises()) {
    const std::vector<std::string> names = case_names(exercise, 1);
    EXPECT_EQ(std::set(names.begin(), names.end()).size(), names.size()) << exercise.name;
    EXPECT_EQ(case_names(exercise, 77), names) << exercise.name;
  }
}

TEST(CaseNames, PickTheDataThatTheCheckUses) {
  const Exercise exercise = increment_exercise();
  const std::unique_ptr<const Kind> kind = kind_of(exercise);
  const CaseSet set = kind->cases(5);
  ASSERT_EQ(set.cases.size(), 6);
  for (const PreparedCase& prepared : set.cases) {
    EXPECT_EQ(chosen_case(*kind, 5, {prepared.trial.name()}).expectations().at(0).values,
              prepared.trial.expectations().at(0).values);
  }
  EXPECT_EQ(chosen_case(*kind, 5, {"Ragged_2"}).name(), "ragged-2");
  EXPECT_THAT([&] { chosen_case(*kind, 5, {"ragged-3"}); },
              complains("sample, whole-1 to whole-2, ragged-1 to ragged-2, large-1 and budget"));
}

TEST(CaseNames, AreOnEachFindingThatARunShows) {
  for (const auto& [body, name] :
       {std::pair{"out[i] = in[i] + 1;", "ragged-1"},
        {"if (i < n) out[i] = in[i] + (n == 16 ? 2 : 1);", "whole-2"},
        {"while (n == 19) {} if (i < n) out[i] = in[i] + 1;", "ragged-2"},
        {"i = n == 256 ? i % 32 * 8 + i / 32 : i; if (i < n) out[i] = in[i] + 1;", "budget"}}) {
    const Result result =
        check_increment(increment_answer(body), Pace::thrifty, deviceless_settings());
    ASSERT_FALSE(result.findings.empty()) << body;
    EXPECT_EQ(result.findings.front().case_name, name) << body;
  }
}

TEST(OneCase, RunsAloneAndGivesNoMark) {
  const Exercise exercise = increment_exercise();
  const auto check = [&](const char* name, const char* body) {
    return Checker(deviceless_settings(), exercise, chosen_case(*kind_of(exercise), 1, {name}))
        .check(exercise, make_source("increment.cl", increment_answer(body), {}));
  };
  const Result whole = check("whole-2", "out[i] = in[i] + 1;");
  EXPECT_EQ(whole.status, Status::passed);
  EXPECT_FALSE(whole.has_mark());
  EXPECT_TRUE(check("ragged-1", "out[i] = in[i] + 1;").has_error({Code::out_of_bounds}));
  EXPECT_TRUE(check("budget", "i = i % 32 * 8 + i / 32; out[i] = in[i] + 1;")
                  .has_error({Code::over_budget}));
}

TEST(TypedInputs, TakeTheWaysThatPeopleWriteLists) {
  for (const char* text : {"in=3,1,4", "in = 3, 1, 4", "in=[3, 1, 4]", "in[] = {3u, 1U, 0x4,};",
                           "in: 3 1 4", "in[3]=(3;1;4)", " in=+3,01,0b100\n", "in=3.0,1,4e0"}) {
    const std::vector<TypedInput> inputs = read_typed_inputs(text);
    ASSERT_EQ(inputs.size(), 1) << text;
    EXPECT_EQ(inputs[0].name, "in") << text;
    EXPECT_EQ(typed_bytes(inputs[0], Element::u8), (Bytes{3, 1, 4})) << text;
  }
  const std::vector<TypedInput> two = read_typed_inputs("a=[[1,2],[3,4]], b = \u22121.5f; .5");
  ASSERT_EQ(two.size(), 2);
  EXPECT_THAT(two[0].rows, ElementsAre(2, 2));
  EXPECT_EQ(value_at(typed_bytes(two[1], Element::f32), Element::f32, 0), -1.5);
}

TEST(OwnInputs, GetTheirExpectedOutputsFromTheReference) {
  const auto expected = [](const Trial& trial) { return trial.expectations().back().values; };
  EXPECT_THAT(expected(own("scan_blelloch", {"in=3,1,4,1,5"})), ElementsAre(0, 3, 4, 8, 9));
  EXPECT_THAT(expected(own("scan_blelloch", {"3 1 4 1 5"}, "one-group-1")),
              ElementsAre(0, 3, 4, 8, 0));
  EXPECT_THAT(expected(own("vector_add", {"b=10,20", "a=1,2"})), ElementsAre(11, 22));
  EXPECT_THAT(expected(own("saxpy", {"a=2 x=1,2 y=5,5"})), ElementsAre(7, 9));
  EXPECT_THAT(expected(own("transpose", {"1,2,3;4,5,6"})), ElementsAre(1, 4, 2, 5, 3, 6));
  EXPECT_THAT(expected(own("matmul", {"a=1,2;3,4", "b=1;1"})), ElementsAre(3, 7));
  // Its definition plants a maximum in small data.
  EXPECT_THAT(expected(own("argmax", {"values=1,9,2"})), ElementsAre(1));
  EXPECT_THAT(expected(own("fast_sort", {"3,1,2"})), ElementsAre(1, 2, 3));
}

TEST(OwnInputs, ReachEveryDefinitionInShapesThatItCanTake) {
  for (const Exercise& exercise : course().exercises()) {
    const std::unique_ptr<const Kind> kind = kind_of(exercise);
    const std::vector<InputSlot> slots = exercise.form.has_kernels
                                             ? input_slots(*kind, chosen_case(*kind, 1, {}))
                                             : std::vector<InputSlot>{};
    const auto size = std::ranges::find_if(slots, &InputSlot::is_size);
    for (const uint length : size == slots.end() ? std::vector<uint>{} : std::vector{1U, 5U}) {
      try {
        const Trial trial = own(exercise.name, {size->name + "=" + std::to_string(length)});
        EXPECT_EQ(find_slot(input_slots(*kind, trial), size->name)->content, to_bytes(&length, 4));
        EXPECT_FALSE(trial.expectations().empty()) << exercise.name;
      } catch (const std::runtime_error& error) {
        EXPECT_THAT(error.what(),
                    testing::AnyOf(HasSubstr("has no case in which"), HasSubstr("and it takes")));
      }
    }
  }
  // Its definition counts on there being k strings at least.
  EXPECT_THAT([] { own("nearest_neighbours", {"string_count=1 k=2"}); }, complains("has no case"));
  EXPECT_EQ(own("nearest_neighbours", {"string_count=1"}).shape().parameter, 1);
}

TEST(OwnInputs, ExpectNothingWhereTheReferenceCannotSeeThem) {
  const Trial trial = own("permute", {"in=1,2,3", "targets=0,0,0"});
  EXPECT_TRUE(trial.expectations().empty());
  const std::vector<InputSlot> slots = input_slots(*kind_of(*course().find("permute")), trial);
  EXPECT_EQ(find_slot(slots, "targets")->content, Bytes(12));
  EXPECT_TRUE(own("vector_add", {"a=3e38,inf"}).expectations().empty());
}

TEST(OwnInputs, AreRefusedWithTheCause) {
  for (const auto& [exercise, text, complaint] :
       {std::tuple{"vector_add", "c=1", "no input \"c\"\nIts inputs are a, b and n."},
        {"vector_add", "1,2", "needs a name"},
        {"vector_add", "a=1,2 b=1", "no case in which a has 2 values and b has 1 value"},
        {"vector_add", "a=1,2 n=3", "no case in which a has 2 values and n = 3"},
        {"vector_add", "a=1 a=2", "gives a twice"},
        {"vector_add", "a=", "gives a 0 values"},
        {"vector_add", "=1", "no name before it"},
        {"vector_add", "a=1,x", "\"x\", which is not a number"},
        {"vector_add", "a=1e39", "too large for a float"},
        {"vector_add", "n=1,2", "gives n 2 values, and it takes 1"},
        {"reduce_sum", "in=-1", "uint holds whole numbers from 0 to 4294967295"},
        {"reduce_sum", "in=1.5", "whole numbers"},
        {"histogram", "data=256", "from 0 to 255"},
        {"transpose", "1,2;3", "row 0 has 2 values, and row 1 has 1"},
        {"host_events", "in=1", "is host code"}}) {
    EXPECT_THAT(([name = exercise, input = text] { own(name, {input}); }), complains(complaint))
        << text;
  }
}

}  // namespace
}  // namespace gpulab::test::chosen_cases
