// The back ends' colours, as people with the common kinds of colour blindness see them.
#include <gtest/gtest.h>

#include <cmath>

#include "ui/common/theme.hpp"

namespace speedlab {
namespace {

using Channels = std::array<double, 3>;
using Mixing = std::array<Channels, 3>;

/// Full sight; then protanopia, deuteranopia and tritanopia by Machado, Oliveira and Fernandes.
constexpr std::array<Mixing, 4> sights{
    {{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
     {{{0.1523, 1.0526, -0.2049}, {0.1145, 0.7863, 0.0992}, {-0.0039, -0.0481, 1.0520}}},
     {{{0.3673, 0.8606, -0.2280}, {0.2801, 0.6725, 0.0474}, {-0.0118, 0.0429, 0.9689}}},
     {{{1.2555, -0.0767, -0.1788}, {-0.0784, 0.9308, 0.1476}, {0.0047, 0.6914, 0.3039}}}}};

/// From linear sRGB to XYZ, each as a share of white's.
constexpr Mixing to_xyz{
    {{0.4339, 0.3762, 0.1899}, {0.2126, 0.7152, 0.0722}, {0.0177, 0.1095, 0.8728}}};

Channels mixed(const Mixing& mixing, const Channels& from) {
  Channels to{};
  for (std::size_t row = 0; row < to.size(); ++row) {
    const Channels& shares = mixing.at(row);
    to.at(row) =
        std::clamp(shares[0] * from[0] + shares[1] * from[1] + shares[2] * from[2], 0.0, 1.0);
  }
  return to;
}

Channels linear_light(const QColor& colour) {
  const auto linear = [](double value) {
    return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
  };
  return {linear(colour.redF()), linear(colour.greenF()), linear(colour.blueF())};
}

/// In CIELAB, where about 2 can just be told apart side by side.
double distance_in(const Mixing& sight, const QColor& one, const QColor& other) {
  const auto lab = [&](const QColor& colour) {
    Channels xyz = mixed(to_xyz, mixed(sight, linear_light(colour)));
    for (double& part : xyz) part = part > 0.008856 ? std::cbrt(part) : 7.787 * part + 16.0 / 116;
    return Channels{116 * xyz[1], 500 * (xyz[0] - xyz[1]), 200 * (xyz[1] - xyz[2])};
  };
  const Channels first = lab(one);
  const Channels second = lab(other);
  return std::hypot(first[0] - second[0], first[1] - second[1], first[2] - second[2]);
}

TEST(Colours, StayApartForEveryKindOfSight) {
  for (const Theme& theme : {Theme::light(), Theme::dark()}) {
    for (const Mixing& sight : sights) {
      for (const Backend one : all_backends) {
        for (const Backend other : all_backends) {
          if (one == other) break;
          EXPECT_GT(distance_in(sight, theme.of(one), theme.of(other)), 24)
              << id_of(one) << id_of(other);
        }
      }
    }
  }
  // This green and this grey are the same to a deuteranope, so the measure can fail.
  EXPECT_LT(distance_in(sights[2], 0x009E73, 0x808080), 24);
}

TEST(Colours, TellALocksWaitFromWorkForEveryKindOfSight) {
  for (const Theme& theme : {Theme::light(), Theme::dark()}) {
    for (const Mixing& sight : sights) {
      for (const QColor& other :
           {theme.of(Backend::openmp), theme.of(Backend::threads), theme.faint_ink, theme.rule})
        EXPECT_GT(distance_in(sight, theme.lock_wait, other), 24) << other.name().toStdString();
    }
  }
}

TEST(Colours, StandOutFromThePaper) {
  for (const Theme& theme : {Theme::light(), Theme::dark()}) {
    const auto light = [](const QColor& colour) {
      return mixed(to_xyz, linear_light(colour))[1] + 0.05;
    };
    for (const Backend backend : all_backends) {
      const double ratio = light(theme.of(backend)) / light(theme.paper);
      EXPECT_GE(std::max(ratio, 1 / ratio), 3) << id_of(backend);
    }
  }
}

}  // namespace
}  // namespace speedlab
