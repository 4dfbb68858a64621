// CUDA's graphs, which the emulator lacks. A program is refused when it reaches one.
#pragma once

#include "../refusal.h"
#include "kernels.h"

using cudaGraph_t = struct CUgraph_st*;
using cudaGraphExec_t = struct CUgraphExec_st*;
using cudaGraphNode_t = struct CUgraphNode_st*;
using cudaGraphDeviceNode_t = struct CUgraphDeviceUpdatableNode_st*;
using cudaUserObject_t = struct CUuserObject_st*;
using cudaGraphConditionalHandle = unsigned long long;

enum cudaGraphDebugDotFlags { cudaGraphDebugDotFlagsVerbose = 1 };

enum cudaStreamCaptureMode {
  cudaStreamCaptureModeGlobal = 0,
  cudaStreamCaptureModeThreadLocal = 1,
  cudaStreamCaptureModeRelaxed = 2
};

enum cudaStreamCaptureStatus {
  cudaStreamCaptureStatusNone = 0,
  cudaStreamCaptureStatusActive = 1,
  cudaStreamCaptureStatusInvalidated = 2
};

enum cudaGraphNodeType {
  cudaGraphNodeTypeKernel = 0x00,
  cudaGraphNodeTypeMemcpy = 0x01,
  cudaGraphNodeTypeMemset = 0x02,
  cudaGraphNodeTypeHost = 0x03,
  cudaGraphNodeTypeGraph = 0x04,
  cudaGraphNodeTypeEmpty = 0x05,
  cudaGraphNodeTypeWaitEvent = 0x06,
  cudaGraphNodeTypeEventRecord = 0x07,
  cudaGraphNodeTypeExtSemaphoreSignal = 0x08,
  cudaGraphNodeTypeExtSemaphoreWait = 0x09,
  cudaGraphNodeTypeMemAlloc = 0x0a,
  cudaGraphNodeTypeMemFree = 0x0b,
  cudaGraphNodeTypeConditional = 0x0d
};

enum cudaGraphExecUpdateResult {
  cudaGraphExecUpdateSuccess = 0x0,
  cudaGraphExecUpdateError = 0x1,
  cudaGraphExecUpdateErrorTopologyChanged = 0x2,
  cudaGraphExecUpdateErrorNodeTypeChanged = 0x3,
  cudaGraphExecUpdateErrorFunctionChanged = 0x4,
  cudaGraphExecUpdateErrorParametersChanged = 0x5,
  cudaGraphExecUpdateErrorNotSupported = 0x6,
  cudaGraphExecUpdateErrorUnsupportedFunctionChange = 0x7,
  cudaGraphExecUpdateErrorAttributesChanged = 0x8
};

enum cudaGraphInstantiateFlags {
  cudaGraphInstantiateFlagAutoFreeOnLaunch = 1,
  cudaGraphInstantiateFlagUpload = 2,
  cudaGraphInstantiateFlagDeviceLaunch = 4,
  cudaGraphInstantiateFlagUseNodePriority = 8
};

struct cudaKernelNodeParams {
  void* func;
  dim3 gridDim;
  dim3 blockDim;
  unsigned sharedMemBytes;
  void** kernelParams;
  void** extra;
};

struct cudaMemsetParams {
  void* dst;
  std::size_t pitch;
  unsigned value;
  unsigned elementSize;
  std::size_t width, height;
};

struct cudaHostNodeParams {
  cudaHostFn_t fn;
  void* userData;
};

struct cudaGraphExecUpdateResultInfo {
  cudaGraphExecUpdateResult result;
  cudaGraphNode_t errorNode;
  cudaGraphNode_t errorFromNode;
};

/// No program gets past the start of a capture.
inline cudaError_t cudaStreamIsCapturing(cudaStream_t, cudaStreamCaptureStatus* status) {
  *status = cudaStreamCaptureStatusNone;
  return cudaSuccess;
}

