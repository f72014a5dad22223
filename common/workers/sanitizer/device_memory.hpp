#pragma once

#include "workers/sanitizer/objects.hpp"

// The bytes of a buffer or an image, out of the driver and back, whatever its flags allow the
// host. Both wait for the queue, and throw `host::Objection` if the driver fails.

namespace gpulab::sanitize {

Bytes fetch(cl_command_queue queue, const Object& memory);
void store(cl_command_queue queue, const Object& memory, std::size_t offset, const Bytes& bytes);

}  // namespace gpulab::sanitize
