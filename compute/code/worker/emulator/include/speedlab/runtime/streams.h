// Streams, events and the host's functions that they call.
#pragma once

#include "errors.h"

using cudaStream_t = struct CUstream_st*;
using cudaEvent_t = struct CUevent_st*;
using cudaHostFn_t = void (*)(void* data);
using cudaStreamCallback_t = void (*)(cudaStream_t stream, cudaError_t status, void* data);

#define cudaStreamDefault 0x00
#define cudaStreamNonBlocking 0x01
#define cudaStreamLegacy ((cudaStream_t)0x1)
#define cudaStreamPerThread ((cudaStream_t)0x2)
#define cudaStreamTailLaunch ((cudaStream_t)0x3)
#define cudaStreamFireAndForget ((cudaStream_t)0x4)
#define cudaEventDefault 0x00
#define cudaEventBlockingSync 0x01
#define cudaEventDisableTiming 0x02
#define cudaEventInterprocess 0x04
#define cudaEventRecordDefault 0x00
#define cudaEventRecordExternal 0x01
#define cudaEventWaitDefault 0x00
#define cudaEventWaitExternal 0x01

extern "C" {
cudaError_t cudaStreamCreate(cudaStream_t* stream);
SPEEDLAB_ALSO_IN_KERNELS(cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream,
                                                               unsigned flags));
cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority);
cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest);
cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority);
cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags);
cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long* id);
cudaError_t cudaStreamGetDevice(cudaStream_t stream, int* device);
SPEEDLAB_ALSO_IN_KERNELS(cudaError_t cudaStreamDestroy(cudaStream_t stream));
cudaError_t cudaStreamSynchronize(cudaStream_t stream);
cudaError_t cudaStreamQuery(cudaStream_t stream);
SPEEDLAB_ALSO_IN_KERNELS(cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event,
                                                         unsigned flags = 0));
cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data);
cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data,
                                  unsigned flags);

cudaError_t cudaEventCreate(cudaEvent_t* event);
SPEEDLAB_ALSO_IN_KERNELS(cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags));
SPEEDLAB_ALSO_IN_KERNELS(cudaError_t cudaEventDestroy(cudaEvent_t event));
SPEEDLAB_ALSO_IN_KERNELS(cudaError_t cudaEventRecord(cudaEvent_t event,
                                                     cudaStream_t stream = nullptr));
SPEEDLAB_ALSO_IN_KERNELS(cudaError_t cudaEventRecordWithFlags(cudaEvent_t event,
                                                              cudaStream_t stream = nullptr,
                                                              unsigned flags = 0));
cudaError_t cudaEventSynchronize(cudaEvent_t event);
cudaError_t cudaEventQuery(cudaEvent_t event);
cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end);
}

inline cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned flags) {
  return cudaEventCreateWithFlags(event, flags);
}
