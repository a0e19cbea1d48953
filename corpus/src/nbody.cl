// One leapfrog step of all-pairs gravity, with bodies staged through local memory.
#include "device.h"

KERNEL nbody(__global const float4 *restrict bodies, __global float4 *restrict moved,
             __global float4 *restrict velocities, uint count, float step, float softening) {
  __local float4 tile[GROUP_SIZE];
  float4 self = bodies[item_id()];
  float3 pull = 0;
  for (uint first = 0; first < count; first += GROUP_SIZE) {
    tile[thread_id()] = bodies[first + thread_id()];
    sync_group();
    _Pragma("unroll 4") for (uint i = 0; i < GROUP_SIZE; i++) {
      float3 d = tile[i].xyz - self.xyz;
      float inverse = inverse_root(fused(d.x, d.x, fused(d.y, d.y, fused(d.z, d.z, softening))));
      pull += d * (tile[i].w * inverse * (inverse * inverse));
    }
    sync_group();
  }
  float4 velocity = velocities[item_id()];
  velocity.xyz += pull * step;
  self.xyz += velocity.xyz * step;
  velocities[item_id()] = velocity;
  moved[item_id()] = self;
}
