// What both ends of a remote run agree on. docs/remote-protocol.md has the messages.
#pragma once

#include <nlohmann/json.hpp>

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace speedlab {

/// Raised only by a change that the other end would misread.
inline constexpr int protocol_version = 1;
inline constexpr std::size_t most_line_mib = 16;

inline constexpr std::chrono::milliseconds heartbeat_interval{250};
/// Short, so that a lost laptop frees a shared GPU within 2 s.
inline constexpr std::chrono::milliseconds far_patience{1500};
/// Longer, so that the far end's own word on a break can still arrive.
inline constexpr std::chrono::milliseconds near_patience{5000};

/// One message, with its newline.
std::string message_line(std::string_view type,
                         const nlohmann::ordered_json& fields = nlohmann::ordered_json::object());

/// Nothing for a line that holds no message, such as a login banner's. Throws InputError for one
/// that is broken or of another version.
std::optional<nlohmann::json> message_in(std::string_view line);

/// Cuts a stream into lines, wherever its pieces happen to end.
class LineBuffer {
 public:
  void add(std::string_view piece) { text_ += piece; }
  /// The next whole line, without its end. Throws InputError once a line is too long.
  std::optional<std::string> next();

 private:
  std::string text_;
  std::size_t begin_ = 0;
  std::size_t searched_ = 0;
};

}  // namespace speedlab
