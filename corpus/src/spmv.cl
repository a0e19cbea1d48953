// Sparse matrix times vector in double precision, one CSR row per work-item, with compensated sums.
#include "device.h"
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

KERNEL spmv(__global const uint *restrict starts, __global const uint *restrict columns,
            __global const double *restrict values, __global const double *restrict x,
            __global double *restrict y, uint rows) {
  uint row = item_id();
  if (row >= rows) return;
  double sum = 0, lost = 0;
  _Pragma("unroll 2") for (uint at = starts[row]; at < starts[row + 1]; at++) {
    double term = values[at] * x[columns[at]] - lost, next = sum + term;
    lost = (next - sum) - term;
    sum = next;
  }
  y[row] = sum;
}
