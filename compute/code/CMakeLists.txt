speedlab_add_layer(speedlab_code *.cpp)
target_link_libraries(speedlab_code PUBLIC speedlab_workloads)

file(GLOB worker_files CONFIGURE_DEPENDS worker/*)
speedlab_embed(speedlab_code worker_files ${worker_files})
file(GLOB_RECURSE lab_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/labs/*)
speedlab_embed(speedlab_code example_lab_files ${lab_files})

# The user's compiler builds the worker. This is only for our warnings and lint to see it.
if(SPEEDLAB_TESTS)
  add_library(speedlab_worker OBJECT worker/cpu_worker.cpp)
  target_link_libraries(speedlab_worker PRIVATE OpenMP::OpenMP_CXX)
  if(SPEEDLAB_HAS_CUDA)
    target_sources(speedlab_worker PRIVATE worker/gpu_worker.cu)
    set_target_properties(speedlab_worker PROPERTIES CUDA_ARCHITECTURES 75-virtual)
  endif()
endif()
