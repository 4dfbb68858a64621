// The intrinsics that the emulator lacks. A program is refused when a kernel reaches one.
#pragma once

#include "../refusal.h"
#include "../runtime/errors.h"
#include "../vectors.h"

#define SPEEDLAB_CLUSTER_CALL(Result, name) \
  SPEEDLAB_REFUSED_IN_KERNEL(Result, name, "clusters of blocks")
SPEEDLAB_CLUSTER_CALL(unsigned, __isCtaShared)
SPEEDLAB_CLUSTER_CALL(unsigned, __isClusterShared)
SPEEDLAB_CLUSTER_CALL(unsigned, __cluster_query_shared_rank)
SPEEDLAB_CLUSTER_CALL(unsigned, __clusterDimIsSpecified)
SPEEDLAB_CLUSTER_CALL(unsigned, __clusterRelativeBlockRank)
SPEEDLAB_CLUSTER_CALL(unsigned, __clusterSizeInBlocks)
SPEEDLAB_CLUSTER_CALL(void*, __cluster_map_shared_rank)
SPEEDLAB_CLUSTER_CALL(void*, __cluster_map_shared_multicast)
SPEEDLAB_CLUSTER_CALL(dim3, __clusterDim)
SPEEDLAB_CLUSTER_CALL(dim3, __clusterRelativeBlockIdx)
SPEEDLAB_CLUSTER_CALL(dim3, __clusterGridDimInClusters)
SPEEDLAB_CLUSTER_CALL(dim3, __clusterIdx)
SPEEDLAB_CLUSTER_CALL(void, __cluster_barrier_arrive)
SPEEDLAB_CLUSTER_CALL(void, __cluster_barrier_arrive_relaxed)
SPEEDLAB_CLUSTER_CALL(void, __cluster_barrier_wait)
SPEEDLAB_CLUSTER_CALL(void, __threadfence_cluster)
#undef SPEEDLAB_CLUSTER_CALL

SPEEDLAB_REFUSED_IN_KERNEL(void*, cudaGetParameterBuffer, "a launch from a kernel")
SPEEDLAB_REFUSED_IN_KERNEL(cudaError_t, cudaLaunchDevice, "a launch from a kernel")

// The emulator has one address space, so an address does not tell its kind.
SPEEDLAB_REFUSED_IN_KERNEL(unsigned, __isGlobal, "__isGlobal")
SPEEDLAB_REFUSED_IN_KERNEL(unsigned, __isShared, "__isShared")
SPEEDLAB_REFUSED_IN_KERNEL(unsigned, __isConstant, "__isConstant")
SPEEDLAB_REFUSED_IN_KERNEL(unsigned, __isLocal, "__isLocal")
SPEEDLAB_REFUSED_IN_KERNEL(unsigned, __isGridConstant, "__isGridConstant")
