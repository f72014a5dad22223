#pragma once

namespace gpulab::launch {

// The text of the files in common/workers/launch/answer/.
extern const char* const queue_header;
extern const char* const request_header;

}  // namespace gpulab::launch
