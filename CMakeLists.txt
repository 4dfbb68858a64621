cmake_minimum_required(VERSION 3.25)
project(Speedlab VERSION 1.0.0 LANGUAGES CXX)

option(SPEEDLAB_CUDA "Build the CUDA variants, if a CUDA Toolkit is found" ON)
option(SPEEDLAB_WINDOW "Build the window, which needs Qt" ON)
option(SPEEDLAB_TESTS "Build the tests" OFF)
option(SPEEDLAB_WERROR "Treat warnings as errors" OFF)
option(SPEEDLAB_SANITIZE "Build with AddressSanitizer and UBSan" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)  # Timings of unoptimised code mean nothing.
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/Cuda.cmake)
include(cmake/CompilerOptions.cmake)
include(cmake/Dependencies.cmake)

configure_file(cmake/version.hpp.in generated/version.hpp)
include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/generated)

add_subdirectory(compute)
if(SPEEDLAB_WINDOW)
  add_subdirectory(ui)
endif()
add_subdirectory(app)

if(SPEEDLAB_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
