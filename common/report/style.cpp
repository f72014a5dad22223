#include "report/style.hpp"

#include <fmt/core.h>

#include <array>

#include "base/os/system.hpp"

namespace gpulab {

Style::Style(std::FILE* stream)
    : coloured_(os::is_terminal(stream) && os::environment_variable("NO_COLOR").empty() &&
                os::environment_variable("TERM") != "dumb") {}

std::string Style::operator()(Tone tone, std::string_view text) const {
  constexpr std::array codes{"1", "2", "1;32", "1;33", "1;31"};
  return coloured_
             ? fmt::format("\033[{}m{}\033[0m", codes.at(static_cast<std::size_t>(tone)), text)
             : std::string(text);
}

}  // namespace gpulab
