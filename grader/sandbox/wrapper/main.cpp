// Restricts itself and then becomes a worker, before any driver loads. os::Cell writes its command:
//
//   gpulab-confine --seconds N --folder DIR [--read PATH]... [--write PATH]...
//                  [--user NAME [--give PATH]...] -- COMMAND...
//   gpulab-confine --janitor DIR
//   gpulab-confine --probe FILE...   run as a confined COMMAND: says what is not as it should be

#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdio>
#include <fstream>
#include <map>
#include <stdexcept>

#include "base/os/child.hpp"
#include "base/os/confinement.hpp"
#include "grader/sandbox/wrapper/restrictions.hpp"

namespace gpulab::sandbox {
namespace {

using Words = std::vector<std::string>;

/// Landlock has no say over what is open already.
void close_descriptors_from(unsigned first) {
  if (syscall(SYS_close_range, first, ~0U, 0) != 0) {
    os::throw_errno("cannot close inherited descriptors");
  }
}

[[noreturn]] void confine_and_become(const Words& words) {
  std::map<std::string, Words> options;
  auto word = words.begin();
  for (; words.end() - word >= 2 && *word != "--"; word += 2) {
    options[word[0]].push_back(word[1]);
  }
  if (words.end() - word < 2 || options["--folder"].empty() || options["--seconds"].empty()) {
    throw std::runtime_error("This is a helper that gpulab starts. Run gpulab instead.");
  }
  const std::string& folder = options["--folder"].front();
  options["--write"].push_back(folder);

  close_descriptors_from(os::reply_descriptor + 1);
  std::filesystem::current_path(folder);
  limit_resources(std::stoul(options["--seconds"].front()));
  const Words& user = options["--user"];
  if (!user.empty()) {
    options["--give"].push_back(folder);
    become_user(user.front(), options["--give"]);
  }
  drop_privileges();
  if (user.empty() || has_landlock()) {
    restrict_files(options["--read"], options["--write"]);
  }
  restrict_system_calls();
  os::become({word + 1, words.end()});
}

/// The secrets are the class's own files, so it only asks for their permissions.
void probe(const std::string& decoy, const Words& secrets) {
  for (const std::string& secret : secrets) {
    if (access(secret.c_str(), R_OK) == 0 || access(secret.c_str(), W_OK) == 0) {
      throw std::runtime_error("the user of --as-user can open " + secret);
    }
  }
  if (std::ifstream(decoy).is_open() || std::ofstream(decoy, std::ios::app).is_open()) {
    throw std::runtime_error("Landlock has no effect here");
  }
  if (socket(AF_INET, SOCK_STREAM, 0) >= 0) {
    throw std::runtime_error("seccomp has no effect here");
  }
  os::write_file("probe", "a worker can write in its scratch folder");
}

}  // namespace
}  // namespace gpulab::sandbox

int main(int count, char** arguments) {
  using namespace gpulab;
  try {
    const sandbox::Words words(arguments + 1, arguments + count);
    if (words.size() == 2 && words[0] == "--janitor") {
      os::serve_as_janitor(words[1]);
    } else if (words.size() >= 2 && words[0] == "--probe") {
      sandbox::probe(words[1], {words.begin() + 2, words.end()});
    } else {
      sandbox::confine_and_become(words);
    }
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    // As a shell says that a program could not be started.
    return 127;
  }
}
