# The Code tab shows the very files that were compiled, and lessons need no folder beside the programs.
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS workloads/*.?pp workloads/*.cu workloads/*.cuh
  ${PROJECT_SOURCE_DIR}/resources/lessons/*.json ${PROJECT_SOURCE_DIR}/resources/recordings/*.json)
set(embedding ${PROJECT_BINARY_DIR}/generated/embedded_files.cpp)
add_custom_command(OUTPUT ${embedding}
  COMMAND ${CMAKE_COMMAND} "-DFILES=${embedded}" -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=${embedding}
    -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  DEPENDS ${embedded} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake VERBATIM)
add_library(speedlab_embedded STATIC ${embedding})
target_compile_options(speedlab_embedded PRIVATE -Wno-overlength-strings)

# The library comes in parts, so that the tests can join the same CPU code to a stand-in for CUDA.

add_library(speedlab_compute_options INTERFACE)
target_link_libraries(speedlab_compute_options INTERFACE
  OpenMP::OpenMP_CXX Threads::Threads fmt::fmt nlohmann_json::nlohmann_json
  PkgConfig::highway PkgConfig::hwloc ${PRIMECOUNT_LIBRARY} speedlab_embedded)
# The vector loops keep vectors in fields and arrays, which needs a size known to the compiler. So
# Arm runs them with NEON, which every such CPU has, and never with SVE.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  target_compile_definitions(speedlab_compute_options INTERFACE
    "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
endif()

file(GLOB framework_sources CONFIGURE_DEPENDS
  analysis/*.cpp core/*.cpp cpu/*.cpp formats/*.cpp lessons/*.cpp machine/*.cpp measure/*.cpp
  remote/*.cpp)
list(FILTER framework_sources EXCLUDE REGEX "peak_loops\\.cpp$")  # Timed, so built as workloads are.
add_library(speedlab_framework OBJECT ${framework_sources})
target_link_libraries(speedlab_framework PUBLIC speedlab_compute_options)
speedlab_build_in_batches(speedlab_framework)

# workloads/NAME/NAME.cpp lists a workload's variants, which depends on whether CUDA is linked.
file(GLOB_RECURSE workload_sources CONFIGURE_DEPENDS workloads/*.cpp)
set(listing_sources "")
foreach(source IN LISTS workload_sources)
  cmake_path(GET source STEM stem)
  if(source MATCHES "/${stem}/${stem}\\.cpp$")
    list(APPEND listing_sources ${source})
  endif()
endforeach()
list(REMOVE_ITEM workload_sources ${listing_sources})

add_library(speedlab_workloads OBJECT ${workload_sources} measure/peak_loops.cpp)
target_link_libraries(speedlab_workloads PUBLIC speedlab_compute_options)
# Otherwise the same loop runs at different speeds in two variants, by where the linker put it.
target_compile_options(speedlab_workloads PRIVATE -falign-loops=64)

file(GLOB cuda_host_sources CONFIGURE_DEPENDS cuda/*.cpp)
list(FILTER cuda_host_sources EXCLUDE REGEX "absent\\.cpp$")

add_library(speedlab_compute STATIC ${listing_sources}
  $<TARGET_OBJECTS:speedlab_framework> $<TARGET_OBJECTS:speedlab_workloads>)
target_link_libraries(speedlab_compute PUBLIC speedlab_compute_options)

if(SPEEDLAB_HAS_CUDA)
  file(GLOB_RECURSE kernel_sources CONFIGURE_DEPENDS *.cu)
  # Hopper's own instructions need a target that no other card runs, whatever the build is for.
  file(GLOB_RECURSE hopper_sources CONFIGURE_DEPENDS hopper_*.cu)
  file(GLOB standalone_sources CONFIGURE_DEPENDS workloads/*/standalone.cu)
  list(REMOVE_ITEM kernel_sources ${hopper_sources} ${standalone_sources})
  # The tests compile these as users get them. Targets give lint and editors their flags.
  foreach(source IN LISTS standalone_sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    add_library(standalone_${name} OBJECT EXCLUDE_FROM_ALL ${source})
    target_compile_options(standalone_${name} PRIVATE -Xcompiler=-fopenmp)
  endforeach()
  add_library(speedlab_kernels OBJECT ${kernel_sources})
  set(SPEEDLAB_KERNEL_SOURCES ${kernel_sources} PARENT_SCOPE)
  add_library(speedlab_hopper_kernels OBJECT ${hopper_sources})
  set_target_properties(speedlab_hopper_kernels PROPERTIES CUDA_ARCHITECTURES OFF)
  target_compile_options(speedlab_hopper_kernels PRIVATE -gencode=arch=compute_90a,code=sm_90a)
  target_sources(speedlab_compute PRIVATE $<TARGET_OBJECTS:speedlab_hopper_kernels>)
  target_sources(speedlab_compute PRIVATE ${cuda_host_sources} $<TARGET_OBJECTS:speedlab_kernels>)
  target_compile_definitions(speedlab_compute PRIVATE SPEEDLAB_LINKS_CUDA)
  target_link_libraries(speedlab_compute PUBLIC CUDA::cudart_static)
else()
  target_sources(speedlab_compute PRIVATE cuda/absent.cpp)
endif()

set(SPEEDLAB_LISTING_SOURCES ${listing_sources} PARENT_SCOPE)
set(SPEEDLAB_CUDA_HOST_SOURCES ${cuda_host_sources} PARENT_SCOPE)
