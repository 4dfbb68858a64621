// What device_vector and universal_vector share. Items are moved as bytes, and are not destroyed.
#pragma once

#include "copies.h"

namespace thrust::detail {

template <class T, template <class> class Pointer>
class DeviceItems {
 public:
  using value_type = T;
  using size_type = std::size_t;
  using difference_type = Index;
  using pointer = Pointer<T>;
  using const_pointer = Pointer<const T>;
  using iterator = pointer;
  using const_iterator = const_pointer;
  using reverse_iterator = thrust::reverse_iterator<iterator>;
  using const_reverse_iterator = thrust::reverse_iterator<const_iterator>;
  using reference = typename iterator::reference;
  using const_reference = typename const_iterator::reference;

  DeviceItems() = default;
  explicit DeviceItems(size_type count) { resize(count); }
  DeviceItems(size_type count, const T& value) { resize(count, value); }
  template <class It, IfIterator<It> = 0>
  DeviceItems(It first, It last) {
    assign(first, last);
  }
  DeviceItems(std::initializer_list<T> items) { assign(items.begin(), items.end()); }
  template <class U, class Allocator>
  DeviceItems(const std::vector<U, Allocator>& other) {
    assign(other.begin(), other.end());
  }
  template <class U, template <class> class Other>
  DeviceItems(const DeviceItems<U, Other>& other) {
    assign(other.begin(), other.end());
  }
  DeviceItems(const DeviceItems& other) { assign(other.begin(), other.end()); }
  DeviceItems(DeviceItems&& other) noexcept { swap(other); }
  ~DeviceItems() { release(); }

  /// It keeps its memory if that is large enough, since programs hold raw pointers to it.
  DeviceItems& operator=(const DeviceItems& other) {
    if (this != &other) assign(other.begin(), other.end());
    return *this;
  }
  template <class U, class Allocator>
  DeviceItems& operator=(const std::vector<U, Allocator>& other) {
    assign(other.begin(), other.end());
    return *this;
  }
  DeviceItems& operator=(DeviceItems&& other) noexcept {
    swap(other);
    return *this;
  }

  size_type size() const { return size_; }
  size_type capacity() const { return capacity_; }
  size_type max_size() const { return PTRDIFF_MAX / sizeof(T); }
  bool empty() const { return size_ == 0; }

  pointer data() { return pointer(items_); }
  const_pointer data() const { return const_pointer(items_); }
  iterator begin() { return data(); }
  iterator end() { return data() + size_; }
  const_iterator begin() const { return data(); }
  const_iterator end() const { return data() + size_; }
  const_iterator cbegin() const { return begin(); }
  const_iterator cend() const { return end(); }
  reverse_iterator rbegin() { return reverse_iterator(end()); }
  reverse_iterator rend() { return reverse_iterator(begin()); }
  const_reverse_iterator rbegin() const { return const_reverse_iterator(end()); }
  const_reverse_iterator rend() const { return const_reverse_iterator(begin()); }
  const_reverse_iterator crbegin() const { return rbegin(); }
  const_reverse_iterator crend() const { return rend(); }

  reference operator[](size_type index) { return begin()[index]; }
  const_reference operator[](size_type index) const { return begin()[index]; }
  reference front() { return *begin(); }
  const_reference front() const { return *begin(); }
  reference back() { return end()[-1]; }
  const_reference back() const { return end()[-1]; }

  void reserve(size_type count) {
    if (count > capacity_) move_to_room_for(count);
  }
  void shrink_to_fit() { move_to_room_for(size_); }
  void clear() { size_ = 0; }
  void pop_back() { --size_; }
  void push_back(const T& value) { insert(end(), value); }
  void swap(DeviceItems& other) noexcept {
    std::swap(items_, other.items_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  void resize(size_type count) {
    if (count <= size_) {
      size_ = count;
    } else if constexpr (std::is_trivially_default_constructible_v<T>) {
      const size_type added = count - size_;
      throw_if_failed(cudaMemset(open_gap(end(), added).get(), 0, added * sizeof(T)));
      throw_if_failed(cudaStreamSynchronize(nullptr));
    } else {
      resize(count, T());
    }
  }
  void resize(size_type count, const T& value) {
    if (count > size_) insert(end(), count - size_, value);
    size_ = count;
  }

  void assign(size_type count, const T& value) {
    clear();
    resize(count, value);
  }
  template <class It, IfIterator<It> = 0>
  void assign(It first, It last) {
    clear();
    insert(end(), first, last);
  }

  iterator insert(const_iterator place, const T& value) {
    return insert(place, &value, &value + 1);
  }
  /// It doubles the part that is filled until all is, which takes few copies and no kernel.
  iterator insert(const_iterator place, size_type count, const T& value) {
    const T kept = value;
    const iterator gap = open_gap(place, count);
    if (count != 0) thrust::copy(&kept, &kept + 1, gap);
    for (size_type done = 1; done < count; done *= 2)
      copy_items(gap.get() + done, gap.get(), std::min(done, count - done));
    return gap;
  }
  template <class It, IfIterator<It> = 0>
  iterator insert(const_iterator place, It first, It last) {
    const iterator gap = open_gap(place, std::distance(first, last));
    if constexpr (side_of<It> == Side::device && is_array_of<It, T>) {
      copy_items(gap.get(), first.get(), last - first);
    } else {
      thrust::copy(first, last, gap);
    }
    return gap;
  }

  iterator erase(const_iterator place) { return erase(place, place + 1); }
  iterator erase(const_iterator first, const_iterator last) {
    const Index start = first - cbegin();
    move_tail(last - cbegin(), start);
    return begin() + start;
  }

 private:
  static void copy_items(T* to, const T* from, size_type count) {
    if (count == 0) return;
    detail::copy_bytes(to, from, count * sizeof(T), cudaMemcpyDeviceToDevice);
    throw_if_failed(cudaStreamSynchronize(nullptr));
  }

  void release() {
    if (items_ != nullptr) cudaFree(items_);
  }
  void move_to_room_for(size_type count) {
    T* room = nullptr;
    if constexpr (std::is_same_v<pointer, device_ptr<T>>) {
      room = allocate_on_device<T>(count);
    } else if (count != 0) {
      throw_if_failed(cudaMallocManaged(&room, count * sizeof(T)));
    }
    copy_items(room, items_, size_);
    release();
    items_ = room;
    capacity_ = count;
  }

  /// Moves the items from index `from` on, so that they start at index `to`.
  void move_tail(size_type from, size_type to) {
    const size_type count = size_ - from;
    const Scratch<T, Side::device> tail(count);
    copy_items(tail.items(), items_ + from, count);
    copy_items(items_ + to, tail.items(), count);
    size_ = to + count;
  }
  iterator open_gap(const_iterator place, size_type count) {
    const size_type start = place - cbegin();
    if (size_ + count > capacity_) move_to_room_for(std::max(size_ + count, 2 * size_));
    move_tail(start, start + count);
    return begin() + start;
  }

  T* items_ = nullptr;
  size_type size_ = 0;
  size_type capacity_ = 0;
};

}  // namespace thrust::detail
