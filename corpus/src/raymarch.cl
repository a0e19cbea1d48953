// Sphere tracing of a torus over a plane: a divergent loop, nested branches and real calls.
#include "device.h"

static __attribute__((noinline)) float scene(float3 p) {
  float ring = __builtin_amdgcn_sqrtf(p.x * p.x + p.z * p.z) - 1.5f;
  float torus = __builtin_amdgcn_sqrtf(ring * ring + p.y * p.y) - 0.4f, plane = p.y + 0.6f;
  float overlap = larger(0.3f - __builtin_fabsf(torus - plane), 0);
  return smaller(torus, plane) - overlap * overlap * 0.8333f;
}

INLINE float3 unit(float3 v) { return v * inverse_root(v.x * v.x + v.y * v.y + v.z * v.z); }

KERNEL raymarch(__global float4 *restrict image, uint width, float pixel, float3 eye, float3 sun) {
  if (item_id() >= width) return;
  float3 ray = unit((float3)(item_id() * pixel - 1, 0.5f - group_y() * pixel, 1.5f)), p = eye;
  float travelled = 0, gap = 1;
  for (uint step = 0; step < 96 && gap > 1e-3f && travelled < 40; step++) {
    gap = scene(p);
    travelled += gap;
    p += ray * gap;
  }
  float3 colour = (float3)(0.5f, 0.7f, 0.9f) - 0.4f * ray.y;
  if (gap <= 1e-3f) {
    float lit = (scene(p + 0.01f * sun) - scene(p)) * 100;
    float3 surface = ((int)__builtin_floorf(p.x) ^ (int)__builtin_floorf(p.z)) & 1 ? 0.8f : (float3)(0.7f, 0.3f, 0.2f);
    float light = lit > 0 ? 0.1f + lit * smaller(4 * scene(p + 0.5f * sun), 1) : 0.1f;
    colour += (surface * light - colour) * exponential(-0.05f * travelled);
  }
  image[group_y() * width + item_id()] = (float4)(colour, 1);
}
