; What the pixel shaders share. `regenerate` puts this and one way to interpolate ahead of each.

%texture = type { <8 x i32>, <4 x i32> }

define internal <4 x float> @sample(ptr addrspace(4) %textures, i32 %index, float %u, float %v) alwaysinline {
  %image.at = getelementptr %texture, ptr addrspace(4) %textures, i32 %index, i32 0
  %sampler.at = getelementptr %texture, ptr addrspace(4) %textures, i32 %index, i32 1
  %image = load <8 x i32>, ptr addrspace(4) %image.at
  %sampler = load <4 x i32>, ptr addrspace(4) %sampler.at
  %texel = call <4 x float> @llvm.amdgcn.image.sample.2d.v4f32.f32(i32 15, float %u, float %v,
      <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  ret <4 x float> %texel
}

define internal <4 x float> @splat(float %x) alwaysinline {
  %first = insertelement <4 x float> poison, float %x, i32 0
  %all = shufflevector <4 x float> %first, <4 x float> poison, <4 x i32> zeroinitializer
  ret <4 x float> %all
}

define internal float @dot3(<4 x float> %a, <4 x float> %b) alwaysinline {
  %products = fmul contract <4 x float> %a, %b
  %x = extractelement <4 x float> %products, i32 0
  %y = extractelement <4 x float> %products, i32 1
  %z = extractelement <4 x float> %products, i32 2
  %xy = fadd contract float %x, %y
  %sum = fadd contract float %xy, %z
  ret float %sum
}

define internal <4 x float> @unit(<4 x float> %v) alwaysinline {
  %square = call float @dot3(<4 x float> %v, <4 x float> %v)
  %inverse = call float @llvm.amdgcn.rsq.f32(float %square)
  %scale = call <4 x float> @splat(float %inverse)
  %unit = fmul <4 x float> %v, %scale
  ret <4 x float> %unit
}

; The first three channels of an attribute.
define internal <4 x float> @attribute(i32 %index, <2 x float> %ij, i32 %primitive) alwaysinline {
  %x = call float @interpolate(i32 %index, i32 0, <2 x float> %ij, i32 %primitive)
  %y = call float @interpolate(i32 %index, i32 1, <2 x float> %ij, i32 %primitive)
  %z = call float @interpolate(i32 %index, i32 2, <2 x float> %ij, i32 %primitive)
  %with.x = insertelement <4 x float> splat (float 1.0), float %x, i32 0
  %with.y = insertelement <4 x float> %with.x, float %y, i32 1
  %with.z = insertelement <4 x float> %with.y, float %z, i32 2
  ret <4 x float> %with.z
}

define internal void @output(<4 x float> %colour) alwaysinline {
  %r = extractelement <4 x float> %colour, i32 0
  %g = extractelement <4 x float> %colour, i32 1
  %b = extractelement <4 x float> %colour, i32 2
  %a = extractelement <4 x float> %colour, i32 3
  call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float %r, float %g, float %b, float %a, i1 true, i1 true)
  ret void
}
