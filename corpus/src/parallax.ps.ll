; Parallax occlusion: each pixel steps along its view ray until it is under the height map.

define amdgpu_ps void @main(ptr addrspace(4) inreg %textures, i32 inreg %primitive, <2 x float> %ij) {
entry:
  %u = call float @interpolate(i32 0, i32 0, <2 x float> %ij, i32 %primitive)
  %v = call float @interpolate(i32 0, i32 1, <2 x float> %ij, i32 %primitive)
  %to.eye = call <4 x float> @attribute(i32 1, <2 x float> %ij, i32 %primitive)
  %eye = call <4 x float> @unit(<4 x float> %to.eye)
  %eye.u = extractelement <4 x float> %eye, i32 0
  %eye.v = extractelement <4 x float> %eye, i32 1
  br label %march

march:
  %depth = phi float [ 0.0, %entry ], [ %deeper, %march ]
  %shift = fmul float %depth, -0.09375
  %at.u = call float @llvm.fma.f32(float %eye.u, float %shift, float %u)
  %at.v = call float @llvm.fma.f32(float %eye.v, float %shift, float %v)
  %heights = call <4 x float> @sample(ptr addrspace(4) %textures, i32 1, float %at.u, float %at.v)
  %floor = extractelement <4 x float> %heights, i32 0
  %deeper = fadd float %depth, 0.0625
  %above = fcmp olt float %deeper, %floor
  br i1 %above, label %march, label %shade

shade:
  %albedo = call <4 x float> @sample(ptr addrspace(4) %textures, i32 0, float %at.u, float %at.v)
  %light = call <4 x float> @attribute(i32 2, <2 x float> %ij, i32 %primitive)
  %open = call float @llvm.fma.f32(float %depth, float -0.75, float 1.0)
  %open4 = call <4 x float> @splat(float %open)
  %lit = fmul <4 x float> %albedo, %light
  %colour = fmul <4 x float> %lit, %open4
  call void @output(<4 x float> %colour)
  ret void
}
