// Stands in for ROCm's header: as much as it takes to compile a kernel and its host stub.
#pragma once

#define __global__ __attribute__((global))

struct dim3 {
    unsigned x, y, z;
};

#define threadIdx (dim3{__builtin_amdgcn_workitem_id_x()})
#define blockIdx (dim3{__builtin_amdgcn_workgroup_id_x()})
#define blockDim (dim3{__builtin_amdgcn_workgroup_size_x()})

extern "C" int hipLaunchKernel(const void *, dim3, dim3, void **, __SIZE_TYPE__, void *);
