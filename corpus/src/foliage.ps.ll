; An alpha-tested leaf with a detail texture, a vertex tint and distance fog.

define amdgpu_ps void @main(ptr addrspace(4) inreg %textures, i32 inreg %primitive, <2 x float> %ij) {
  %u = call float @interpolate(i32 0, i32 0, <2 x float> %ij, i32 %primitive)
  %v = call float @interpolate(i32 0, i32 1, <2 x float> %ij, i32 %primitive)
  %leaf = call <4 x float> @sample(ptr addrspace(4) %textures, i32 0, float %u, float %v)
  %alpha = extractelement <4 x float> %leaf, i32 3
  %opaque = fcmp oge float %alpha, 0.5
  call void @llvm.amdgcn.wqm.demote(i1 %opaque)
  %fine.u = fmul float %u, 12.0
  %fine.v = fmul float %v, 12.0
  %detail = call <4 x float> @sample(ptr addrspace(4) %textures, i32 1, float %fine.u, float %fine.v)
  %tint = call <4 x float> @attribute(i32 1, <2 x float> %ij, i32 %primitive)
  %veined = fmul <4 x float> %leaf, %detail
  %tinted = fmul <4 x float> %veined, %tint
  %distance = call float @interpolate(i32 0, i32 2, <2 x float> %ij, i32 %primitive)
  %density = fmul float %distance, -0.015625
  %clarity = call float @llvm.amdgcn.exp2.f32(float %density)
  %clarity4 = call <4 x float> @splat(float %clarity)
  %contrast = fsub <4 x float> %tinted, <float 0.625, float 0.6875, float 0.75, float 1.0>
  %colour = call <4 x float> @llvm.fma.v4f32(<4 x float> %contrast, <4 x float> %clarity4,
      <4 x float> <float 0.625, float 0.6875, float 0.75, float 1.0>)
  call void @output(<4 x float> %colour)
  ret void
}
