#include <fmt/core.h>

#include <stdexcept>

#include "base/image/image_file.hpp"
#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "check/drawing.hpp"
#include "check/test_card.hpp"
#include "cli/options.hpp"
#include "cli/student_commands.hpp"
#include "report/terminal.hpp"

namespace gpulab {
namespace {

struct PictureRequest {
  std::string selector;
  std::string input;
  std::string output;
  AnswerOptions answer;
  RunOptions running;
};

void require_picture(const Course& course, const Exercise& exercise) {
  if (exercise.picture) {
    return;
  }
  std::vector<std::string> names;
  for (const Exercise& other : course.exercises()) {
    if (other.picture) {
      names.push_back(other.name);
    }
  }
  throw std::runtime_error(fmt::format(
      "{} makes no picture\n{}", exercise.name,
      join(wrap("These exercises make one: " + join_in_words(names) + ".", prose_width), "\n")));
}

void require_free_output(const os::Path& output, const std::vector<os::Path>& inputs) {
  // Folders on the way to the output are made, so "new/../photo.png" would be the photo too.
  const os::Path target = std::filesystem::weakly_canonical(output);
  for (const os::Path& input : inputs) {
    std::error_code one_is_missing;
    if (std::filesystem::equivalent(target, input, one_is_missing)) {
      throw std::runtime_error(
          fmt::format("--output would overwrite {}: give it another name", input.string()));
    }
  }
  if (lower_case(output.extension()) != ".png" || std::filesystem::is_directory(output)) {
    throw std::runtime_error(
        fmt::format("--output takes a file name that ends in .png, not \"{}\"", output.string()));
  }
}

LoadedImage input_picture(const Exercise& exercise, const std::string& path) {
  if (path.empty()) {
    return {test_card()};
  }
  if (!reads_an_image(exercise)) {
    throw std::runtime_error(
        fmt::format("{} takes no input picture, so leave out --input", exercise.name));
  }
  return read_image(path, most_drawn_pixels);
}

int run_on_picture(const Course& course, const PictureRequest& request) {
  const Exercise& exercise = course.select_one(request.selector);
  require_picture(course, exercise);
  const os::Path answer = request.answer.path_for(course, exercise);
  require_free_output(request.output, {request.input, answer});
  const LoadedImage input = input_picture(exercise, request.input);
  const Source source = course.load(answer);

  Checker checker(request.running.settings_with_device("run"));
  // Not eager: that would start the device before the simulator has had its say.
  const Result result = checker.check(exercise, source, Pace::thrifty);
  fmt::print("{}\n", format_result(result, Style(stdout)));
  if (!result.safe_for_device) {
    fmt::print("No picture: {}.\n", result.status == Status::not_started
                                        ? "fill in " + result.path + " first"
                                        : "the kernel must first build and pass the safety checks");
    return result.status == Status::unchecked ? exit_trouble : exit_not_passed;
  }
  if (input.scaled_down) {
    fmt::print("The input is scaled down to {} by {}, since a run takes up to {:.1f} megapixels.\n",
               input.image.width, input.image.height, most_drawn_pixels / 1e6);
  }
  std::fflush(stdout);

  const Drawing drawing = draw(exercise, source, input.image, checker.settings());
  if (!drawing.picture) {
    fmt::print("No picture: {}.\n", drawing.failure);
    return exit_not_passed;
  }
  os::write_file(request.output, encode_png(*drawing.picture));
  fmt::print("Wrote {}, {} by {}. Its launches took {:.1f} ms on {}.\n", printable(request.output),
             drawing.picture->width, drawing.picture->height,
             static_cast<double>(drawing.nanoseconds) / 1e6, checker.settings().device.name);
  return result.status == Status::passed ? exit_passed : exit_not_passed;
}

}  // namespace

Command run_command() {
  const auto request = std::make_shared<PictureRequest>();
  std::vector<Option> options = request->answer.after(
      {exercise_option(request->selector),
       {"--input", "PATH", "A PNG or JPEG, scaled down to 2 megapixels (default: a test picture)",
        &request->input},
       {"--output", "PATH", "The PNG to write", &request->output, true}});
  options.push_back(device_option(request->running.device));
  return {"run", "Run an image kernel on a picture", options,
          [request](const Course& course) { return run_on_picture(course, *request); }};
}

}  // namespace gpulab
