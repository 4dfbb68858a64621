// Arrays and spans for libcu++. A kernel cannot fill or compare C++17's array, and C++17 has no
// span.
#pragma once

#include <array>

#include "basics.h"

#pragma clang force_cuda_host_device begin
namespace cuda::std {

template <class T, size_t Size>
struct array : ::std::array<T, Size> {
  constexpr void fill(const T& value) {
    for (T& item : *this) item = value;
  }
  friend constexpr bool operator==(const array& a, const array& b) {
    for (size_t i = 0; i < Size; ++i)
      if (!(a[i] == b[i])) return false;
    return true;
  }
  friend constexpr bool operator!=(const array& a, const array& b) { return !(a == b); }
};

template <class T, class... Others>
array(T, Others...) -> array<T, 1 + sizeof...(Others)>;

inline constexpr size_t dynamic_extent = SIZE_MAX;

template <class T, size_t Extent = dynamic_extent>
class span {
 public:
  using element_type = T;
  using value_type = remove_cv_t<T>;
  using size_type = size_t;
  using iterator = T*;
  static constexpr size_t extent = Extent;

  span() = default;
  constexpr span(T* first, size_t count) : data_(first), size_(count) {}
  template <class End, enable_if_t<is_pointer_v<End>, int> = 0>
  constexpr span(T* first, End last) : span(first, last - first) {}
  template <size_t Size>
  constexpr span(T (&items)[Size]) : span(items, Size) {}
  template <class Items,
            enable_if_t<is_convertible_v<decltype(declval<Items&>().data()), T*>, int> = 0>
  constexpr span(Items&& items) : span(items.data(), items.size()) {}

  constexpr T* data() const { return data_; }
  constexpr size_t size() const { return size_; }
  constexpr size_t size_bytes() const { return size_ * sizeof(T); }
  constexpr bool empty() const { return size_ == 0; }
  constexpr T* begin() const { return data_; }
  constexpr T* end() const { return data_ + size_; }
  constexpr T& operator[](size_t index) const { return data_[index]; }
  constexpr T& front() const { return data_[0]; }
  constexpr T& back() const { return data_[size_ - 1]; }
  constexpr span<T> first(size_t count) const { return {data_, count}; }
  constexpr span<T> last(size_t count) const { return {end() - count, count}; }
  constexpr span<T> subspan(size_t start, size_t count = dynamic_extent) const {
    return {data_ + start, count == dynamic_extent ? size_ - start : count};
  }

 private:
  T* data_ = nullptr;
  size_t size_ = 0;
};

template <class Items>
span(Items&& items) -> span<remove_pointer_t<decltype(items.data())>>;

}  // namespace cuda::std
#pragma clang force_cuda_host_device end

template <class T, std::size_t Size>
struct std::tuple_size<cuda::std::array<T, Size>> : std::tuple_size<std::array<T, Size>> {};
template <std::size_t Place, class T, std::size_t Size>
struct std::tuple_element<Place, cuda::std::array<T, Size>> {
  using type = T;
};
