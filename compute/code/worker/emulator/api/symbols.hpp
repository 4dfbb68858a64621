// The host's way to __device__ and __constant__ variables.
#pragma once

#include "compute/code/worker/emulator/api/copies.hpp"

namespace speedlab::worker {

/// The transfer's `to` is the symbol as the host knows it.
inline cudaError_t copy_to_symbol(Transfer transfer, std::size_t offset) {
  char* variable = find_symbol(transfer.to, transfer.call).begin;
  if (variable == nullptr) return fail_with(cudaErrorInvalidSymbol);
  transfer.to = variable + offset;
  return copy(transfer);
}

/// The transfer's `from` is the symbol as the host knows it.
inline cudaError_t copy_from_symbol(Transfer transfer, std::size_t offset) {
  const char* variable = find_symbol(transfer.from, transfer.call).begin;
  if (variable == nullptr) return fail_with(cudaErrorInvalidSymbol);
  transfer.from = variable + offset;
  return copy(transfer);
}

}  // namespace speedlab::worker

// NOLINTBEGIN(misc-definitions-in-headers, readability-identifier-naming): the names are CUDA's.
cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, std::size_t bytes,
                               std::size_t offset, cudaMemcpyKind kind) {
  return speedlab::worker::copy_to_symbol(
      {"cudaMemcpyToSymbol", const_cast<void*>(symbol), from, bytes, kind}, offset);
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, std::size_t bytes,
                                    std::size_t offset, cudaMemcpyKind kind, cudaStream_t stream) {
  return speedlab::worker::copy_to_symbol(
      {"cudaMemcpyToSymbolAsync", const_cast<void*>(symbol), from, bytes, kind, true, stream},
      offset);
}

cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, std::size_t bytes,
                                 std::size_t offset, cudaMemcpyKind kind) {
  return speedlab::worker::copy_from_symbol({"cudaMemcpyFromSymbol", to, symbol, bytes, kind},
                                            offset);
}

cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, std::size_t bytes,
                                      std::size_t offset, cudaMemcpyKind kind,
                                      cudaStream_t stream) {
  return speedlab::worker::copy_from_symbol(
      {"cudaMemcpyFromSymbolAsync", to, symbol, bytes, kind, true, stream}, offset);
}

cudaError_t cudaGetSymbolAddress(void** pointer, const void* symbol) {
  using namespace speedlab::worker;
  const Stretch variable = find_symbol(symbol, "cudaGetSymbolAddress");
  if (variable.begin == nullptr) return fail_with(cudaErrorInvalidSymbol);
  return answer_with(pointer, variable.begin);
}

cudaError_t cudaGetSymbolSize(std::size_t* bytes, const void* symbol) {
  using namespace speedlab::worker;
  const Stretch variable = find_symbol(symbol, "cudaGetSymbolSize");
  if (variable.begin == nullptr) return fail_with(cudaErrorInvalidSymbol);
  return answer_with(bytes, variable.bytes);
}
// NOLINTEND(misc-definitions-in-headers, readability-identifier-naming)
