# Enables CUDA where a toolkit of version 12 or later is found, and sets SPEEDLAB_HAS_CUDA.
set(SPEEDLAB_HAS_CUDA OFF)
if(NOT SPEEDLAB_CUDA)
  return()
endif()

# NVIDIA's installers do not put nvcc on the PATH.
find_program(SPEEDLAB_NVCC nvcc HINTS ENV CUDA_PATH PATH_SUFFIXES bin PATHS /usr/local/cuda)
if(NOT CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX})
  set(nvcc_banner "")
  if(SPEEDLAB_NVCC)
    execute_process(COMMAND ${SPEEDLAB_NVCC} --version OUTPUT_VARIABLE nvcc_banner)
  endif()
  if(NOT nvcc_banner MATCHES "release ([0-9]+)" OR CMAKE_MATCH_1 LESS 12)
    message(NOTICE
      "No CUDA Toolkit 12 or 13 was found, so Speedlab is built for the CPU only. For CUDA bars, "
      "install the toolkit from https://developer.nvidia.com/cuda-downloads and build again.")
    return()
  endif()
  set(CMAKE_CUDA_COMPILER ${SPEEDLAB_NVCC})
endif()

# Native code for Turing, for Ampere and Ada, and for Hopper; the driver compiles the PTX for
# later cards. CUDA 12 also gets PTX for the older cards that CUDA 13 has dropped.
if(NOT CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  set(default_architectures ON)
  set(CMAKE_CUDA_ARCHITECTURES 75-real 80-real 90)
endif()
enable_language(CUDA)
if(default_architectures AND CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 13)
  list(PREPEND CMAKE_CUDA_ARCHITECTURES 52-virtual)
endif()

find_package(CUDAToolkit REQUIRED)
if(CMAKE_VERSION VERSION_LESS 3.25.2)  # Debian 12's CMake does not know nvcc's flag for C++20.
  set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
  set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
endif()
set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_CUDA_STANDARD_REQUIRED ON)
set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
set(SPEEDLAB_HAS_CUDA ON)
