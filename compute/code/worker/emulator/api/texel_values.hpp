// What a fetch gives, from the bytes of the texels that the kernel has read.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "compute/code/worker/emulator/api/textures.hpp"

namespace speedlab::worker {

inline std::uint32_t bits_of_channel(float value) {
  std::uint32_t bits = 0;
  std::memcpy(&bits, &value, sizeof bits);
  return bits;
}

inline float channel_of_bits(std::uint32_t bits) {
  float value = 0;
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

inline float channel_of_half(std::uint32_t bits) {
  const auto exponent = static_cast<int>(bits >> 10 & 31);
  const auto fraction = static_cast<float>(bits & 1023);
  float size =
      exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
  if (exponent == 31) size = fraction == 0 ? INFINITY : NAN;
  return (bits & 0x8000) != 0 ? -size : size;
}

/// Widens one channel of one of the fetch's texels to the bits of a float or of an int.
inline std::uint32_t widened_channel(const TextureDescription& texture,
                                     const speedlab_cuda::Fetch& fetch, int texel, int channel) {
  const cudaChannelFormatDesc& format = texture.texels.format;
  const auto bytes = static_cast<std::size_t>(format.x / 8);
  const std::size_t offset = static_cast<std::size_t>(channel) * bytes;
  if (offset >= fetch.texel_bytes) return 0;
  if (fetch.addresses[texel] == nullptr)
    return bits_of_channel(texture.sampling.borderColor[channel]);
  std::uint32_t bits = 0;
  std::memcpy(&bits, fetch.texels[texel] + offset, bytes);
  if (format.x == 32) return bits;
  if (format.f == cudaChannelFormatKindFloat) return bits_of_channel(channel_of_half(bits));
  const int largest =
      (1 << (format.f == cudaChannelFormatKindSigned ? format.x - 1 : format.x)) - 1;
  int value = static_cast<int>(bits);
  if (value > largest) value -= 1 << format.x;
  if (texture.sampling.readMode == cudaReadModeElementType)
    return static_cast<std::uint32_t>(value);
  return bits_of_channel(std::max(-1.0F, static_cast<float>(value) / static_cast<float>(largest)));
}

inline std::uint32_t blended_channel(const TextureDescription& texture,
                                     const speedlab_cuda::Fetch& fetch, int channel) {
  if (fetch.lookup == speedlab_cuda::Lookup::gather) {
    // A gather goes round its square, from the texel that has the lower x and the higher y.
    constexpr int corners[]{2, 3, 1, 0};
    return widened_channel(texture, fetch, corners[channel], fetch.index & 3);
  }
  if (fetch.count == 1) return widened_channel(texture, fetch, 0, channel);
  float sum = 0;
  for (int texel = 0; texel < fetch.count; ++texel)
    sum += fetch.weights[texel] * channel_of_bits(widened_channel(texture, fetch, texel, channel));
  return bits_of_channel(sum);
}

}  // namespace speedlab::worker

// NOLINTBEGIN(misc-definitions-in-headers, readability-identifier-naming): the names are CUDA's.
void speedlab_blend_texels(cudaTextureObject_t texture, speedlab_cuda::Fetch* fetch) {
  using namespace speedlab::worker;
  for (int channel = 0; channel < 4; ++channel)
    fetch->channels[channel] = blended_channel(*description_at(texture), *fetch, channel);
}
// NOLINTEND(misc-definitions-in-headers, readability-identifier-naming)
