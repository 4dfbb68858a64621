// The usual parts of NVTX's C++ interface. They take any arguments, and do nothing.
#pragma once

#include <memory>
#include <string>

#include "nvToolsExt.h"

#define NVTX3_FUNC_RANGE()
#define NVTX3_FUNC_RANGE_IN(Domain)
#define NVTX3_FUNC_RANGE_IF(condition)
#define NVTX3_FUNC_RANGE_IF_IN(Domain, condition)

namespace nvtx3 {

struct domain {
  struct global {};
};

/// Each of NVTX's classes is this one, under a `Kind` of its own so that overloads can tell them
/// apart.
template <class Kind, class Domain = domain::global>
struct ignored {
  template <class... Arguments>
  constexpr ignored(const Arguments&...) {}

  template <class Name>
  static const ignored& get() {
    static const ignored only;
    return only;
  }
};

using rgb = ignored<struct rgb_kind>;
using argb = ignored<struct argb_kind>;
using color = ignored<struct color_kind>;
using category = ignored<struct category_kind>;
using message = ignored<struct message_kind>;
using payload = ignored<struct payload_kind>;
using event_attributes = ignored<struct event_attributes_kind>;
using range_handle = ignored<struct range_handle_kind>;

template <class Domain = domain::global>
using scoped_range_in = ignored<struct scoped_range_kind, Domain>;
using scoped_range = scoped_range_in<>;

template <class Domain = domain::global>
using unique_range_in = ignored<struct unique_range_kind, Domain>;
using unique_range = unique_range_in<>;

template <class Domain = domain::global>
using named_category_in = ignored<struct named_category_kind, Domain>;
using named_category = named_category_in<>;

template <class Domain = domain::global>
using registered_string_in = ignored<struct registered_string_kind, Domain>;
using registered_string = registered_string_in<>;

template <class Domain = domain::global, class... Arguments>
void mark(const Arguments&...) {}
template <class Domain = domain::global, class... Arguments>
void mark_in(const Arguments&...) {}
template <class Domain = domain::global, class... Arguments>
range_handle start_range(const Arguments&...) {
  return {};
}
template <class Domain = domain::global, class... Arguments>
range_handle start_range_in(const Arguments&...) {
  return {};
}
template <class Domain = domain::global, class... Arguments>
void end_range(const Arguments&...) {}
template <class Domain = domain::global, class... Arguments>
void end_range_in(const Arguments&...) {}

}  // namespace nvtx3
