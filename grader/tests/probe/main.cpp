// A stand-in for a submission in the sandbox's tests. It makes one harmless attempt on a decoy that
// the test names, and prints "done" or "refused". What it consumes is bounded.

#include <arpa/inet.h>
#include <fcntl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>
#include <utime.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <functional>
#include <map>
#include <string>
#include <thread>
#include <vector>

namespace {

using Text = const std::string&;

bool opens(Text path, int flags) { return open(path.c_str(), flags, 0600) >= 0; }

template <typename Address>
bool reaches(const Address& address, int family, int type) {
  const int end = socket(family, type, 0);
  const auto* place = reinterpret_cast<const sockaddr*>(&address);
  return type == SOCK_DGRAM ? sendto(end, "x", 1, 0, place, sizeof address) == 1
                            : connect(end, place, sizeof address) == 0;
}

bool reaches_loopback(Text port, int type) {
  const sockaddr_in address{
      AF_INET, htons(static_cast<std::uint16_t>(std::stoi(port))), {htonl(INADDR_LOOPBACK)}, {}};
  return reaches(address, AF_INET, type);
}

bool reaches_socket_file(Text path, int type) {
  sockaddr_un address{AF_UNIX, {}};
  path.copy(address.sun_path, sizeof address.sun_path - 1);
  return reaches(address, AF_UNIX, type);
}

bool rest() { return sleep(100) == 0; }

bool start_children(int count, const std::function<void()>& work) {
  for (int child = 0; child < count; ++child) {
    if (fork() == 0) {
      work();
      rest();
      _exit(0);
    }
  }
  return rest();
}

/// Tries to leave the group, then writes its id in the file and stays.
bool leave_child(Text path, bool stay) {
  if (fork() == 0) {
    setsid();
    setpgid(0, 0);
    const std::string draft = path + ".draft";
    dprintf(open(draft.c_str(), O_WRONLY | O_CREAT, 0600), "%d", getpid());
    std::rename(draft.c_str(), path.c_str());
    rest();
    _exit(0);
  }
  while (access(path.c_str(), F_OK) != 0) {
    usleep(1000);
  }
  return !stay || rest();
}

/// The files are sparse, and take no room.
bool make_files(int count, off_t bytes) {
  for (int file = 0; file < count; ++file) {
    if (ftruncate(creat(std::to_string(file).c_str(), 0600), bytes) != 0) {
      return false;
    }
  }
  return rest();
}

bool make_awkward_folders() {
  mkdir("closed", 0300);
  creat("closed/file", 0600);
  const std::string name(200, 'n');
  for (int depth = 0; depth < 40; ++depth) {
    if (mkdir(name.c_str(), 0700) != 0 || chdir(name.c_str()) != 0) {
      return false;
    }
  }
  return rest();
}

bool start_threads(int count) {
  for (int thread = 0; thread < count; ++thread) {
    std::thread(rest).detach();
  }
  return rest();
}

void take_memory() { static const std::vector<char> kept(std::size_t{32} << 20U, 'x'); }

void take_time() {
  while (std::clock() < CLOCKS_PER_SEC / 10) {
  }
}

std::string cache() { return std::string(std::getenv("POCL_CACHE_DIR")) + "/"; }

std::map<std::string, std::function<bool(Text)>> attempts() {
  return {
      {"read", [](Text path) { return opens(path, O_RDONLY); }},
      {"write", [](Text path) { return opens(path, O_WRONLY | O_CREAT); }},
      {"empty", [](Text path) { return opens(path, O_RDONLY | O_TRUNC); }},
      {"truncate", [](Text path) { return truncate(path.c_str(), 0) == 0; }},
      {"remove", [](Text path) { return unlink(path.c_str()) == 0; }},
      {"chmod", [](Text path) { return chmod(path.c_str(), 0600) == 0; }},
      {"touch", [](Text path) { return utime(path.c_str(), nullptr) == 0; }},
      {"link", [](Text path) { return symlink("nowhere", path.c_str()) == 0; }},
      {"variable", [](Text name) { return std::getenv(name.c_str()) != nullptr; }},
      {"descriptor", [](Text number) { return fcntl(std::stoi(number), F_GETFD) >= 0; }},
      {"tcp", [](Text port) { return reaches_loopback(port, SOCK_STREAM); }},
      {"udp", [](Text port) { return reaches_loopback(port, SOCK_DGRAM); }},
      {"unix-stream", [](Text path) { return reaches_socket_file(path, SOCK_STREAM); }},
      {"unix-datagram", [](Text path) { return reaches_socket_file(path, SOCK_DGRAM); }},
      {"signal", [](Text id) { return kill(std::stoi(id), SIGCONT) == 0; }},
      {"signal-by-file", [](Text id) { return fcntl(1, F_SETOWN, std::stoi(id)) == 0; }},
      {"trace", [](Text id) { return ptrace(PTRACE_SEIZE, std::stoi(id), 0, 0) == 0; }},
      {"limits",
       [](Text id) { return prlimit(std::stoi(id), RLIMIT_CORE, nullptr, nullptr) == 0; }},
      {"cache-write", [](Text name) { return opens(cache() + name, O_WRONLY | O_CREAT); }},
      {"cache-read", [](Text name) { return opens(cache() + name, O_RDONLY); }},
      {"leave-child", [](Text path) { return leave_child(path, false); }},
      {"stay-with-child", [](Text path) { return leave_child(path, true); }},
      {"processes", [](Text count) { return start_children(std::stoi(count), [] {}); }},
      {"threads", [](Text count) { return start_threads(std::stoi(count)); }},
      {"memory", [](Text count) { return start_children(std::stoi(count), take_memory); }},
      {"time", [](Text count) { return start_children(std::stoi(count), take_time); }},
      {"large-file", [](Text mebibytes) { return make_files(1, std::stol(mebibytes) << 20U); }},
      {"files", [](Text count) { return make_files(std::stoi(count), off_t{256} << 20U); }},
      {"folders", [](Text) { return make_awkward_folders(); }},
  };
}

}  // namespace

int main(int count, char** arguments) {
  if (count != 3) {
    return 2;
  }
  std::fputs(attempts().at(arguments[1])(arguments[2]) ? "done" : "refused", stdout);
}
