// Which texels a fetch or a surface's access reaches, by the address modes and the filter.
#pragma once

#include <algorithm>
#include <cmath>

#include "compute/code/worker/emulator/api/textures.hpp"

namespace speedlab::worker {

constexpr long border_texel = -1;

/// Wrapping and mirroring need normalised coordinates. Without those, a GPU clamps.
inline long addressed_texel(long index, long size, cudaTextureAddressMode mode,
                            bool is_normalised) {
  if (index >= 0 && index < size) return index;
  if (mode == cudaAddressModeBorder) return border_texel;
  if (mode == cudaAddressModeClamp || !is_normalised) return std::clamp(index, 0L, size - 1);
  const long period = mode == cudaAddressModeMirror ? 2 * size : size;
  const long phase = (index % period + period) % period;
  return phase < size ? phase : period - 1 - phase;
}

/// The two texels on either side of a coordinate. Without filtering, the first has all the weight.
struct TexelPair {
  long indices[2];
  float weights[2]{1, 0};
};

inline TexelPair texels_along(const TextureDescription& texture, int axis, float coordinate,
                              bool is_filtered) {
  const auto size = static_cast<long>(texture.texels.sizes[axis]);
  const bool is_normalised = texture.sampling.normalizedCoords != 0;
  double place = std::isnan(coordinate) ? 0 : std::clamp<double>(coordinate, -1e9, 1e9);
  if (is_normalised) place *= static_cast<double>(size);
  // A texel's centre is at a half, and a GPU keeps 8 bits of the distance from it.
  if (is_filtered) place = std::floor((place - 0.5) * 256 + 0.5) / 256;
  const double first = std::floor(place);
  const auto fraction = static_cast<float>(is_filtered ? place - first : 0);
  const auto texel = [&](long step) {
    return addressed_texel(static_cast<long>(first) + step, size,
                           texture.sampling.addressMode[axis], is_normalised);
  };
  return {{texel(0), texel(1)}, {1 - fraction, fraction}};
}

inline void add_texel(speedlab_cuda::Fetch& fetch, const Texels& texels, long x, long y, long z,
                      float weight) {
  const bool is_border = x == border_texel || y == border_texel || z == border_texel;
  fetch.addresses[fetch.count] =
      is_border ? nullptr
                : texels.at(static_cast<std::size_t>(x) * fetch.texel_bytes,
                            static_cast<std::size_t>(y), static_cast<std::size_t>(z));
  fetch.weights[fetch.count++] = weight;
}

inline void find_sampled_texels(const TextureDescription& texture, speedlab_cuda::Fetch& fetch) {
  const bool is_gather = fetch.lookup == speedlab_cuda::Lookup::gather;
  const bool is_filtered = is_gather || texture.sampling.filterMode == cudaFilterModeLinear;
  const long layer =
      is_gather ? 0
                : std::clamp<long>(fetch.index, 0, static_cast<long>(texture.texels.sizes[2]) - 1);
  TexelPair pairs[3]{{{0, 0}}, {{0, 0}}, {{layer, layer}}};
  for (int axis = 0; axis < fetch.dimensions; ++axis)
    pairs[axis] = texels_along(texture, axis, fetch.coordinates[axis], is_filtered);
  const auto& [xs, ys, zs] = pairs;
  for (int corner = 0; corner < 1 << fetch.dimensions; ++corner) {
    const int x = corner & 1;
    const int y = corner >> 1 & 1;
    const int z = corner >> 2;
    const float weight = xs.weights[x] * ys.weights[y] * zs.weights[z];
    // A texel without weight is not read, since a right program need not have set it.
    if (weight != 0 || is_gather)
      add_texel(fetch, texture.texels, xs.indices[x], ys.indices[y], zs.indices[z], weight);
  }
}

}  // namespace speedlab::worker

// NOLINTBEGIN(misc-definitions-in-headers, readability-identifier-naming): the names are CUDA's.
void speedlab_find_texels(cudaTextureObject_t texture, speedlab_cuda::Fetch* fetch) {
  using namespace speedlab::worker;
  const TextureDescription& description = *description_at(texture);
  fetch->texel_bytes = bytes_of_texel(description.texels.format);
  if (description.texels.sizes[0] == 0) return;
  if (fetch->lookup != speedlab_cuda::Lookup::index) {
    find_sampled_texels(description, *fetch);
  } else if (static_cast<std::size_t>(fetch->index) < description.texels.sizes[0]) {
    // Any other index reads nothing, and so gives zero, as CUDA promises.
    add_texel(*fetch, description.texels, fetch->index, 0, 0, 1);
  }
}

void* speedlab_find_in_surface(cudaSurfaceObject_t surface, int x, int y, int z, int bytes,
                               cudaSurfaceBoundaryMode mode) {
  using namespace speedlab::worker;
  const Texels& texels = description_at(surface)->texels;
  const auto clamped = [](int place, std::size_t size, int width) {
    return static_cast<std::size_t>(
        std::max(0L, std::min<long>(place, static_cast<long>(size) - width)));
  };
  const std::size_t column = clamped(x, texels.pitch, bytes);
  const std::size_t row = clamped(y, texels.sizes[1], 1);
  const std::size_t layer = clamped(z, texels.sizes[2], 1);
  const bool is_inside =
      static_cast<int>(column) == x && static_cast<int>(row) == y && static_cast<int>(layer) == z;
  if (is_inside || mode == cudaBoundaryModeClamp) return texels.at(column, row, layer);
  // Where a GPU would trap, the kernel is sent just past the array's end, which the checks report.
  return mode == cudaBoundaryModeZero ? nullptr : texels.at(0, 0, texels.sizes[2]);
}
// NOLINTEND(misc-definitions-in-headers, readability-identifier-naming)
