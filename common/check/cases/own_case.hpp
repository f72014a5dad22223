#pragma once

#include "check/cases/typed_inputs.hpp"
#include "check/kind/kind.hpp"

namespace gpulab {

constexpr std::string_view own_case_name = "own";

/// A case like `base` that has these inputs. It expects nothing if the definition cannot be brought
/// to lay them out itself. Throws `std::runtime_error` if they do not fit the exercise.
Trial own_case(const Kind& kind, const CaseList& list, const ListedCase& base,
               std::vector<TypedInput> inputs);

}  // namespace gpulab
