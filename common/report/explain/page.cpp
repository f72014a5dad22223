#include "report/explain/page.hpp"

#include "base/markup/html.hpp"
#include "report/explain/sections.hpp"

namespace gpulab {

std::string explanation_page(const Explanation& explanation) {
  return html::page(explanation.exercise.name + " · gpulab explain", explain_assets(),
                    page_header(explanation) + findings_section(explanation) +
                        (!explanation.exercise.form.has_kernels ? commands_section(explanation)
                                                                : accesses_section(explanation)) +
                        pictures_section(explanation) + costs_section(explanation));
}

}  // namespace gpulab
