; Interpolation before gfx11, where one instruction reads the parameter and applies it.

define internal float @interpolate(i32 %index, i32 %channel, <2 x float> %ij, i32 %primitive) alwaysinline {
  %i = extractelement <2 x float> %ij, i32 0
  %j = extractelement <2 x float> %ij, i32 1
  %half = call float @llvm.amdgcn.interp.p1(float %i, i32 %channel, i32 %index, i32 %primitive)
  %value = call float @llvm.amdgcn.interp.p2(float %half, float %j, i32 %channel, i32 %index, i32 %primitive)
  ret float %value
}
