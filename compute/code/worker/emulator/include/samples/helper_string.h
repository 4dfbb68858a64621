// Stands in for the header of this name in NVIDIA's samples.
// It reads options such as -n=5 or --n=5 from the command line, and finds data files.
#pragma once

#include <strings.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <string>

#ifndef EXIT_WAIVED
#define EXIT_WAIVED 2
#endif
#ifndef STRCASECMP
#define STRCASECMP strcasecmp
#endif
#ifndef STRNCASECMP
#define STRNCASECMP strncasecmp
#endif
#ifndef STRCPY
#define STRCPY(to, room, from) strcpy(to, from)
#endif
#ifndef FOPEN
#define FOPEN(file, path, mode) ((file) = fopen(path, mode))
#endif
#ifndef FOPEN_FAIL
#define FOPEN_FAIL(file) ((file) == nullptr)
#endif
#ifndef SSCANF
#define SSCANF sscanf
#endif
#ifndef SPRINTF
#define SPRINTF sprintf
#endif

/// Gives how many of the delimiter the text starts with.
inline int stringRemoveDelimiter(char delimiter, const char* text) {
  int count = 0;
  while (text[count] == delimiter) ++count;
  return count;
}

/// Gives where the extension starts, or 0 if there is none.
inline int getFileExtension(char* path, char** extension) {
  char* dot = std::strrchr(path, '.');
  *extension = dot == nullptr ? nullptr : dot + 1;
  return dot == nullptr ? 0 : static_cast<int>(*extension - path);
}

namespace speedlab_samples {

/// Gives what follows the = of the last such option, "" if it has none, or null if it is absent.
inline const char* option(int argc, const char** argv, const char* name) {
  const std::size_t length = std::strlen(name);
  for (int i = argc - 1; i > 0; --i) {
    const char* text = argv[i] + stringRemoveDelimiter('-', argv[i]);
    if (strncasecmp(text, name, length) != 0) continue;
    if (text[length] == '=') return text + length + 1;
    if (text[length] == '\0') return text + length;
  }
  return nullptr;
}

}  // namespace speedlab_samples

inline bool checkCmdLineFlag(int argc, const char** argv, const char* name) {
  return speedlab_samples::option(argc, argv, name) != nullptr;
}

inline bool getCmdLineArgumentString(int argc, const char** argv, const char* name, char** value) {
  *value = const_cast<char*>(speedlab_samples::option(argc, argv, name));
  return *value != nullptr;
}

inline int getCmdLineArgumentInt(int argc, const char** argv, const char* name) {
  const char* value = speedlab_samples::option(argc, argv, name);
  return value == nullptr ? 0 : std::atoi(value);
}

inline float getCmdLineArgumentFloat(int argc, const char** argv, const char* name) {
  const char* value = speedlab_samples::option(argc, argv, name);
  return value == nullptr ? 0 : static_cast<float>(std::atof(value));
}

template <class T>
bool getCmdLineArgumentValue(int argc, const char** argv, const char* name, T* value) {
  if (!checkCmdLineFlag(argc, argv, name)) return false;
  *value = static_cast<T>(getCmdLineArgumentInt(argc, argv, name));
  return true;
}

/// The caller frees the path. It is null if the file is not found.
inline char* sdkFindFilePath(const char* name, const char* /*program*/) {
  for (const char* folder : {"./", "./data/", "../", "../data/"}) {
    const std::string path = std::string(folder) + name;
    if (std::ifstream(path)) return strdup(path.c_str());
  }
  std::printf("%s was not found.\n", name);
  return nullptr;
}
