#include "protocol/record/error_names.hpp"

#include <gmock/gmock.h>

namespace gpulab::test {
namespace {

TEST(ErrorNames, EveryCodeOfOpenCl12HasItsName) {
  for (int code = -1; code >= -68; --code) {
    const bool is_unused = code <= -20 && code >= -29;
    EXPECT_THAT(host::error_name(code), testing::StartsWith(is_unused ? "error -" : "CL_")) << code;
  }
  EXPECT_EQ(host::error_name(-40), "CL_INVALID_IMAGE_SIZE");
}

}  // namespace
}  // namespace gpulab::test
