#pragma once

// Compiled with each answer to host_fusion, after the prelude.

#include "expression.hpp"
#include "formulas.hpp"

template <>
struct gpulab::host::Supply<const Expression&> {
  explicit Supply(Call& call)
      : number(call.next_uint()),
        x(call.next_floats()),
        y(call.next_floats()),
        z(call.next_floats()),
        value(labs::formula(number, x, y, z)) {}

  cl_uint number;
  Expression x;
  Expression y;
  Expression z;
  Expression value;
};
