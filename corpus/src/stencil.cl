// One step of the 3D wave equation, fourth order in space. A work-item marches along z.
#include "device.h"

KERNEL wave_step(__global const float *restrict now, __global float *restrict other,
                 __global const float *restrict speed, int width, int height, int depth) {
  int x = item_id(), y = group_y(), plane = width * height;
  if (x < 2 || x >= width - 2 || y < 2 || y >= height - 2) return;
  int at = y * width + x;
  float line[5];
  UNROLL for (int z = 0; z < 4; z++) line[z + 1] = now[at + z * plane];
  at += 2 * plane;
  for (int z = 2; z < depth - 2; z++, at += plane) {
    UNROLL for (int i = 0; i < 4; i++) line[i] = line[i + 1];
    line[4] = now[at + 2 * plane];
    float near = now[at - 1] + now[at + 1] + now[at - width] + now[at + width] + line[1] + line[3];
    float far = now[at - 2] + now[at + 2] + now[at - 2 * width] + now[at + 2 * width] + line[0] + line[4];
    float laplacian = -7.5f * line[2] + (4.0f / 3) * near - (1.0f / 12) * far;
    other[at] = 2 * line[2] - other[at] + speed[at] * speed[at] * laplacian;
  }
}
