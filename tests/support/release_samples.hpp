#pragma once

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <filesystem>
#include <fstream>

namespace speedlab::testing {

/// A file or folder that a released version wrote.
inline std::filesystem::path release_sample(const std::string& name,
                                            const char* version = "1.0.0") {
  return std::filesystem::path(SPEEDLAB_SAMPLES) / version / name;
}

inline nlohmann::json json_in_file(const std::filesystem::path& path) {
  return nlohmann::json::parse(std::ifstream(path));
}

/// Every value of `older` must be in the same place in `newer`, whose objects may have more keys.
inline void expect_all_kept(const nlohmann::json& older, const nlohmann::json& newer,
                            const std::string& place = "") {
  if (older.is_object()) {
    for (const auto& [key, value] : older.items()) {
      ASSERT_TRUE(newer.contains(key)) << place << "/" << key << " is lost";
      expect_all_kept(value, newer[key], std::string(place).append("/").append(key));
    }
  } else if (older.is_array()) {
    ASSERT_EQ(newer.size(), older.size()) << place;
    for (std::size_t index = 0; index < older.size(); ++index) {
      expect_all_kept(older[index], newer[index], place + "/" + std::to_string(index));
    }
  } else {
    EXPECT_EQ(newer.dump(), older.dump()) << place;
  }
}

}  // namespace speedlab::testing
