// Makes a real driver's device pass for a GPU, or fail as drivers do. Kernels still run on that
// device, so answers and times are real. SPEEDLAB_TEST_DRIVER holds any of the words below.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <string_view>

namespace {

cl_icd_dispatch driver;
cl_icd_dispatch layer;

bool is_told(std::string_view word) {
  const char* words = std::getenv("SPEEDLAB_TEST_DRIVER");
  return words != nullptr && std::string_view(words).find(word) != std::string_view::npos;
}

void fail_if_told(std::string_view crash, std::string_view hang) {
  if (is_told(crash)) std::abort();
  if (!is_told(hang)) return;
  // A test can wait for this file.
  if (const char* sign = std::getenv("SPEEDLAB_TEST_HANGS")) std::ofstream(sign) << hang;
  while (true) pause();
}

template <class Value>
cl_int answer(const Value& value, std::size_t room, void* place, std::size_t* size) {
  if (size != nullptr) *size = sizeof value;
  if (place == nullptr) return CL_SUCCESS;
  if (room < sizeof value) return CL_INVALID_VALUE;
  std::memcpy(place, &value, sizeof value);
  return CL_SUCCESS;
}

cl_int device_info(cl_device_id device, cl_device_info name, std::size_t room, void* place,
                   std::size_t* size) {
  fail_if_told("crash-when-asked", "hang-when-asked");
  const bool is_shared = is_told("shared-gpu");
  if (is_shared || is_told("discrete-gpu")) {
    if (name == CL_DEVICE_NAME) return answer("Acme(R) Test Graphics", room, place, size);
    if (name == CL_DEVICE_TYPE)
      return answer<cl_device_type>(CL_DEVICE_TYPE_GPU, room, place, size);
    if (name == CL_DEVICE_HOST_UNIFIED_MEMORY)
      return answer<cl_bool>(is_shared ? CL_TRUE : CL_FALSE, room, place, size);
  }
  return driver.clGetDeviceInfo(device, name, room, place, size);
}

cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
              const std::size_t* offset, const std::size_t* items, const std::size_t* group,
              cl_uint awaited, const cl_event* events, cl_event* event) {
  fail_if_told("crash-at-launch", "hang-at-launch");
  return driver.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, items, group, awaited,
                                       events, event);
}

}  // namespace

// The loader fixes these two names, and its header their parameters'.
// NOLINTBEGIN(readability-identifier-naming)
cl_int clGetLayerInfo(cl_layer_info param_name, std::size_t param_value_size, void* param_value,
                      std::size_t* param_value_size_ret) {
  if (param_name != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
  return answer<cl_layer_api_version>(CL_LAYER_API_VERSION_100, param_value_size, param_value,
                                      param_value_size_ret);
}

cl_int clInitLayer(cl_uint num_entries, const cl_icd_dispatch* target_dispatch,
                   cl_uint* num_entries_ret, const cl_icd_dispatch** layer_dispatch_ret) {
  *num_entries_ret = std::min<cl_uint>(num_entries, sizeof driver / sizeof(void*));
  std::memcpy(&driver, target_dispatch, *num_entries_ret * sizeof(void*));
  layer = driver;
  layer.clGetDeviceInfo = device_info;
  layer.clEnqueueNDRangeKernel = launch;
  *layer_dispatch_ret = &layer;
  return CL_SUCCESS;
}
// NOLINTEND(readability-identifier-naming)
