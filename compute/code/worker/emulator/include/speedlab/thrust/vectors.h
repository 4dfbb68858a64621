// Thrust's vectors.
#pragma once

// Programs count on the real header to bring these.
#include <cstdio>
#include <iostream>
#include <memory>

#include "algorithms.h"
#include "device_vectors.h"

namespace thrust {

template <class T, class Allocator = std::allocator<T>>
class host_vector : public std::vector<T, Allocator> {
  using Items = std::vector<T, Allocator>;

 public:
  using Items::Items;
  using Items::operator=;

  host_vector() = default;
  template <class It, std::enable_if_t<detail::side_of<It> == detail::Side::device, int> = 0>
  host_vector(It first, It last) : Items(last - first) {
    thrust::copy(first, last, this->begin());
  }
  template <class U, class Other>
  host_vector(const std::vector<U, Other>& other) : Items(other.begin(), other.end()) {}
  template <class U, template <class> class Pointer>
  host_vector(const detail::DeviceItems<U, Pointer>& other)
      : host_vector(other.begin(), other.end()) {}

  template <class U, template <class> class Pointer>
  host_vector& operator=(const detail::DeviceItems<U, Pointer>& other) {
    this->resize(other.size());
    thrust::copy(other.begin(), other.end(), this->begin());
    return *this;
  }
};

template <class T>
struct device_allocator {};
template <class T>
struct device_malloc_allocator {};
template <class T>
struct universal_allocator {};

template <class T, class Allocator = device_allocator<T>>
class device_vector : public detail::DeviceItems<T, device_ptr> {
 public:
  using device_vector::DeviceItems::DeviceItems;
  device_vector() = default;
  device_vector(std::initializer_list<T> items) : device_vector::DeviceItems(items) {}
  using device_vector::DeviceItems::operator=;
  device_vector& operator=(std::initializer_list<T> items) {
    this->assign(items.begin(), items.end());
    return *this;
  }
};

template <class T, class Allocator = universal_allocator<T>>
class universal_vector : public detail::DeviceItems<T, universal_ptr> {
 public:
  using universal_vector::DeviceItems::DeviceItems;
  universal_vector() = default;
  universal_vector(std::initializer_list<T> items) : universal_vector::DeviceItems(items) {}
  using universal_vector::DeviceItems::operator=;
  universal_vector& operator=(std::initializer_list<T> items) {
    this->assign(items.begin(), items.end());
    return *this;
  }
};

namespace detail {

template <class A, class B>
bool have_equal_items(const A& a, const B& b) {
  const host_vector<typename A::value_type>& left = a;
  const host_vector<typename B::value_type>& right = b;
  return std::equal(left.begin(), left.end(), right.begin(), right.end());
}

template <class T, template <class> class Pointer, class Other>
bool operator==(const DeviceItems<T, Pointer>& a, const Other& b) {
  return detail::have_equal_items(a, b);
}
template <class T, class Allocator, class U, template <class> class Pointer>
bool operator==(const std::vector<T, Allocator>& a, const DeviceItems<U, Pointer>& b) {
  return b == a;
}
template <class T, template <class> class Pointer, class Other>
bool operator!=(const DeviceItems<T, Pointer>& a, const Other& b) {
  return !(a == b);
}
template <class T, class Allocator, class U, template <class> class Pointer>
bool operator!=(const std::vector<T, Allocator>& a, const DeviceItems<U, Pointer>& b) {
  return !(b == a);
}

}  // namespace detail
}  // namespace thrust
