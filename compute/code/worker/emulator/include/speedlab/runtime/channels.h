// The format of a texel: up to four channels, of one kind and size.
#pragma once

#include "errors.h"

enum cudaChannelFormatKind {
  cudaChannelFormatKindSigned = 0,
  cudaChannelFormatKindUnsigned = 1,
  cudaChannelFormatKindFloat = 2,
  cudaChannelFormatKindNone = 3
};

struct cudaChannelFormatDesc {
  int x, y, z, w;  ///< The bits of each channel.
  cudaChannelFormatKind f;
};

inline cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                                   cudaChannelFormatKind kind) {
  return {x, y, z, w, kind};
}

namespace speedlab_cuda {

/// The type of one channel: float for both float and float4.
template <class Texel, class = void>
struct ChannelOf {
  using Type = Texel;
};
template <class Texel>
struct ChannelOf<Texel, decltype(void(&Texel::x))> {
  using Type = decltype(Texel::x);
};

template <class Channel>
constexpr cudaChannelFormatKind channel_kind() {
  if (static_cast<Channel>(0.5) != 0) return cudaChannelFormatKindFloat;
  return static_cast<Channel>(-1) < 0 ? cudaChannelFormatKindSigned : cudaChannelFormatKindUnsigned;
}

}  // namespace speedlab_cuda

template <class Texel>
cudaChannelFormatDesc cudaCreateChannelDesc() {
  using Channel = typename speedlab_cuda::ChannelOf<Texel>::Type;
  constexpr int bits = 8 * sizeof(Channel);
  constexpr int count = 8 * sizeof(Texel) / bits;
  if (bits > 32 || count == 3) return {0, 0, 0, 0, cudaChannelFormatKindNone};
  return {bits, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 2 ? bits : 0,
          speedlab_cuda::channel_kind<Channel>()};
}

inline cudaChannelFormatDesc cudaCreateChannelDescHalf() {
  return {16, 0, 0, 0, cudaChannelFormatKindFloat};
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf1() { return cudaCreateChannelDescHalf(); }
inline cudaChannelFormatDesc cudaCreateChannelDescHalf2() {
  return {16, 16, 0, 0, cudaChannelFormatKindFloat};
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf4() {
  return {16, 16, 16, 16, cudaChannelFormatKindFloat};
}
