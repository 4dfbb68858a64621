// Pictures in reports and plans. Each row of pixels is a string of hexadecimal bytes.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <span>

#include "compute/formats/report_fields.hpp"

namespace speedlab {
namespace {

constexpr std::array picture_kinds{"grey", "heat", "fractal", "bars"};

void add_pixel_row(const JsonField& json, Picture& picture) {
  const std::string digits = json.verbatim(2 * Picture::largest_side);
  if (picture.columns == 0) picture.columns = static_cast<int>(digits.size() / 2);
  if (digits.empty() || std::ssize(digits) != Index{2} * picture.columns)
    json.refuse("must have two digits for each pixel, in rows of one length");
  for (const char* at = digits.data(); at < digits.data() + digits.size(); at += 2) {
    if (std::from_chars(at, at + 2, picture.pixels.emplace_back(), 16).ptr != at + 2)
      json.refuse("must be hexadecimal");
  }
}

std::vector<Index> counts_from_json(const JsonField& json) {
  std::vector<Index> counts;
  json.each(Picture::largest_side, [&](const JsonField& count) {
    counts.push_back(count.integer<Index>(0, Index{1} << 52));
  });
  if (counts.empty()) json.refuse("is missing");
  return counts;
}

}  // namespace

nlohmann::ordered_json picture_json(const Picture& picture) {
  nlohmann::ordered_json json{{"kind", picture_kinds.at(static_cast<std::size_t>(picture.kind))},
                              {"title", picture.title}};
  if (picture.kind == Picture::Kind::bars)
    json.update({{"counts", picture.counts}, {"wanted", picture.wanted}});
  for (Index row = 0; row < picture.rows(); ++row) {
    const auto pixels = std::span(picture.pixels).subspan(row * picture.columns, picture.columns);
    json["rows"].push_back(fmt::format("{:02x}", fmt::join(pixels, "")));
  }
  return json;
}

Picture picture_from_json(const JsonField& json) {
  const auto* kind = std::ranges::find(picture_kinds, json["kind"].text());
  if (kind == picture_kinds.end()) json["kind"].refuse("must be grey, heat, fractal or bars");
  Picture picture{static_cast<Picture::Kind>(kind - picture_kinds.begin()), json["title"].text()};
  if (picture.kind == Picture::Kind::bars) {
    picture.counts = counts_from_json(json["counts"]);
    picture.wanted = counts_from_json(json["wanted"]);
    if (picture.counts.size() != picture.wanted.size())
      json["wanted"].refuse("must be as long as counts");
    return picture;
  }
  const JsonField rows = json["rows"];
  rows.each(Picture::largest_side, [&](const JsonField& row) { add_pixel_row(row, picture); });
  if (picture.pixels.empty()) rows.refuse("is missing");
  return picture;
}

std::optional<Picture> image_from_json(const JsonField& plan) {
  const JsonField json = plan["image"];
  if (!json) return std::nullopt;
  Picture image = picture_from_json(json);
  if (image.kind != Picture::Kind::grey) json["kind"].refuse("must be grey");
  return image;
}

}  // namespace speedlab
