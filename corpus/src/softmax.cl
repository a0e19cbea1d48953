// Softmax over rows of up to 2,048 columns; a group holds one row in registers.
#include "device.h"

#define PER_ITEM 8

KERNEL softmax(__global const float *restrict in, __global float *restrict out, uint columns, float scale) {
  __local float shared[GROUP_SIZE];
  uint row = group_x() * columns;
  float x[PER_ITEM], top = -__builtin_inff(), total = 0;
  UNROLL for (uint i = 0; i < PER_ITEM; i++) {
    uint column = i * GROUP_SIZE + thread_id();
    x[i] = column < columns ? in[row + column] * scale : -__builtin_inff();
    top = larger(top, x[i]);
  }
  top = group_max(shared, top);
  UNROLL for (uint i = 0; i < PER_ITEM; i++) total += x[i] = exponential(x[i] - top);
  float share = reciprocal(group_sum(shared, total));
  UNROLL for (uint i = 0; i < PER_ITEM; i++) {
    uint column = i * GROUP_SIZE + thread_id();
    if (column < columns) out[row + column] = x[i] * share;
  }
}
