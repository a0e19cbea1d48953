// C = alpha * A * B + beta * C, for row-major matrices whose sizes are multiples of the tile.
// A group computes 128 x 128 elements, each work-item 8 x 8 of them in registers.
#include "device.h"

#define TILE 128
#define DEPTH 8
#define PER_ITEM 8

KERNEL gemm(__global const float *restrict a, __global const float *restrict b, __global float *restrict c,
            uint n, uint k, float alpha, float beta) {
  __local float a_tile[DEPTH][TILE] __attribute__((aligned(16)));
  __local float b_tile[DEPTH][TILE] __attribute__((aligned(16)));
  uint t = thread_id(), row = t / 16 * PER_ITEM, column = t % 16 * PER_ITEM;
  a += (group_y() * TILE + t / 2) * k + t % 2 * 4;
  b += t / 32 * n + group_x() * TILE + t % 32 * 4;
  float sum[PER_ITEM][PER_ITEM] = {};

  for (uint done = 0; done < k; done += DEPTH, a += DEPTH, b += DEPTH * n) {
    float4 from_a = *(__global const float4 *)a;
    UNROLL for (uint i = 0; i < 4; i++) a_tile[t % 2 * 4 + i][t / 2] = from_a[i];
    *(__local float4 *)&b_tile[t / 32][t % 32 * 4] = *(__global const float4 *)b;
    sync_group();
    _Pragma("unroll 2") for (uint d = 0; d < DEPTH; d++) {
      UNROLL for (uint i = 0; i < PER_ITEM; i++) {
        UNROLL for (uint j = 0; j < PER_ITEM; j++) {
          sum[i][j] = fused(a_tile[d][row + i], b_tile[d][column + j], sum[i][j]);
        }
      }
    }
    sync_group();
  }

  c += (group_y() * TILE + row) * n + group_x() * TILE + column;
  UNROLL for (uint i = 0; i < PER_ITEM; i++, c += n) {
    UNROLL for (uint j = 0; j < PER_ITEM; j++) c[j] = fused(alpha, sum[i][j], beta * c[j]);
  }
}
