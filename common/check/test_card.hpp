#pragma once

#include "base/image/image.hpp"

namespace gpulab {

/// An RGBA landscape with what shows a filter's effect: colours, gradients, sharp edges, fine
/// patterns, grain and specks. It is the same every time.
Image test_card();

}  // namespace gpulab
