// The algorithms that move items, on one side or between the host and the device.
#pragma once

#include <vector>

#include "pointers.h"
#include "transforms.h"

#pragma clang force_cuda_host_device begin
namespace thrust {

template <class In, class Out>
Out copy(detail::OnHost, In first, In last, Out out) {
  for (; first != last; ++first, ++out) *out = *first;
  return out;
}
template <class In, class Out>
Out copy(detail::OnDevice policy, In first, In last, Out out) {
  detail::for_each_index(policy, last - first,
                         [=](detail::Index i) { detail::at(out, i) = detail::at(first, i); });
  return out + (last - first);
}

namespace detail {

template <class T>
using VectorIterator = typename std::vector<T>::const_iterator;

/// Whether the iterator walks an array of T, which cudaMemcpy can take.
template <class It, class T>
constexpr bool is_array_of =
    std::is_convertible_v<It, device_ptr<const T>> || std::is_same_v<It, T*> ||
    std::is_same_v<It, const T*> ||
    (!std::is_same_v<T, bool> && std::is_convertible_v<It, VectorIterator<T>>);

template <class It>
auto* address_of(It place) {
  return __builtin_addressof(detail::raw(place));
}

template <class In, class Out>
Out copy_to_device(In first, In last, Out out) {
  using T = iterator_value_t<In>;
  const Index count = std::distance(first, last);
  if (count == 0) return out;
  if constexpr (!is_array_of<In, T>) {
    const Scratch<T, Side::host> staged(count);
    for (T* item = staged.items(); first != last; ++first) new (item++) T(*first);
    return detail::copy_to_device(staged.items(), staged.items() + count, out);
  } else if constexpr (!is_array_of<Out, T>) {
    const Scratch<T, Side::device> staged(count);
    const device_ptr<T> items(staged.items());
    return thrust::copy(device, items, detail::copy_to_device(first, last, items), out);
  } else {
    detail::copy_bytes(detail::address_of(out), detail::address_of(first), count * sizeof(T),
                       cudaMemcpyHostToDevice);
    return out + count;
  }
}

template <class In, class Out>
Out copy_to_host(In first, In last, Out out) {
  using T = iterator_value_t<In>;
  const Index count = last - first;
  if (count == 0) return out;
  if constexpr (!is_array_of<In, T>) {
    const Scratch<T, Side::device> staged(count);
    const device_ptr<T> items(staged.items());
    return detail::copy_to_host(items, thrust::copy(device, first, last, items), out);
  } else if constexpr (!is_array_of<Out, T>) {
    const Scratch<T, Side::host> staged(count);
    return thrust::copy(host, staged.items(), detail::copy_to_host(first, last, staged.items()),
                        out);
  } else {
    detail::copy_bytes(detail::address_of(out), detail::address_of(first), count * sizeof(T),
                       cudaMemcpyDeviceToHost);
    return out + count;
  }
}

}  // namespace detail

/// Only the forms without a policy can cross between the sides.
template <class In, class Out>
Out copy(In first, In last, Out out) {
  using detail::Side, detail::side_of;
  if constexpr (side_of<In> == Side::host && side_of<Out> == Side::device) {
    return detail::copy_to_device(first, last, out);
  } else if constexpr (side_of<In> == Side::device && side_of<Out> == Side::host) {
    return detail::copy_to_host(first, last, out);
  } else {
    return thrust::copy(detail::PolicyFor<In, Out>(), first, last, out);
  }
}
template <class In, class Out>
Out copy_n(In first, detail::Index count, Out out) {
  return thrust::copy(first, std::next(first, count), out);
}
template <detail::Side Where, class In, class Out>
Out copy_n(detail::Policy<Where> policy, In first, detail::Index count, Out out) {
  return thrust::copy(policy, first, std::next(first, count), out);
}

/// Assigning is all the constructing that a device's items need.
template <class... Arguments>
auto uninitialized_copy(Arguments... arguments) {
  return thrust::copy(arguments...);
}

template <detail::Side Where, class Map, class In, class Out>
Out gather(detail::Policy<Where> policy, Map first, Map last, In items, Out out) {
  const auto picked = thrust::make_permutation_iterator(items, first);
  return thrust::copy_n(policy, picked, last - first, out);
}
template <detail::Side Where, class Map, class Stencil, class In, class Out,
          class Test = identity<>>
Out gather_if(detail::Policy<Where> policy, Map first, Map last, Stencil stencil, In items, Out out,
              Test test = {}) {
  const auto picked = thrust::make_permutation_iterator(items, first);
  return thrust::transform_if(policy, picked, picked + (last - first), stencil, out, identity<>(),
                              test);
}
template <detail::Side Where, class In, class Map, class Out>
void scatter(detail::Policy<Where> policy, In first, In last, Map map, Out out) {
  thrust::copy(policy, first, last, thrust::make_permutation_iterator(out, map));
}
template <detail::Side Where, class In, class Map, class Stencil, class Out,
          class Test = identity<>>
void scatter_if(detail::Policy<Where> policy, In first, In last, Map map, Stencil stencil, Out out,
                Test test = {}) {
  thrust::transform_if(policy, first, last, stencil, thrust::make_permutation_iterator(out, map),
                       identity<>(), test);
}

template <detail::Side Where, class It, class Other>
Other swap_ranges(detail::Policy<Where> policy, It first, It last, Other other) {
  detail::for_each_index(policy, last - first, [=](detail::Index i) {
    const iterator_value_t<It> kept = detail::at(first, i);
    detail::at(first, i) = detail::at(other, i);
    detail::at(other, i) = kept;
  });
  return other + (last - first);
}
template <detail::Side Where, class It>
void reverse(detail::Policy<Where> policy, It first, It last) {
  thrust::swap_ranges(policy, first, first + (last - first) / 2,
                      thrust::make_reverse_iterator(last));
}
template <detail::Side Where, class In, class Out>
Out reverse_copy(detail::Policy<Where> policy, In first, In last, Out out) {
  return thrust::copy_n(policy, thrust::make_reverse_iterator(last), last - first, out);
}

SPEEDLAB_WITHOUT_POLICY(gather)
SPEEDLAB_WITHOUT_POLICY(gather_if)
SPEEDLAB_WITHOUT_POLICY(scatter)
SPEEDLAB_WITHOUT_POLICY(scatter_if)
SPEEDLAB_WITHOUT_POLICY(swap_ranges)
SPEEDLAB_WITHOUT_POLICY(reverse)
SPEEDLAB_WITHOUT_POLICY(reverse_copy)

}  // namespace thrust
#pragma clang force_cuda_host_device end
