#include "workers/host/case_call.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "protocol/record/error_names.hpp"

namespace gpulab::host {
namespace {

template <class T>
std::vector<T> cells_of(const Bytes& bytes) {
  std::vector<T> cells(bytes.size() / sizeof(T));
  std::copy_n(bytes.begin(), cells.size() * sizeof(T),
              reinterpret_cast<std::uint8_t*>(cells.data()));
  return cells;
}

class CaseCall final : public Call {
 public:
  CaseCall(const Plan& plan, const Setup& setup, const Props& props, Control& recorder)
      : plan_(plan), setup_(setup), props_(props), devices_(props.devices) {
    if (setup.stage == Stage::made_up_machine) {
      devices_ = recorder.make_up(cells_of<MadeUpDevice>(plan.buffers.at(0).bytes));
    }
  }

  [[nodiscard]] const std::vector<cl_device_id>& devices() const override { return devices_; }
  [[nodiscard]] cl_context context() const override { return props_.contexts.at(0)(); }
  [[nodiscard]] cl_program program() const override { return props_.program(); }
  [[nodiscard]] const std::string& source() const override { return setup_.kernel_source; }
  std::vector<cl_uint>& next_uints() override { return next_buffer(uints_); }
  std::vector<float>& next_floats() override { return next_buffer(floats_); }
  cl_uint next_uint() override { return cells_of<cl_uint>(next_argument().value).at(0); }
  cl_ulong& nanoseconds() override { return nanoseconds_; }

  void choose(cl_device_id device) override {
    const auto found = std::find(devices_.begin(), devices_.end(), device);
    uints_[1] = {found == devices_.end() ? 0 : static_cast<cl_uint>(found - devices_.begin()) + 1};
  }

  void fail(const char* function, cl_int error) override {
    exception = fmt::format("cl::Error: {} fails with {}", function, error_name(error));
  }

  /// Empty for a buffer that the answer never had. A vector of another length is cut or padded.
  [[nodiscard]] Bytes content(std::size_t buffer) const {
    Bytes bytes;
    const auto take = [&](const auto& vectors) {
      if (const auto found = vectors.find(buffer); found != vectors.end()) {
        bytes = plan_.buffers[buffer].bytes;
        std::copy_n(reinterpret_cast<const std::uint8_t*>(found->second.data()),
                    std::min(bytes.size(), found->second.size() * sizeof(cl_uint)), bytes.begin());
      }
    };
    take(uints_);
    take(floats_);
    return bytes;
  }

  std::string exception;

 private:
  const Argument& next_argument() { return plan_.steps.at(0).arguments.at(taken_++); }

  template <class T>
  std::vector<T>& next_buffer(std::map<std::size_t, std::vector<T>>& vectors) {
    const std::size_t buffer = next_argument().buffer;
    return vectors[buffer] = cells_of<T>(plan_.buffers.at(buffer).bytes);
  }

  const Plan& plan_;
  const Setup& setup_;
  const Props& props_;
  std::vector<cl_device_id> devices_;
  std::size_t taken_ = 0;
  std::map<std::size_t, std::vector<cl_uint>> uints_;
  std::map<std::size_t, std::vector<float>> floats_;
  cl_ulong nanoseconds_ = 0;
};

}  // namespace

std::pair<Outcome, Record> call_answer(Entry entry, const Plan& plan, const Setup& setup,
                                       const Props& props, Control& recorder) {
  CaseCall call(plan, setup, props, recorder);
  recorder.begin_call();
  try {
    entry(call);
  } catch (const std::exception& error) {
    call.exception = std::string("an exception: ") + error.what();
  } catch (...) {
    call.exception = "an exception that is not a std::exception";
  }
  const Site thrown_at = call.exception.empty() ? Site{} : last_throw();

  Outcome outcome;
  Bytes outputs;
  for (std::size_t buffer = 0; buffer < plan.buffers.size(); ++buffer) {
    Bytes content = call.content(buffer);
    if (!plan.buffers[buffer].read_only) {
      outputs.insert(outputs.end(), content.begin(), content.end());
    }
    outcome.buffers.push_back(content == plan.buffers[buffer].bytes ? Bytes{} : std::move(content));
  }
  Record record = recorder.end_call(cells_of<std::uint32_t>(outputs));
  record.reported_nanoseconds = call.nanoseconds();
  record.exception = call.exception;
  record.thrown_at = thrown_at;
  return {std::move(outcome), std::move(record)};
}

}  // namespace gpulab::host
