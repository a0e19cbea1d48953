; Normal-mapped Blinn-Phong lighting; only the pixels that face the light fetch their gloss.

define amdgpu_ps void @main(ptr addrspace(4) inreg %textures, i32 inreg %primitive, <2 x float> %ij) {
entry:
  %u = call float @interpolate(i32 0, i32 0, <2 x float> %ij, i32 %primitive)
  %v = call float @interpolate(i32 0, i32 1, <2 x float> %ij, i32 %primitive)
  %albedo = call <4 x float> @sample(ptr addrspace(4) %textures, i32 0, float %u, float %v)
  %texel = call <4 x float> @sample(ptr addrspace(4) %textures, i32 1, float %u, float %v)
  %bump = call <4 x float> @llvm.fma.v4f32(<4 x float> %texel, <4 x float> splat (float 2.0), <4 x float> splat (float -1.0))
  %normal = call <4 x float> @unit(<4 x float> %bump)
  %to.light = call <4 x float> @attribute(i32 1, <2 x float> %ij, i32 %primitive)
  %light = call <4 x float> @unit(<4 x float> %to.light)
  %diffuse = call float @dot3(<4 x float> %normal, <4 x float> %light)
  %ambient = fmul <4 x float> %albedo, <float 0.125, float 0.125, float 0.1875, float 1.0>
  %faces = fcmp ogt float %diffuse, 0.0
  br i1 %faces, label %lit, label %done

lit:
  %gloss = call <4 x float> @sample(ptr addrspace(4) %textures, i32 2, float %u, float %v)
  %to.eye = call <4 x float> @attribute(i32 2, <2 x float> %ij, i32 %primitive)
  %eye = call <4 x float> @unit(<4 x float> %to.eye)
  %between = fadd <4 x float> %eye, %light
  %halfway = call <4 x float> @unit(<4 x float> %between)
  %cosine = call float @dot3(<4 x float> %normal, <4 x float> %halfway)
  %front = call float @llvm.maxnum.f32(float %cosine, float 0.0)
  %log = call float @llvm.amdgcn.log.f32(float %front)
  %sharp = fmul float %log, 48.0
  %specular = call float @llvm.amdgcn.exp2.f32(float %sharp)
  %diffuse4 = call <4 x float> @splat(float %diffuse)
  %specular4 = call <4 x float> @splat(float %specular)
  %matte = call <4 x float> @llvm.fma.v4f32(<4 x float> %albedo, <4 x float> %diffuse4, <4 x float> %ambient)
  %shiny = call <4 x float> @llvm.fma.v4f32(<4 x float> %gloss, <4 x float> %specular4, <4 x float> %matte)
  br label %done

done:
  %colour = phi <4 x float> [ %ambient, %entry ], [ %shiny, %lit ]
  call void @output(<4 x float> %colour)
  ret void
}
