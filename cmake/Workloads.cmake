# Turns workloads' folders into code. Every plain file has a function `solve`, so each is included in
# a namespace of its own, and all go into one unit for the CPU and one for CUDA.

# Adds one plain file to the variables ${unit}_includes and ${unit}_code, and to `declarations`.
# Unless it is `stoppable`, its stopped() is always false.
function(speedlab_wrap_plain_file unit file name stoppable)
  set(stop "template <class... Rows> bool stopped(Rows... /*rows*/) { return false; }")
  if(stoppable OR unit STREQUAL "cuda")
    set(stop "")
  endif()
  file(READ ${file} text)
  string(REGEX MATCHALL "#include <[^>]+>\n" includes "${text}")
  string(JOIN "" includes ${includes})
  set(body "#include \"${file}\"")
  if(text MATCHES "cudaMemcpy\\(")
    string(APPEND includes "#include \"compute/backends/cuda/plain_copy.hpp\"\n")
    set(body "#pragma push_macro(\"cudaMemcpy\")\n#undef cudaMemcpy
#define cudaMemcpy plain_copy  // NOLINT\n${body}\n#pragma pop_macro(\"cudaMemcpy\")")
  endif()
  set(function solve)
  if(file MATCHES "/fill[^/]*$")
    set(function fill)
  endif()
  set(${unit}_includes "${${unit}_includes}${includes}" PARENT_SCOPE)
  set(${unit}_code "${${unit}_code}
namespace speedlab::${arg_FUNCTION}_${name} {
${stop}
${body}
extern const PlainFunction function = PlainCaller<${function}>::function;
}
" PARENT_SCOPE)
  set(declarations
    "${declarations}namespace ${arg_FUNCTION}_${name} { extern const PlainFunction function; }\n"
    PARENT_SCOPE)
endfunction()

# Appends a CompiledFile to `entries`.
macro(speedlab_list_file workload file)
  cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE path)
  cmake_path(GET file STEM stem)
  set(name ${workload}_${stem})
  set(function ${arg_FUNCTION}_${name}::function)
  set(code "")
  if(stem MATCHES "^tuned_(serial|openmp)$")
    set(code ", {}, tuned(${workload}::${stem})")
  elseif(stem STREQUAL "tuned_cuda")
    if(SPEEDLAB_HAS_CUDA)
      set(code ", {}, nullptr, tuned(${workload}::${stem})")
    endif()
  elseif(stem STREQUAL "tuned_opencl")
    set(code ", {}, nullptr, nullptr, ${workload}::${stem}")
  elseif(file MATCHES "\\.cl$")  # The device's own compiler builds it, when it runs.
  elseif(file MATCHES "_mpi\\.cpp$")  # The machine's own mpicxx does that.
  elseif(file MATCHES "\\.cpp$")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    speedlab_wrap_plain_file(cpu ${file} ${name} OFF)
    set(code ", {&${function}}")
    file(STRINGS ${file} stop_lines REGEX "stopped\\(")
    if(stop_lines)
      speedlab_wrap_plain_file(cpu ${file} ${name}_stoppable ON)
      set(code ", {&${function}, &${arg_FUNCTION}_${name}_stoppable::function}")
    endif()
  elseif(SPEEDLAB_HAS_CUDA)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    speedlab_wrap_plain_file(cuda ${file} ${name} OFF)
    set(memory pageable)
    if(stem STREQUAL "pinned_cuda")
      set(memory pinned)
    endif()
    set(code ", {&${function}}, nullptr, plain_on_gpu(${function}, HostMemory::${memory})")
  endif()
  string(APPEND entries "      {\"${path}\"${code}},\n")
endmacro()

# Usage: speedlab_list_workloads(TARGET FUNCTION name FOLDERS folder...)
# Gives TARGET `std::vector<WorkloadCode> name()`, with the folders' plain files and sources.
function(speedlab_list_workloads target)
  cmake_parse_arguments(arg "" FUNCTION FOLDERS ${ARGN})
  set(common ${PROJECT_SOURCE_DIR}/compute/workloads/common)
  file(GLOB embedded CONFIGURE_DEPENDS ${common}/*)
  foreach(variable IN ITEMS headers declarations calls cpu_includes cpu_code cuda_includes cuda_code)
    set(${variable} "")
  endforeach()

  foreach(folder IN LISTS arg_FOLDERS)
    cmake_path(ABSOLUTE_PATH folder)
    cmake_path(GET folder FILENAME workload)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE place)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.?pp ${folder}/*.cu ${folder}/*.cuh
      ${folder}/*.cl)
    list(APPEND embedded ${sources})
    file(GLOB files CONFIGURE_DEPENDS
      ${folder}/*_serial.cpp ${folder}/*_openmp.cpp ${folder}/*_cuda.cu ${folder}/*_opencl.cl
      ${folder}/*_mpi.cpp ${folder}/fill*.cpp)
    file(GLOB shared_fills ${common}/fill*.cpp)
    foreach(fill IN LISTS shared_fills)
      cmake_path(GET fill FILENAME fill_name)
      file(STRINGS ${folder}/definition.cpp uses REGEX "\"${fill_name}\"")
      if(uses)
        list(APPEND files ${fill})
      endif()
    endforeach()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/definition.cpp)

    set(entries "")
    foreach(file IN LISTS files)
      speedlab_list_file(${workload} ${file})
    endforeach()
    if(EXISTS ${folder}/tuned.hpp)
      string(APPEND headers "#include \"${place}/tuned.hpp\"\n")
    endif()
    string(APPEND declarations "namespace ${workload} { WorkloadDefinition define(); }\n")
    string(APPEND calls "  all.push_back(assemble(${workload}::define(), \"${place}/\", "
      "${arg_FUNCTION}_files(), {\n${entries}  }));\n")
  endforeach()

  list(SORT embedded)
  speedlab_embed(${target} ${arg_FUNCTION}_files ${embedded})
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/${arg_FUNCTION})
  speedlab_write_if_changed(${stem}.cpp "#include \"compute/backends/cuda/plain_gpu.hpp\"
#include \"compute/workloads/assembly.hpp\"
${headers}
namespace speedlab {
${declarations}
EmbeddedFiles ${arg_FUNCTION}_files();

std::vector<WorkloadCode> ${arg_FUNCTION}() {
  std::vector<WorkloadCode> all;
${calls}  return all;
}
}
")
  target_sources(${target} PRIVATE ${stem}.cpp)

  # Plain code is as students write it: integers wrap, and narrow without a cast.
  set(flags -fwrapv -Wno-conversion)
  set(each_has_includes "// NOLINTBEGIN(readability-duplicate-include)\n")
  set(end "// NOLINTEND(readability-duplicate-include)\n")
  set(caller "#include \"compute/backends/plain_function.hpp\"\n")
  speedlab_write_if_changed(${stem}_plain.cpp
    "${each_has_includes}${cpu_includes}#include \"compute/backends/cpu/stopped.hpp\"\n${caller}${cpu_code}${end}")
  add_library(${target}_plain OBJECT ${stem}_plain.cpp)
  if(SPEEDLAB_HAS_CUDA AND cuda_code)
    speedlab_write_if_changed(${stem}_plain.cu
      "${each_has_includes}${cuda_includes}${caller}${cuda_code}${end}")
    target_sources(${target}_plain PRIVATE ${stem}_plain.cu)
  endif()
  speedlab_build_for_timing(${target}_plain)
  # A launch can be captured from the per-thread stream, which is how its kernel is found.
  target_compile_options(${target}_plain PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${flags}>"
    $<$<COMPILE_LANGUAGE:CUDA>:--default-stream=per-thread -Xcompiler=-fwrapv>)
  target_link_libraries(${target}_plain PRIVATE OpenMP::OpenMP_CXX)
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_plain>)
endfunction()

# Usage: speedlab_compile_workloads(TARGET FOLDER...)
# Gives TARGET all in the folders that is not a plain file: definitions, checks and tuned code.
function(speedlab_compile_workloads target)
  foreach(variable IN ITEMS cpu kernels hopper)
    set(${variable} "")
  endforeach()
  foreach(folder IN LISTS ARGN)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.cu)
    foreach(file IN LISTS found)
      cmake_path(GET file FILENAME name)
      if(name MATCHES "^fill|_(serial|openmp|cuda|mpi)\\." AND NOT name MATCHES "^tuned_")
        continue()
      elseif(name MATCHES "^hopper_")
        list(APPEND hopper ${file})
      elseif(name MATCHES "\\.cu$")
        list(APPEND kernels ${file})
      else()
        list(APPEND cpu ${file})
        # Highway includes such a file again for each instruction set.
        file(STRINGS ${file} includes_itself REGEX HWY_TARGET_INCLUDE)
        if(includes_itself)
          set_source_files_properties(${file} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
        endif()
      endif()
    endforeach()
  endforeach()

  add_library(${target}_cpu OBJECT ${cpu})
  set_target_properties(${target}_cpu PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 24)
  target_link_libraries(${target}_cpu PRIVATE speedlab_measure)
  speedlab_build_for_timing(${target}_cpu)
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_cpu>)

  foreach(part IN ITEMS kernels hopper)
    if(SPEEDLAB_HAS_CUDA AND ${part})
      speedlab_join_kernels(${CMAKE_CURRENT_BINARY_DIR}/${target}_${part}.cu ${${part}})
      add_library(${target}_${part} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${target}_${part}.cu)
      target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_${part}>)
    endif()
  endforeach()
  if(TARGET ${target}_hopper)
    # Hopper's own instructions need a target that no other card runs, whatever the build is for.
    set_target_properties(${target}_hopper PROPERTIES CUDA_ARCHITECTURES OFF)
    target_compile_options(${target}_hopper PRIVATE -gencode=arch=compute_90a,code=sm_90a)
  endif()
endfunction()
