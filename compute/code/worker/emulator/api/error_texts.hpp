// The name of each error code, and a few words on it.
#pragma once

#include "compute/code/worker/emulator/core_calls.hpp"

namespace speedlab::worker {

struct CudaErrorText {
  cudaError_t error;
  const char* name;
  const char* words;
};

#define SPEEDLAB_ERROR(error, words) {error, #error, words}
inline constexpr CudaErrorText cuda_error_texts[]{
    SPEEDLAB_ERROR(cudaSuccess, "no error"),
    SPEEDLAB_ERROR(cudaErrorInvalidValue, "invalid argument"),
    SPEEDLAB_ERROR(cudaErrorMemoryAllocation, "out of memory"),
    SPEEDLAB_ERROR(cudaErrorInitializationError, "initialization error"),
    SPEEDLAB_ERROR(cudaErrorCudartUnloading, "runtime unloading"),
    SPEEDLAB_ERROR(cudaErrorProfilerDisabled, "profiler disabled"),
    SPEEDLAB_ERROR(cudaErrorProfilerNotInitialized, "profiler not initialized"),
    SPEEDLAB_ERROR(cudaErrorProfilerAlreadyStarted, "profiler already started"),
    SPEEDLAB_ERROR(cudaErrorProfilerAlreadyStopped, "profiler already stopped"),
    SPEEDLAB_ERROR(cudaErrorInvalidConfiguration, "invalid configuration argument"),
    SPEEDLAB_ERROR(cudaErrorInvalidPitchValue, "invalid pitch argument"),
    SPEEDLAB_ERROR(cudaErrorInvalidSymbol, "invalid device symbol"),
    SPEEDLAB_ERROR(cudaErrorInvalidHostPointer, "invalid host pointer"),
    SPEEDLAB_ERROR(cudaErrorInvalidDevicePointer, "invalid device pointer"),
    SPEEDLAB_ERROR(cudaErrorInvalidTexture, "invalid texture"),
    SPEEDLAB_ERROR(cudaErrorInvalidTextureBinding, "invalid texture binding"),
    SPEEDLAB_ERROR(cudaErrorInvalidChannelDescriptor, "invalid channel descriptor"),
    SPEEDLAB_ERROR(cudaErrorInvalidMemcpyDirection, "invalid copy direction for memcpy"),
    SPEEDLAB_ERROR(cudaErrorAddressOfConstant, "address of constant"),
    SPEEDLAB_ERROR(cudaErrorTextureFetchFailed, "texture fetch failed"),
    SPEEDLAB_ERROR(cudaErrorTextureNotBound, "texture not bound"),
    SPEEDLAB_ERROR(cudaErrorSynchronizationError, "synchronization error"),
    SPEEDLAB_ERROR(cudaErrorInvalidFilterSetting, "invalid filter setting"),
    SPEEDLAB_ERROR(cudaErrorInvalidNormSetting, "invalid norm setting"),
    SPEEDLAB_ERROR(cudaErrorMixedDeviceExecution, "mixed device execution"),
    SPEEDLAB_ERROR(cudaErrorNotYetImplemented, "not yet implemented"),
    SPEEDLAB_ERROR(cudaErrorMemoryValueTooLarge, "memory value too large"),
    SPEEDLAB_ERROR(cudaErrorStubLibrary, "stub library"),
    SPEEDLAB_ERROR(cudaErrorInsufficientDriver, "insufficient driver"),
    SPEEDLAB_ERROR(cudaErrorCallRequiresNewerDriver, "call requires newer driver"),
    SPEEDLAB_ERROR(cudaErrorInvalidSurface, "invalid surface"),
    SPEEDLAB_ERROR(cudaErrorDuplicateVariableName, "duplicate variable name"),
    SPEEDLAB_ERROR(cudaErrorDuplicateTextureName, "duplicate texture name"),
    SPEEDLAB_ERROR(cudaErrorDuplicateSurfaceName, "duplicate surface name"),
    SPEEDLAB_ERROR(cudaErrorDevicesUnavailable, "devices unavailable"),
    SPEEDLAB_ERROR(cudaErrorIncompatibleDriverContext, "incompatible driver context"),
    SPEEDLAB_ERROR(cudaErrorMissingConfiguration, "missing configuration"),
    SPEEDLAB_ERROR(cudaErrorPriorLaunchFailure, "prior launch failure"),
    SPEEDLAB_ERROR(cudaErrorLaunchMaxDepthExceeded, "launch max depth exceeded"),
    SPEEDLAB_ERROR(cudaErrorLaunchFileScopedTex, "launch file scoped tex"),
    SPEEDLAB_ERROR(cudaErrorLaunchFileScopedSurf, "launch file scoped surf"),
    SPEEDLAB_ERROR(cudaErrorSyncDepthExceeded, "sync depth exceeded"),
    SPEEDLAB_ERROR(cudaErrorLaunchPendingCountExceeded, "launch pending count exceeded"),
    SPEEDLAB_ERROR(cudaErrorInvalidDeviceFunction, "invalid device function"),
    SPEEDLAB_ERROR(cudaErrorNoDevice, "no CUDA-capable device is detected"),
    SPEEDLAB_ERROR(cudaErrorInvalidDevice, "invalid device ordinal"),
    SPEEDLAB_ERROR(cudaErrorDeviceNotLicensed, "device not licensed"),
    SPEEDLAB_ERROR(cudaErrorSoftwareValidityNotEstablished, "software validity not established"),
    SPEEDLAB_ERROR(cudaErrorStartupFailure, "startup failure"),
    SPEEDLAB_ERROR(cudaErrorInvalidKernelImage, "invalid kernel image"),
    SPEEDLAB_ERROR(cudaErrorDeviceUninitialized, "device uninitialized"),
    SPEEDLAB_ERROR(cudaErrorMapBufferObjectFailed, "map buffer object failed"),
    SPEEDLAB_ERROR(cudaErrorUnmapBufferObjectFailed, "unmap buffer object failed"),
    SPEEDLAB_ERROR(cudaErrorArrayIsMapped, "array is mapped"),
    SPEEDLAB_ERROR(cudaErrorAlreadyMapped, "already mapped"),
    SPEEDLAB_ERROR(cudaErrorNoKernelImageForDevice, "no kernel image for device"),
    SPEEDLAB_ERROR(cudaErrorAlreadyAcquired, "already acquired"),
    SPEEDLAB_ERROR(cudaErrorNotMapped, "not mapped"),
    SPEEDLAB_ERROR(cudaErrorNotMappedAsArray, "not mapped as array"),
    SPEEDLAB_ERROR(cudaErrorNotMappedAsPointer, "not mapped as pointer"),
    SPEEDLAB_ERROR(cudaErrorECCUncorrectable, "ecc uncorrectable"),
    SPEEDLAB_ERROR(cudaErrorUnsupportedLimit, "unsupported limit"),
    SPEEDLAB_ERROR(cudaErrorDeviceAlreadyInUse, "device already in use"),
    SPEEDLAB_ERROR(cudaErrorPeerAccessUnsupported, "peer access unsupported"),
    SPEEDLAB_ERROR(cudaErrorInvalidPtx, "invalid ptx"),
    SPEEDLAB_ERROR(cudaErrorInvalidGraphicsContext, "invalid graphics context"),
    SPEEDLAB_ERROR(cudaErrorNvlinkUncorrectable, "nvlink uncorrectable"),
    SPEEDLAB_ERROR(cudaErrorJitCompilerNotFound, "jit compiler not found"),
    SPEEDLAB_ERROR(cudaErrorUnsupportedPtxVersion, "unsupported ptx version"),
    SPEEDLAB_ERROR(cudaErrorJitCompilationDisabled, "jit compilation disabled"),
    SPEEDLAB_ERROR(cudaErrorUnsupportedExecAffinity, "unsupported exec affinity"),
    SPEEDLAB_ERROR(cudaErrorUnsupportedDevSideSync, "unsupported dev side sync"),
    SPEEDLAB_ERROR(cudaErrorContained, "contained"),
    SPEEDLAB_ERROR(cudaErrorInvalidSource, "invalid source"),
    SPEEDLAB_ERROR(cudaErrorFileNotFound, "file not found"),
    SPEEDLAB_ERROR(cudaErrorSharedObjectSymbolNotFound, "shared object symbol not found"),
    SPEEDLAB_ERROR(cudaErrorSharedObjectInitFailed, "shared object init failed"),
    SPEEDLAB_ERROR(cudaErrorOperatingSystem, "operating system"),
    SPEEDLAB_ERROR(cudaErrorInvalidResourceHandle, "invalid resource handle"),
    SPEEDLAB_ERROR(cudaErrorIllegalState, "illegal state"),
    SPEEDLAB_ERROR(cudaErrorLossyQuery, "lossy query"),
    SPEEDLAB_ERROR(cudaErrorSymbolNotFound, "symbol not found"),
    SPEEDLAB_ERROR(cudaErrorNotReady, "device not ready"),
    SPEEDLAB_ERROR(cudaErrorIllegalAddress, "an illegal memory access was encountered"),
    SPEEDLAB_ERROR(cudaErrorLaunchOutOfResources, "too many resources requested for launch"),
    SPEEDLAB_ERROR(cudaErrorLaunchTimeout, "launch timeout"),
    SPEEDLAB_ERROR(cudaErrorLaunchIncompatibleTexturing, "launch incompatible texturing"),
    SPEEDLAB_ERROR(cudaErrorPeerAccessAlreadyEnabled, "peer access already enabled"),
    SPEEDLAB_ERROR(cudaErrorPeerAccessNotEnabled, "peer access not enabled"),
    SPEEDLAB_ERROR(cudaErrorSetOnActiveProcess, "set on active process"),
    SPEEDLAB_ERROR(cudaErrorContextIsDestroyed, "context is destroyed"),
    SPEEDLAB_ERROR(cudaErrorAssert, "device-side assert triggered"),
    SPEEDLAB_ERROR(cudaErrorTooManyPeers, "too many peers"),
    SPEEDLAB_ERROR(cudaErrorHostMemoryAlreadyRegistered, "host memory already registered"),
    SPEEDLAB_ERROR(cudaErrorHostMemoryNotRegistered, "host memory not registered"),
    SPEEDLAB_ERROR(cudaErrorHardwareStackError, "hardware stack error"),
    SPEEDLAB_ERROR(cudaErrorIllegalInstruction, "illegal instruction"),
    SPEEDLAB_ERROR(cudaErrorMisalignedAddress, "misaligned address"),
    SPEEDLAB_ERROR(cudaErrorInvalidAddressSpace, "invalid address space"),
    SPEEDLAB_ERROR(cudaErrorInvalidPc, "invalid pc"),
    SPEEDLAB_ERROR(cudaErrorLaunchFailure, "unspecified launch failure"),
    SPEEDLAB_ERROR(cudaErrorCooperativeLaunchTooLarge, "too many blocks in cooperative launch"),
    SPEEDLAB_ERROR(cudaErrorTensorMemoryLeak, "tensor memory leak"),
    SPEEDLAB_ERROR(cudaErrorNotPermitted, "operation not permitted"),
    SPEEDLAB_ERROR(cudaErrorNotSupported, "operation not supported"),
    SPEEDLAB_ERROR(cudaErrorSystemNotReady, "system not ready"),
    SPEEDLAB_ERROR(cudaErrorSystemDriverMismatch, "system driver mismatch"),
    SPEEDLAB_ERROR(cudaErrorCompatNotSupportedOnDevice, "compat not supported on device"),
    SPEEDLAB_ERROR(cudaErrorMpsConnectionFailed, "mps connection failed"),
    SPEEDLAB_ERROR(cudaErrorMpsRpcFailure, "mps rpc failure"),
    SPEEDLAB_ERROR(cudaErrorMpsServerNotReady, "mps server not ready"),
    SPEEDLAB_ERROR(cudaErrorMpsMaxClientsReached, "mps max clients reached"),
    SPEEDLAB_ERROR(cudaErrorMpsMaxConnectionsReached, "mps max connections reached"),
    SPEEDLAB_ERROR(cudaErrorMpsClientTerminated, "mps client terminated"),
    SPEEDLAB_ERROR(cudaErrorCdpNotSupported, "cdp not supported"),
    SPEEDLAB_ERROR(cudaErrorCdpVersionMismatch, "cdp version mismatch"),
    SPEEDLAB_ERROR(cudaErrorStreamCaptureUnsupported, "stream capture unsupported"),
    SPEEDLAB_ERROR(cudaErrorStreamCaptureInvalidated, "stream capture invalidated"),
    SPEEDLAB_ERROR(cudaErrorStreamCaptureMerge, "stream capture merge"),
    SPEEDLAB_ERROR(cudaErrorStreamCaptureUnmatched, "stream capture unmatched"),
    SPEEDLAB_ERROR(cudaErrorStreamCaptureUnjoined, "stream capture unjoined"),
    SPEEDLAB_ERROR(cudaErrorStreamCaptureIsolation, "stream capture isolation"),
    SPEEDLAB_ERROR(cudaErrorStreamCaptureImplicit, "stream capture implicit"),
    SPEEDLAB_ERROR(cudaErrorCapturedEvent, "captured event"),
    SPEEDLAB_ERROR(cudaErrorStreamCaptureWrongThread, "stream capture wrong thread"),
    SPEEDLAB_ERROR(cudaErrorTimeout, "timeout"),
    SPEEDLAB_ERROR(cudaErrorGraphExecUpdateFailure, "graph exec update failure"),
    SPEEDLAB_ERROR(cudaErrorExternalDevice, "external device"),
    SPEEDLAB_ERROR(cudaErrorInvalidClusterSize, "invalid cluster size"),
    SPEEDLAB_ERROR(cudaErrorFunctionNotLoaded, "function not loaded"),
    SPEEDLAB_ERROR(cudaErrorInvalidResourceType, "invalid resource type"),
    SPEEDLAB_ERROR(cudaErrorInvalidResourceConfiguration, "invalid resource configuration"),
    SPEEDLAB_ERROR(cudaErrorUnknown, "unknown error"),
    SPEEDLAB_ERROR(cudaErrorApiFailureBase, "api failure base"),
};
#undef SPEEDLAB_ERROR

inline CudaErrorText text_of_error(cudaError_t error) {
  for (const CudaErrorText& text : cuda_error_texts) {
    if (text.error == error) return text;
  }
  return {error, "unrecognized error code", "unrecognized error code"};
}

}  // namespace speedlab::worker

// NOLINTBEGIN(misc-definitions-in-headers, readability-identifier-naming): the names are CUDA's.
const char* cudaGetErrorName(cudaError_t error) {
  return speedlab::worker::text_of_error(error).name;
}

const char* cudaGetErrorString(cudaError_t error) {
  return speedlab::worker::text_of_error(error).words;
}
// NOLINTEND(misc-definitions-in-headers, readability-identifier-naming)
