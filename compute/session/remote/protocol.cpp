#include "compute/session/remote/protocol.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compute/base/errors.hpp"
#include "compute/formats/report_fields.hpp"

namespace speedlab {

Seconds Silence::after_listening(bool heard, Clock::time_point now) {
  constexpr Seconds longest_gap{0.5};
  const Seconds gap = now - last_listened_.value_or(now);
  last_listened_ = now;
  return length_ = heard ? Seconds{} : length_ + std::min(gap, longest_gap);
}

std::string message_line(std::string_view type, const nlohmann::ordered_json& fields) {
  nlohmann::ordered_json message{{"speedlab_protocol", protocol_version}, {"type", type}};
  message.update(fields);
  return compact_text(message) + "\n";
}

std::optional<nlohmann::json> message_in(std::string_view line) {
  if (line.find("\"speedlab_protocol\"") == std::string_view::npos) return std::nullopt;
  // A banner without a newline, or srun's --label, may stand before it.
  std::size_t begin = line.find("{\"speedlab_protocol\"");
  if (begin == std::string_view::npos) begin = 0;
  nlohmann::json message = parse_json(line.substr(begin));

  const JsonField root(message);
  const int version = root["speedlab_protocol"].integer(0, 1'000'000);
  if (version != protocol_version) {
    throw InputError(fmt::format(
        "It is in protocol {}, and this Speedlab speaks protocol {}. Install the same version on "
        "both machines.",
        version, protocol_version));
  }
  return message;
}

std::optional<std::string> LineBuffer::next() {
  const std::size_t end = text_.find('\n', searched_);
  searched_ = std::min(end, text_.size());
  if (searched_ - begin_ > most_mib_ << 20) {
    throw InputError(fmt::format("It is over {} MiB, the limit for a line.", most_mib_));
  }
  if (end == std::string::npos) {
    text_.erase(0, begin_);
    searched_ -= std::exchange(begin_, 0);
    return std::nullopt;
  }
  std::string line = text_.substr(begin_, end - begin_);
  begin_ = ++searched_;
  if (line.ends_with('\r')) line.pop_back();
  return line;
}

}  // namespace speedlab
