#pragma once

// The expressions of host_fusion, for its reference and for its answers alike.

namespace gpulab::labs {

template <class Value>
Value formula(unsigned number, const Value& x, const Value& y, const Value& z) {
  switch (number) {
    case 0:
      return Value(2.0F) * x + y;
    case 1:
      return (x + y) * (x - (y - z)) - z * x;
    default:
      return (z - Value(-0.75F) * y) * Value(1.2345678e-5F);
  }
}

}  // namespace gpulab::labs
