#include "base/text/text.hpp"
#include "judge/findings.hpp"
#include "report/explain/sections.hpp"
#include "report/result_html.hpp"
#include "report/sanitize/formats.hpp"
#include "sanitize/kernel_findings.hpp"

namespace gpulab::sanitize {
namespace {

/// The sections of the page ask an exercise how to speak of a launch. This one has no exercise.
class LoneLaunch : public Conventions {
 public:
  LoneLaunch(const Exercise& none, KernelInfo signature)
      : Conventions(none), signature_(std::move(signature)) {}

  [[nodiscard]] std::vector<KernelInfo> signatures() const override { return {signature_}; }
  [[nodiscard]] std::string describe_launch(const Trial& trial, std::size_t step) const override {
    return launch_text(trial.plan().steps.at(step), signature_);
  }

 private:
  KernelInfo signature_;
};

Trial trial_of(const Plan& plan) {
  Trial trial({}, Random(0));
  for (Buffer buffer : plan.buffers) {
    // The page takes a buffer's length from the trace.
    buffer.bytes.resize(size_of(buffer.element));
    trial.add(buffer, {});
  }
  const Step& launch = plan.steps.at(0);
  trial.launch(launch.kernel, launch.range, launch.arguments);
  return trial;
}

/// The program's text, and then that of its headers, as the simulator has numbered their lines.
Source source_of(const Listing& program) {
  std::vector<std::string> texts;
  texts.reserve(program.files.size());
  for (const ListedFile& file : program.files) {
    texts.push_back(file.text);
  }
  return make_source("", join(texts, "\n"), {});
}

}  // namespace

std::string launch_page(const Observed& observed, const TracedLaunch& traced,
                        const Conclusion& conclusion) {
  const KernelRuns& kernel = observed.kernels.at(traced.kernel);
  const Source source = source_of(*kernel.program);
  Result result;
  for (const Counted<Finding>& finding : kernel_findings(kernel, conclusion.host_lines())) {
    result.findings.push_back(finding.what);
  }
  finish(result, source);

  const Exercise none{};
  Explanation explanation{std::make_shared<LoneLaunch>(none, traced.launch.signature), none, source,
                          result};
  explanation.kernels = {traced.launch.signature};
  explanation.sample = CaseRun{trial_of(traced.launch.plan), traced.outcome};
  if (!did_not_end(traced.outcome)) {
    explanation.measured = explanation.sample;
  }

  Markup body = html::format(
      "<header>\n<div><p class=\"faint\">gpulab sanitize</p><h1>{}</h1>"
      "<p>The sample on this page is launch {} of {}. Lines count from the start of the text that "
      "OpenCL was given, and go on through its headers.</p>"
      "<p class=\"faint\"><code>{}</code></p></div>\n</header>\n",
      kernel.name, traced.launch.number, kernel.launches,
      conclusion.lines_of(kernel)(kernel.line).name());
  if (!result.findings.empty()) {
    body += html::section("findings", "What the check found", finding_cards(result));
  }
  body += accesses_section(explanation) + warps_section(explanation) + costs_section(explanation);
  return html::page(kernel.name + " · gpulab sanitize", explain_assets(), body);
}

}  // namespace gpulab::sanitize
