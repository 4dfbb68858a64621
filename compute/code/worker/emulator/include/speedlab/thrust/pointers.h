// Pointers to the device's memory, and the references through which the host reads and writes it.
#pragma once

#include <iosfwd>

#include "execution.h"
#include "iterator_base.h"

#pragma clang force_cuda_host_device begin
namespace thrust {

template <class T>
class device_reference;

namespace detail {

template <class Self, class T, class Reference>
class PointerBase : public IteratorBase<Self, T*, T, Reference, Side::device> {
 public:
  using element_type = T;

  PointerBase() = default;
  PointerBase(std::nullptr_t) {}
  template <class U>
  explicit PointerBase(U* address) : PointerBase::IteratorBase(static_cast<T*>(address)) {}
  template <class Other, class U, class OtherReference,
            std::enable_if_t<std::is_convertible_v<U*, T*>, int> = 0>
  PointerBase(const PointerBase<Other, U, OtherReference>& other) : PointerBase(other.get()) {}

  T* get() const { return this->position_; }
  T* operator->() const { return get(); }
  std::add_lvalue_reference_t<T> raw() const { return *get(); }
  explicit operator bool() const { return get() != nullptr; }

  template <class Char, class Traits>
  friend auto& operator<<(std::basic_ostream<Char, Traits>& stream, const Self& pointer) {
    return stream << static_cast<const void*>(pointer.get());
  }
};

}  // namespace detail

template <class T>
class device_ptr : public detail::PointerBase<device_ptr<T>, T, device_reference<T>> {
 public:
  using device_ptr::PointerBase::PointerBase;
  device_reference<T> operator*() const { return device_reference<T>(*this); }
};
template <class T>
device_ptr(T*) -> device_ptr<T>;

/// It points to managed memory, which the host may touch directly.
template <class T>
class universal_ptr : public detail::PointerBase<universal_ptr<T>, T, T&> {
 public:
  using universal_ptr::PointerBase::PointerBase;
  T& operator*() const { return this->raw(); }
};

template <class T>
class device_reference {
 public:
  using value_type = std::remove_const_t<T>;

  explicit device_reference(device_ptr<T> place) : item_(place.get()) {}
  device_reference(const device_reference&) = default;
  template <class U, std::enable_if_t<std::is_convertible_v<U*, T*>, int> = 0>
  device_reference(const device_reference<U>& other) : item_((&other).get()) {}

  device_ptr<T> operator&() const { return device_ptr<T>(item_); }

  operator value_type() const {
#ifdef __CUDA_ARCH__
    return *item_;
#else
    return detail::fetch_from_device<value_type>(item_);
#endif
  }
  const device_reference& operator=(const value_type& value) const {
#ifdef __CUDA_ARCH__
    *item_ = value;
#else
    detail::copy_bytes(item_, __builtin_addressof(value), sizeof(T), cudaMemcpyHostToDevice);
#endif
    return *this;
  }
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it reads the value before it writes.
  const device_reference& operator=(const device_reference& other) const {
    return *this = other.value();
  }
  template <class U>
  const device_reference& operator=(const device_reference<U>& other) const {
    return *this = static_cast<std::remove_const_t<U>>(other);
  }

#define SPEEDLAB_UPDATE(sign)                                               \
  const device_reference& operator sign(const value_type & operand) const { \
    value_type changed = value();                                           \
    changed sign operand;                                                   \
    return *this = changed;                                                 \
  }
  SPEEDLAB_UPDATE(+=)
  SPEEDLAB_UPDATE(-=)
  SPEEDLAB_UPDATE(*=)
  SPEEDLAB_UPDATE(/=)
  SPEEDLAB_UPDATE(%=)
  SPEEDLAB_UPDATE(&=)
  SPEEDLAB_UPDATE(|=)
  SPEEDLAB_UPDATE(^=)
  SPEEDLAB_UPDATE(<<=)
  SPEEDLAB_UPDATE(>>=)
#undef SPEEDLAB_UPDATE
  const device_reference& operator++() const { return *this += 1; }
  const device_reference& operator--() const { return *this -= 1; }
  value_type operator++(int) const { return replace(value() + 1); }
  value_type operator--(int) const { return replace(value() - 1); }
  void swap(device_reference other) const { other = replace(other); }

  template <class Char, class Traits>
  friend auto& operator<<(std::basic_ostream<Char, Traits>& stream, const device_reference& item) {
    return stream << item.value();
  }

 private:
  value_type value() const { return *this; }
  value_type replace(const value_type& next) const {
    const value_type old = value();
    *this = next;
    return old;
  }

  T* item_;
};

template <class T>
void swap(device_reference<T> a, device_reference<T> b) {
  a.swap(b);
}

template <class T>
T* raw_pointer_cast(T* pointer) {
  return pointer;
}
template <class Self, class T, class Reference>
T* raw_pointer_cast(const detail::PointerBase<Self, T, Reference>& pointer) {
  return pointer.get();
}
template <class T>
T& raw_reference_cast(T& item) {
  return item;
}
template <class T>
T& raw_reference_cast(device_reference<T> item) {
  return (&item).raw();
}
template <class T>
device_ptr<T> device_pointer_cast(T* pointer) {
  return device_ptr<T>(pointer);
}
template <class T>
device_ptr<T> device_pointer_cast(device_ptr<T> pointer) {
  return pointer;
}

}  // namespace thrust
#pragma clang force_cuda_host_device end

namespace thrust {

template <class T = void>
device_ptr<T> device_malloc(std::size_t count) {
  using Item = std::conditional_t<std::is_void_v<T>, char, T>;
  return device_ptr<T>(detail::allocate_on_device<Item>(count));
}
inline void device_free(device_ptr<void> pointer) {
  detail::throw_if_failed(cudaFree(pointer.get()));
}

}  // namespace thrust
