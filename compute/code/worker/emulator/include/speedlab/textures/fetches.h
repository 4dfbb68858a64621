// How a kernel reaches a texture or a surface. The emulator works out where the texels lie, and the
// kernel itself accesses them, so that the checks see those accesses like any other.
#pragma once

#include "../calls.h"
#include "../runtime/textures.h"

namespace speedlab_cuda {

/// An object's handle is the address of its description in the GPU's memory, which starts with this
/// mark. A kernel reads the mark first, and so the checks see an object that was destroyed.
constexpr unsigned long long texture_mark = 0x65727574'78657473;

enum class Lookup { sample, index, gather };

struct Fetch {
  // What the kernel asks for.
  Lookup lookup;
  int dimensions;
  float coordinates[3];
  int index;  ///< The texel of an indexed fetch, the channel of a gather, or else the layer.

  // What speedlab_find_texels answers.
  int count;
  std::size_t texel_bytes;
  const void* addresses[8];  ///< Null for a texel of the border.
  float weights[8];

  alignas(16) unsigned char texels[8][16];  ///< What the kernel read there.
  unsigned channels[4];  ///< The bits of four floats or integers, from speedlab_blend_texels.
};

}  // namespace speedlab_cuda

extern "C" {
SPEEDLAB_IN_KERNEL void speedlab_find_texels(cudaTextureObject_t texture,
                                             speedlab_cuda::Fetch* fetch);
SPEEDLAB_IN_KERNEL void speedlab_blend_texels(cudaTextureObject_t texture,
                                              speedlab_cuda::Fetch* fetch);

/// `x` is in bytes. Gives null where the mode says that nothing is to be accessed.
SPEEDLAB_IN_KERNEL void* speedlab_find_in_surface(cudaSurfaceObject_t surface, int x, int y, int z,
                                                  int bytes, cudaSurfaceBoundaryMode mode);
}
