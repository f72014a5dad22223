#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>

#include "base/os/descriptor.hpp"
#include "base/os/process.hpp"
#include "base/os/scratch.hpp"

// The starter's side of the sandbox, which docs/security.md describes.

namespace gpulab::os {

struct ConfinementRules {
  /// The program that restricts itself, and then becomes the one that was asked for.
  Path wrapper;
  std::vector<Path> readable;
  std::vector<Path> writable;
  /// All that is passed on of this process's environment, each as "NAME=value".
  std::vector<std::string> environment;
  /// If named, workers run as this user, and can do without Landlock.
  std::string user{};
};

/// While one lives, `run_process` confines whatever it starts, on every thread, so that no kind of
/// worker can be forgotten. Make and destroy it while nothing runs.
class Confinement {
 public:
  explicit Confinement(ConfinementRules rules);
  Confinement(const Confinement&) = delete;
  Confinement& operator=(const Confinement&) = delete;
  ~Confinement();

  /// Null if there is none.
  static const Confinement* current();

  [[nodiscard]] const ConfinementRules& rules() const { return rules_; }
  [[nodiscard]] const Path& scratch_root() const { return root_.path(); }
  /// Tells the janitor of a process group, or with the negative number that it is gone.
  void report_group(pid_t group) const;

 private:
  ConfinementRules rules_;
  ScratchRoot root_;
  std::optional<Descriptor> to_janitor_;
  pid_t janitor_ = 0;
};

/// The wrapper's other job. It follows `report_group` on standard input. When that closes, however
/// the starter ended, it kills the groups that are left and removes the folder.
void serve_as_janitor(const Path& scratch_root);

/// One confined run, with a scratch folder and compiler cache of its own.
class Cell {
 public:
  Cell(const Confinement& confinement, const ProcessRequest& request);
  Cell(const Cell&) = delete;
  Cell& operator=(const Cell&) = delete;
  ~Cell();

  [[nodiscard]] std::vector<std::string> command() const;
  /// Changes to the rules' environment.
  [[nodiscard]] std::map<std::string, std::string> environment() const;

  void watch(pid_t group);
  /// The limits on all its processes together, and on its folders.
  std::optional<Ending> limit_reached();

 private:
  const Confinement& confinement_;
  const ProcessRequest& request_;
  ScratchFolder scratch_;
  pid_t group_ = 0;
  std::chrono::steady_clock::time_point next_look_;
};

}  // namespace gpulab::os
