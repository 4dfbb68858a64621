# An OpenCL layer, which the loader puts between a program and PoCL. tests/support/test_driver.hpp
# says how to use it.
add_library(speedlab-test-driver MODULE layer.cpp)
target_include_directories(speedlab-test-driver SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
set_target_properties(speedlab-test-driver PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY $<TARGET_FILE_DIR:speedlab-opencl>)
