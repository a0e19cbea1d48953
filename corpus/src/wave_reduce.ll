; The sum and the maximum (weighted by position) of the positive elements in each row of 16 lanes.
; Both use DPP in whole-wave mode.

define amdgpu_kernel void @wave_reduce(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %thread = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %first = shl i32 %group, 8
  %id = add i32 %first, %thread
  %source = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %x = load i32, ptr addrspace(1) %source
  %positive = icmp sgt i32 %x, 0
  br i1 %positive, label %reduce, label %done

reduce:
  %sum0 = call i32 @llvm.amdgcn.set.inactive.i32(i32 %x, i32 0)
  %sum.ror1 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %sum0, i32 289, i32 15, i32 15, i1 false)
  %sum1 = add i32 %sum0, %sum.ror1
  %sum.ror2 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %sum1, i32 290, i32 15, i32 15, i1 false)
  %sum2 = add i32 %sum1, %sum.ror2
  %sum.ror4 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %sum2, i32 292, i32 15, i32 15, i1 false)
  %sum3 = add i32 %sum2, %sum.ror4
  %sum.ror8 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %sum3, i32 296, i32 15, i32 15, i1 false)
  %sum4 = add i32 %sum3, %sum.ror8
  %sum = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %sum4)
  %scaled = mul i32 %x, %thread
  %max0 = call i32 @llvm.amdgcn.set.inactive.i32(i32 %scaled, i32 0)
  %max.ror1 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %max0, i32 289, i32 15, i32 15, i1 false)
  %max1 = call i32 @llvm.umax.i32(i32 %max0, i32 %max.ror1)
  %max.ror2 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %max1, i32 290, i32 15, i32 15, i1 false)
  %max2 = call i32 @llvm.umax.i32(i32 %max1, i32 %max.ror2)
  %max.ror4 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %max2, i32 292, i32 15, i32 15, i1 false)
  %max3 = call i32 @llvm.umax.i32(i32 %max2, i32 %max.ror4)
  %max.ror8 = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %max3, i32 296, i32 15, i32 15, i1 false)
  %max4 = call i32 @llvm.umax.i32(i32 %max3, i32 %max.ror8)
  %max = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %max4)
  %low = insertelement <2 x i32> poison, i32 %sum, i32 0
  %both = insertelement <2 x i32> %low, i32 %max, i32 1
  %result = getelementptr <2 x i32>, ptr addrspace(1) %out, i32 %id
  store <2 x i32> %both, ptr addrspace(1) %result
  br label %done

done:
  ret void
}
