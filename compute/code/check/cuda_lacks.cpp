#include "compute/code/check/cuda_lacks.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace speedlab {
namespace {

struct Lacking {
  std::string_view beginning;  ///< Of a header's name, or of a name in the code.
  const char* part;
};

constexpr std::array lacking_parts{Lacking{"cublas", "a part of cuBLAS"},
                                   Lacking{"cufft", "a part of cuFFT"},
                                   Lacking{"cusparse", "a part of cuSPARSE"},
                                   Lacking{"cusolver", "cuSOLVER"},
                                   Lacking{"cudnn", "cuDNN"},
                                   Lacking{"nccl", "NCCL"},
                                   Lacking{"npp", "NPP"},
                                   Lacking{"nvrtc", "NVRTC"},
                                   Lacking{"nvml", "NVML"},
                                   Lacking{"cupti", "CUPTI"},
                                   Lacking{"curand", "a part of cuRAND"},
                                   Lacking{"thrust", "a part of Thrust"},
                                   Lacking{"cub/", "a part of CUB"},
                                   Lacking{"cub'", "a part of CUB"},
                                   Lacking{"cooperative_groups", "a part of cooperative groups"},
                                   Lacking{"nvcuda", "a part of the tensor cores' interface"},
                                   Lacking{"cuda/", "a part of libcu++"},
                                   Lacking{"cuda::", "a part of libcu++"},
                                   Lacking{"cuda'", "a part of libcu++"},
                                   Lacking{"cuda_", "one of CUDA's headers"},
                                   Lacking{"nvtx", "a part of NVTX"}};

}  // namespace

std::string on_unsupported(const Diagnostic& use) {
  return fmt::format("It uses {} (line {}{}), which the checker lacks. Only a GPU can run it.",
                     use.message, use.line, use.header.empty() ? "" : " of " + use.header);
}

std::optional<std::string> lack_behind(const std::vector<Diagnostic>& errors) {
  if (errors.empty()) return std::nullopt;
  Diagnostic first = errors.front();
  const std::string words = first.message;
  const auto says = [&](std::string_view part) { return words.find(part) != std::string::npos; };
  const auto as_use_of = [&](const char* part) {
    first.message = part;
    return on_unsupported(first);
  };
  for (const Diagnostic& error : errors) {
    if (!error.message.starts_with("reference to __global__ function")) continue;
    first = error;
    return as_use_of("a launch from a kernel");
  }
  if (says("variable-sized object") || (says("cannot initialize") && says("(*)[")) ||
      says("for __shared__ variables"))
    return fmt::format(
        "Line {}: {}. nvcc may take that, but the checker's compiler, Clang, does not.", first.line,
        words);
  if (first.line == 0 && !says("undefined reference") && !says("multiple definition"))
    return "The checker could not build it, at none of its own lines: " + words;
  const bool is_missing = says("undeclared") || says("unknown type") || says("no member named") ||
                          says("no template named") || says("no type named") ||
                          says("file not found") || says("undefined reference");
  // A name that is nearly one of CUDA's is a slip, unless it is a library's, of which we have
  // little.
  for (const Lacking& one : lacking_parts) {
    if (is_missing && says(fmt::format("'{}", one.beginning))) return as_use_of(one.part);
  }
  const bool is_cudas = says("'cuda") || says("'__") || says("'CU") || says("`cuda");
  // Our stand-ins for the libraries have only the usual overloads.
  const bool names_library =
      says("thrust::") || says("cuda::") || says("cub::") || says("cooperative_groups::");
  if (!names_library && (!is_missing || !is_cudas || says("did you mean"))) return std::nullopt;
  return fmt::format("Line {}: {}. That is a slip, or a part of CUDA that the checker lacks.",
                     first.line, words);
}

}  // namespace speedlab
