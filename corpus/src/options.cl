// Black-Scholes prices of European calls and puts, two options per work-item.
#include "device.h"

INLINE float normal_cdf(float d) {
  float k = reciprocal(1 + 0.2316419f * __builtin_fabsf(d));
  float series = k * (0.31938153f + k * (-0.35656378f + k * (1.7814779f + k * (-1.821256f + k * 1.3302744f))));
  float tail = 0.39894228f * exponential(-0.5f * d * d) * series;
  return d > 0 ? 1 - tail : tail;
}

KERNEL price(__global const float2 *restrict spots, __global const float2 *restrict strikes,
             __global const float2 *restrict years, __global float4 *restrict prices, float rate, float volatility) {
  float4 result;
  UNROLL for (uint i = 0; i < 2; i++) {
    float spot = spots[item_id()][i], strike = strikes[item_id()][i], time = years[item_id()][i];
    float spread = volatility * __builtin_amdgcn_sqrtf(time);
    float d = (logarithm(spot / strike) + (rate + 0.5f * volatility * volatility) * time) / spread;
    float discounted = strike * exponential(-rate * time);
    result[2 * i] = spot * normal_cdf(d) - discounted * normal_cdf(d - spread);
    result[2 * i + 1] = result[2 * i] - spot + discounted;
  }
  prices[item_id()] = result;
}
