#include "workers/sanitizer/sanitizer.hpp"

#include <fmt/core.h>

#include <atomic>

#include "base/os/system.hpp"
#include "protocol/record/error_names.hpp"

namespace gpulab::sanitize {
namespace {

std::atomic<bool> has_served = false;

Settings given_settings() {
  try {
    return decode_settings(os::environment_variable(settings_variable));
  } catch (const std::exception&) {
    return {};
  }
}

/// A right program may try what a device or its compiler lacks, and then try something else.
bool is_programs_fault(cl_int error) {
  return (error <= CL_INVALID_VALUE && error != CL_INVALID_BINARY &&
          error != CL_INVALID_BUILD_OPTIONS) ||
         error == CL_MEM_COPY_OVERLAP || error == CL_MISALIGNED_SUB_BUFFER_OFFSET ||
         error == CL_IMAGE_FORMAT_MISMATCH;
}

/// Runs after the program's own static objects are destroyed.
[[gnu::destructor]] void tell_end() {
  if (has_served && sanitizer().journal.is_open()) {
    sanitizer().serve("", [] { sanitizer().journal.tell(Ended{}); });
  }
}

}  // namespace

void fail(host::Objection objection) { throw std::move(objection); }

void require_success(cl_int error, const std::function<std::optional<host::Objection>()>& explain) {
  if (error == CL_SUCCESS) {
    return;
  }
  std::optional<host::Objection> cause = explain ? explain() : std::nullopt;
  fail(cause ? host::Objection{error, cause->title, cause->advice}
             : host::Objection{error, "", host::advice_on_error(error)});
}

Sanitizer& sanitizer() {
  // Never destroyed: the program's static objects are released after ours would be.
  static auto* const instance = new Sanitizer;
  return *instance;
}

Sanitizer::Sanitizer()
    : settings(given_settings()),
      journal(settings.journal_socket),
      simulator(settings.simulator_socket, journal) {
  has_served = true;
}

cl_int Sanitizer::serve(const char* function, const std::function<void()>& body) {
  const std::lock_guard lock(mutex_);
  try {
    body();
    return CL_SUCCESS;
  } catch (const host::Objection& failure) {
    const std::string call =
        fmt::format("{} fails with {}", function, host::error_name(failure.error));
    report(failure.title.empty() ? call : failure.title,
           failure.title.empty() ? failure.advice : call + ". " + failure.advice,
           is_programs_fault(failure.error));
    return failure.error;
  } catch (const std::bad_alloc&) {
    return CL_OUT_OF_HOST_MEMORY;
  }
}

void Sanitizer::report(std::string title, std::string advice, bool is_error) {
  journal.tell(Misuse{std::move(title), std::move(advice), journal.here(), is_error});
}

void Sanitizer::lose_track(const std::string& reason) {
  if (!std::exchange(has_lost_track_, true)) {
    pending_writes.settle();
    journal.tell(OrderUnknown{reason});
  }
}

}  // namespace gpulab::sanitize
