// The worker of launch code: gpulab-launch LIBRARY LAST_WORDS. It calls the compiled code for each
// `Question` on standard input, and replies with each `Request` that the code makes.

#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>

#include "base/os/child.hpp"
#include "workers/launch/answer/request.hpp"
#include "workers/loader/watched_library.hpp"

namespace gpulab::launch {
namespace {

unsigned requests_in_call = 0;

void send(const Request& request) {
  os::write_to_parent({reinterpret_cast<const char*>(&request), sizeof request});
  // By now the program has seen one too many of some kind.
  if (++requests_in_call > 2 * most_requests) {
    std::_Exit(EXIT_SUCCESS);
  }
}

void report(Request::Kind kind, const std::string& name = {}) {
  Request request{};
  request.kind = kind;
  name.copy(request.name, longest_name);
  requests_in_call = 0;
  send(request);
  requests_in_call = 0;
}

void answer_questions(const char* library, const char* last_words) {
  const std::string questions = os::read_standard_input();
  // What the code prints must survive a crash.
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  report(Request::started);

  std::string complaint;
  void* handle = host::load_watched(library, last_words, cpu_seconds, complaint).handle;
  if (handle == nullptr) {
    return report(Request::undefined, complaint);
  }
  // Nothing catches, so the stack still shows the line that threw.
  std::set_terminate([] {
    report(Request::threw);
    std::abort();
  });
  const auto entry = reinterpret_cast<void (*)(const Question&, Send)>(dlsym(handle, entry_symbol));
  for (std::size_t at = 0; at + sizeof(Question) <= questions.size(); at += sizeof(Question)) {
    Question question{};
    std::memcpy(&question, &questions[at], sizeof question);
    entry(question, send);
    report(Request::returned);
  }
}

}  // namespace
}  // namespace gpulab::launch

int main(int count, char** arguments) {  // NOLINT(bugprone-exception-escape)
  if (count != 3) {
    std::fputs("gpulab starts this program itself\n", stderr);
    return EXIT_FAILURE;
  }
  gpulab::os::bind_to_parent();
  gpulab::launch::answer_questions(arguments[1], arguments[2]);
  std::_Exit(EXIT_SUCCESS);
}
