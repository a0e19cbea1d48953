#include <hip/hip_runtime.h>

template <int N> __global__ void tile(float *out, const float *a, const float *b) {
    unsigned id = blockIdx.x * blockDim.x + threadIdx.x;
    float sum[N][N] = {};
    for (int k = 0; k < 2; k++)
        for (int i = 0; i < N; i++)
            for (int j = 0; j < N; j++)
                sum[i][j] += a[2 * N * id + N * k + i] * b[2 * N * id + N * k + j];
    for (int i = 0; i < N * N; i++)
        out[N * N * id + i] = sum[i / N][i % N];
}
