// The part of helper_image.h that reads and writes binary PGM and PPM images, and lists of numbers.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <iterator>
#include <string>
#include <type_traits>
#include <vector>

namespace speedlab_samples {

struct Image {
  unsigned width = 0;
  unsigned height = 0;
  unsigned channels = 0;  ///< It stays 0 if the file could not be read.
  std::vector<unsigned char> bytes;
};

inline std::istream& skip_comments(std::istream& file) {
  std::string comment;
  while ((file >> std::ws).peek() == '#') std::getline(file, comment);
  return file;
}

inline Image read_image(const char* path) {
  std::ifstream file(path == nullptr ? "" : path, std::ios::binary);
  Image image;
  std::string kind;
  unsigned brightest = 0;
  file >> kind >> skip_comments >> image.width >> skip_comments >> image.height >> skip_comments >>
      brightest;
  file.ignore();
  if (!file || (kind != "P5" && kind != "P6")) {
    std::cerr << "A PGM or PPM image could not be read.\n";
    return {};
  }
  image.channels = kind == "P5" ? 1 : 3;
  image.bytes.assign(std::istreambuf_iterator<char>(file), {});
  image.bytes.resize(std::size_t{image.width} * image.height * image.channels);
  return image;
}

/// Floats run from 0 to 1 where bytes run to 255.
template <class T>
constexpr T byte_scale = std::is_floating_point<T>::value ? 255 : 1;

/// It allocates the pixels if `*pixels` is null. Channels that the file lacks are 0.
template <class T>
bool give_image(const Image& image, unsigned channels, T** pixels, unsigned* width,
                unsigned* height) {
  if (image.channels == 0) return false;
  *width = image.width;
  *height = image.height;
  const std::size_t count = std::size_t{image.width} * image.height * channels;
  if (*pixels == nullptr) *pixels = static_cast<T*>(std::malloc(count * sizeof(T)));
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t channel = i % channels;
    const T byte =
        channel < image.channels ? image.bytes[i / channels * image.channels + channel] : 0;
    (*pixels)[i] = byte / byte_scale<T>;
  }
  return true;
}

/// Each pixel has `channels` values, of which a fourth is dropped.
template <class T>
bool write_image(const char* path, const T* pixels, unsigned width, unsigned height,
                 unsigned channels) {
  std::ofstream file(path, std::ios::binary);
  file << (channels == 1 ? "P5\n" : "P6\n") << width << '\n' << height << "\n255\n";
  for (std::size_t i = 0; i < std::size_t{width} * height * channels; ++i) {
    if (i % channels < 3) file << static_cast<unsigned char>(pixels[i] * byte_scale<T>);
  }
  return file.flush().good();
}

}  // namespace speedlab_samples

inline bool __loadPPM(const char* path, unsigned char** pixels, unsigned* width, unsigned* height,
                      unsigned* channels) {
  const speedlab_samples::Image image = speedlab_samples::read_image(path);
  *channels = image.channels;
  return give_image(image, image.channels, pixels, width, height);
}
inline bool sdkLoadPPMub(const char* path, unsigned char** pixels, unsigned* width,
                         unsigned* height) {
  unsigned channels = 0;
  return __loadPPM(path, pixels, width, height, &channels);
}
template <class T>
bool sdkLoadPGM(const char* path, T** pixels, unsigned* width, unsigned* height) {
  return give_image(speedlab_samples::read_image(path), 1, pixels, width, height);
}
template <class T>
bool sdkLoadPPM4(const char* path, T** pixels, unsigned* width, unsigned* height) {
  *pixels = nullptr;
  return give_image(speedlab_samples::read_image(path), 4, pixels, width, height);
}
inline bool sdkLoadPPM4ub(const char* path, unsigned char** pixels, unsigned* width,
                          unsigned* height) {
  return sdkLoadPPM4(path, pixels, width, height);
}

inline bool __savePPM(const char* path, const unsigned char* pixels, unsigned width,
                      unsigned height, unsigned channels) {
  return speedlab_samples::write_image(path, pixels, width, height, channels);
}
template <class T>
bool sdkSavePGM(const char* path, const T* pixels, unsigned width, unsigned height) {
  return speedlab_samples::write_image(path, pixels, width, height, 1);
}
inline bool sdkSavePPM4ub(const char* path, const unsigned char* pixels, unsigned width,
                          unsigned height) {
  return speedlab_samples::write_image(path, pixels, width, height, 4);
}

/// If `*values` is not null, it must have room for `*count` numbers, and the file must hold as
/// many.
template <class T>
bool sdkReadFile(const char* path, T** values, unsigned* count, bool /*verbose*/) {
  std::ifstream file(path);
  if (!(file >> speedlab_samples::skip_comments)) return false;
  const std::vector<T> numbers(std::istream_iterator<T>{file}, std::istream_iterator<T>{});
  if (*values != nullptr && *count != numbers.size()) return false;
  if (*values == nullptr) *values = static_cast<T*>(std::malloc(numbers.size() * sizeof(T)));
  *count = static_cast<unsigned>(numbers.size());
  std::copy(numbers.begin(), numbers.end(), *values);
  return true;
}

template <class T, class Tolerance>
bool sdkWriteFile(const char* path, const T* values, unsigned count, Tolerance tolerance,
                  bool /*verbose*/, bool append = false) {
  std::ofstream file(path, append ? std::ios::app : std::ios::out);
  file << "# " << tolerance << '\n';
  std::copy_n(values, count, std::ostream_iterator<T>(file, " "));
  return (file << '\n').flush().good();
}

inline void sdkDumpBin(const void* data, unsigned bytes, const char* path) {
  std::ofstream(path, std::ios::binary).write(static_cast<const char*>(data), bytes);
}