#define SPEEDLAB_GRAPH_CALL(name) SPEEDLAB_REFUSED(cudaError_t, name, "CUDA graphs")
SPEEDLAB_GRAPH_CALL(cudaStreamBeginCapture)
SPEEDLAB_GRAPH_CALL(cudaStreamBeginCaptureToGraph)
SPEEDLAB_GRAPH_CALL(cudaThreadExchangeStreamCaptureMode)
SPEEDLAB_GRAPH_CALL(cudaStreamEndCapture)
SPEEDLAB_GRAPH_CALL(cudaStreamGetCaptureInfo)
SPEEDLAB_GRAPH_CALL(cudaStreamUpdateCaptureDependencies)
SPEEDLAB_GRAPH_CALL(cudaGraphCreate)
SPEEDLAB_GRAPH_CALL(cudaGraphAddKernelNode)
SPEEDLAB_GRAPH_CALL(cudaGraphKernelNodeGetParams)
SPEEDLAB_GRAPH_CALL(cudaGraphKernelNodeSetParams)
SPEEDLAB_GRAPH_CALL(cudaGraphKernelNodeCopyAttributes)
SPEEDLAB_GRAPH_CALL(cudaGraphKernelNodeGetAttribute)
SPEEDLAB_GRAPH_CALL(cudaGraphKernelNodeSetAttribute)
SPEEDLAB_GRAPH_CALL(cudaGraphAddMemcpyNode)
SPEEDLAB_GRAPH_CALL(cudaGraphAddMemcpyNode1D)
SPEEDLAB_GRAPH_CALL(cudaGraphMemcpyNodeGetParams)
SPEEDLAB_GRAPH_CALL(cudaGraphMemcpyNodeSetParams)
SPEEDLAB_GRAPH_CALL(cudaGraphMemcpyNodeSetParams1D)
SPEEDLAB_GRAPH_CALL(cudaGraphAddMemsetNode)
SPEEDLAB_GRAPH_CALL(cudaGraphMemsetNodeGetParams)
SPEEDLAB_GRAPH_CALL(cudaGraphMemsetNodeSetParams)
SPEEDLAB_GRAPH_CALL(cudaGraphAddHostNode)
SPEEDLAB_GRAPH_CALL(cudaGraphHostNodeGetParams)
SPEEDLAB_GRAPH_CALL(cudaGraphHostNodeSetParams)
SPEEDLAB_GRAPH_CALL(cudaGraphAddChildGraphNode)
SPEEDLAB_GRAPH_CALL(cudaGraphChildGraphNodeGetGraph)
SPEEDLAB_GRAPH_CALL(cudaGraphAddEmptyNode)
SPEEDLAB_GRAPH_CALL(cudaGraphAddEventRecordNode)
SPEEDLAB_GRAPH_CALL(cudaGraphEventRecordNodeGetEvent)
SPEEDLAB_GRAPH_CALL(cudaGraphEventRecordNodeSetEvent)
SPEEDLAB_GRAPH_CALL(cudaGraphAddEventWaitNode)
SPEEDLAB_GRAPH_CALL(cudaGraphEventWaitNodeGetEvent)
SPEEDLAB_GRAPH_CALL(cudaGraphEventWaitNodeSetEvent)
SPEEDLAB_GRAPH_CALL(cudaGraphAddMemAllocNode)
SPEEDLAB_GRAPH_CALL(cudaGraphMemAllocNodeGetParams)
SPEEDLAB_GRAPH_CALL(cudaGraphAddMemFreeNode)
SPEEDLAB_GRAPH_CALL(cudaGraphMemFreeNodeGetParams)
SPEEDLAB_GRAPH_CALL(cudaDeviceGraphMemTrim)
SPEEDLAB_GRAPH_CALL(cudaDeviceGetGraphMemAttribute)
SPEEDLAB_GRAPH_CALL(cudaDeviceSetGraphMemAttribute)
SPEEDLAB_GRAPH_CALL(cudaGraphClone)
SPEEDLAB_GRAPH_CALL(cudaGraphNodeFindInClone)
SPEEDLAB_GRAPH_CALL(cudaGraphNodeGetType)
SPEEDLAB_GRAPH_CALL(cudaGraphGetNodes)
SPEEDLAB_GRAPH_CALL(cudaGraphGetRootNodes)
SPEEDLAB_GRAPH_CALL(cudaGraphGetEdges)
SPEEDLAB_GRAPH_CALL(cudaGraphNodeGetDependencies)
SPEEDLAB_GRAPH_CALL(cudaGraphNodeGetDependentNodes)
SPEEDLAB_GRAPH_CALL(cudaGraphAddDependencies)
SPEEDLAB_GRAPH_CALL(cudaGraphRemoveDependencies)
SPEEDLAB_GRAPH_CALL(cudaGraphDestroyNode)
SPEEDLAB_GRAPH_CALL(cudaGraphInstantiate)
SPEEDLAB_GRAPH_CALL(cudaGraphInstantiateWithFlags)
SPEEDLAB_GRAPH_CALL(cudaGraphInstantiateWithParams)
SPEEDLAB_GRAPH_CALL(cudaGraphExecGetFlags)
SPEEDLAB_GRAPH_CALL(cudaGraphExecKernelNodeSetParams)
SPEEDLAB_GRAPH_CALL(cudaGraphExecMemcpyNodeSetParams)
SPEEDLAB_GRAPH_CALL(cudaGraphExecMemcpyNodeSetParams1D)
SPEEDLAB_GRAPH_CALL(cudaGraphExecMemsetNodeSetParams)
SPEEDLAB_GRAPH_CALL(cudaGraphExecHostNodeSetParams)
SPEEDLAB_GRAPH_CALL(cudaGraphExecChildGraphNodeSetParams)
SPEEDLAB_GRAPH_CALL(cudaGraphExecEventRecordNodeSetEvent)
SPEEDLAB_GRAPH_CALL(cudaGraphExecEventWaitNodeSetEvent)
SPEEDLAB_GRAPH_CALL(cudaGraphNodeSetEnabled)
SPEEDLAB_GRAPH_CALL(cudaGraphNodeGetEnabled)
SPEEDLAB_GRAPH_CALL(cudaGraphExecUpdate)
SPEEDLAB_GRAPH_CALL(cudaGraphUpload)
SPEEDLAB_GRAPH_CALL(cudaGraphLaunch)
SPEEDLAB_GRAPH_CALL(cudaGraphExecDestroy)
SPEEDLAB_GRAPH_CALL(cudaGraphDestroy)
SPEEDLAB_GRAPH_CALL(cudaGraphDebugDotPrint)
SPEEDLAB_GRAPH_CALL(cudaGraphAddNode)
SPEEDLAB_GRAPH_CALL(cudaGraphNodeSetParams)
SPEEDLAB_GRAPH_CALL(cudaGraphExecNodeSetParams)
SPEEDLAB_GRAPH_CALL(cudaGraphConditionalHandleCreate)
SPEEDLAB_GRAPH_CALL(cudaGraphAddMemcpyNodeToSymbol)
SPEEDLAB_GRAPH_CALL(cudaGraphAddMemcpyNodeFromSymbol)
SPEEDLAB_GRAPH_CALL(cudaGraphMemcpyNodeSetParamsToSymbol)
SPEEDLAB_GRAPH_CALL(cudaGraphMemcpyNodeSetParamsFromSymbol)
SPEEDLAB_GRAPH_CALL(cudaGraphExecMemcpyNodeSetParamsToSymbol)
SPEEDLAB_GRAPH_CALL(cudaGraphExecMemcpyNodeSetParamsFromSymbol)
SPEEDLAB_GRAPH_CALL(cudaGraphAddExternalSemaphoresSignalNode)
SPEEDLAB_GRAPH_CALL(cudaGraphExternalSemaphoresSignalNodeGetParams)
SPEEDLAB_GRAPH_CALL(cudaGraphExternalSemaphoresSignalNodeSetParams)
SPEEDLAB_GRAPH_CALL(cudaGraphAddExternalSemaphoresWaitNode)
SPEEDLAB_GRAPH_CALL(cudaGraphExternalSemaphoresWaitNodeGetParams)
SPEEDLAB_GRAPH_CALL(cudaGraphExternalSemaphoresWaitNodeSetParams)
SPEEDLAB_GRAPH_CALL(cudaGraphExecExternalSemaphoresSignalNodeSetParams)
SPEEDLAB_GRAPH_CALL(cudaGraphExecExternalSemaphoresWaitNodeSetParams)
SPEEDLAB_GRAPH_CALL(cudaGraphRetainUserObject)
SPEEDLAB_GRAPH_CALL(cudaGraphReleaseUserObject)
SPEEDLAB_GRAPH_CALL(cudaUserObjectCreate)
SPEEDLAB_GRAPH_CALL(cudaUserObjectRetain)
SPEEDLAB_GRAPH_CALL(cudaUserObjectRelease)
#undef SPEEDLAB_GRAPH_CALL

SPEEDLAB_REFUSED_IN_KERNEL(cudaGraphExec_t, cudaGetCurrentGraphExec, "CUDA graphs")
SPEEDLAB_REFUSED_IN_KERNEL(void, cudaGraphSetConditional, "CUDA graphs")
SPEEDLAB_REFUSED_IN_KERNEL(cudaError_t, cudaGraphKernelNodeSetParam, "CUDA graphs")
SPEEDLAB_REFUSED_IN_KERNEL(cudaError_t, cudaGraphKernelNodeSetEnabled, "CUDA graphs")
SPEEDLAB_REFUSED_IN_KERNEL(cudaError_t, cudaGraphKernelNodeSetGridDim, "CUDA graphs")
SPEEDLAB_REFUSED_IN_KERNEL(cudaError_t, cudaGraphKernelNodeUpdatesApply, "CUDA graphs")
