#include "compute/platform/windows_calls.hpp"
// It needs windows.h first.
#include <setupapi.h>

#include <array>
#include <map>

#include "compute/platform/driver_advice.hpp"
#include "compute/platform/system.hpp"

namespace speedlab {

std::set<GpuMaker> gpu_makers(const std::filesystem::path& /*root*/) {
  const std::map<std::wstring, GpuMaker> by_pci_id{{L"PCI\\VEN_8086", GpuMaker::intel},
                                                   {L"PCI\\VEN_1002", GpuMaker::amd},
                                                   {L"PCI\\VEN_10DE", GpuMaker::nvidia}};
  constexpr GUID display_adapters{
      0x4d36e968, 0xe325, 0x11ce, {0xbf, 0xc1, 0x08, 0x00, 0x2b, 0xe1, 0x03, 0x18}};
  std::set<GpuMaker> makers;
  HDEVINFO devices = SetupDiGetClassDevsW(&display_adapters, nullptr, nullptr, DIGCF_PRESENT);
  if (devices == INVALID_HANDLE_VALUE) return makers;
  SP_DEVINFO_DATA device{};
  device.cbSize = sizeof device;
  for (DWORD index = 0; SetupDiEnumDeviceInfo(devices, index, &device) != 0; ++index) {
    std::array<wchar_t, MAX_PATH> name{};
    SetupDiGetDeviceInstanceIdW(devices, &device, name.data(), MAX_PATH, nullptr);
    for (const auto& [id, maker] : by_pci_id) {
      if (std::wstring_view(name.data()).starts_with(id)) makers.insert(maker);
    }
  }
  SetupDiDestroyDeviceInfoList(devices);
  return makers;
}

const char* how_to_get_opencl_driver(GpuMaker maker) {
  switch (maker) {
    case GpuMaker::intel:
      return "For its Intel GPU, install Intel's graphics driver.";
    case GpuMaker::amd:
      return "For its AMD GPU, install AMD's graphics driver.";
    case GpuMaker::nvidia:
      break;
  }
  return "For its NVIDIA GPU, install NVIDIA's graphics driver.";
}

const char* how_to_get_cuda() {
  return "CUDA runs on a Linux machine, or in WSL: choose one under “Run on”, or with --via.";
}

}  // namespace speedlab
