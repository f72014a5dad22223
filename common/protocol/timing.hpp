#pragma once

// With `time_option` the device's worker takes a job's runs for sets of data, and goes round them
// several times. It sends an `Outcome` for each turn, the first of which is the warm-up:
// - `run` is the turn, and `nanoseconds` lasts from before the first step until the device is idle;
// - a buffer is empty where it holds what it held after the set's last turn, or else at the start.

namespace gpulab {

constexpr unsigned most_turns = 10;

constexpr const char* time_option = "--time";
/// The same on one compute unit of the device.
constexpr const char* time_one_unit_option = "--time-one-unit";

}  // namespace gpulab
