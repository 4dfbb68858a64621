# The CUDA back end's host code, compiled for the fake runtime in this folder. What is compiled here
# outranks the libraries' own objects.
speedlab_add_tests(fake-gpu-tests compute)
target_sources(fake-gpu-tests PRIVATE ${SPEEDLAB_CUDA_HOST_SOURCES})
target_include_directories(fake-gpu-tests BEFORE PRIVATE include)
target_link_libraries(fake-gpu-tests PRIVATE speedlab_measure)
# A library's object may still be drawn in for a template that it holds. The first definition counts.
target_link_options(fake-gpu-tests PRIVATE LINKER:--allow-multiple-definition)
