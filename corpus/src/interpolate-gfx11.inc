; Interpolation from gfx11 on: a parameter load in strict WQM, then arithmetic across the quad.

define internal float @interpolate(i32 %index, i32 %channel, <2 x float> %ij, i32 %primitive) alwaysinline {
  %i = extractelement <2 x float> %ij, i32 0
  %j = extractelement <2 x float> %ij, i32 1
  %vertices = call float @llvm.amdgcn.lds.param.load(i32 %channel, i32 %index, i32 %primitive)
  %half = call float @llvm.amdgcn.interp.inreg.p10(float %vertices, float %i, float %vertices)
  %value = call float @llvm.amdgcn.interp.inreg.p2(float %vertices, float %j, float %half)
  ret float %value
}
