// Calls a `solve` by whichever declaration it has. This comes before the user's file, whose macros
// may have any name, and includes nothing, so that the file is compiled as it would be alone.
#pragma once

namespace speedlab_call {

/// The same as worker::Value.
struct Value {
  void* address;
  long long integer;
  double real;
};

template <class T>
constexpr bool is_floating = static_cast<T>(0.5) != 0;

template <bool Condition>
struct OnlyIf {};

template <>
struct OnlyIf<true> {
  using Type = void;
};

/// Stands for a T*, and also serves where the file says unsigned for int, or long for long long.
template <class T>
struct Alike {
  T* address;

  template <class Other, class = typename OnlyIf<sizeof(Other) == sizeof(T) &&
                                                 is_floating<Other> == is_floating<T>>::Type>
  operator Other*() const {
    return reinterpret_cast<Other*>(address);
  }
};

/// Stands for a pointer to any struct of this size, so a file may declare the lab's for itself.
template <unsigned Bytes>
struct Structs {
  void* address;

  template <class Other, class = typename OnlyIf<sizeof(Other) == Bytes&& __is_class(Other)>::Type>
  operator Other*() const {
    return static_cast<Other*>(address);
  }
};

template <class T>
Alike<T> alike(T* address) {
  return {address};
}

template <class T>
T alike(T number) {
  return number;
}

/// A higher rank is tried first.
template <int Level>
struct Rank : Rank<Level - 1> {};

template <>
struct Rank<0> {};

template <class Function, class Block, class... Each>
auto fit(Rank<3>, Function call, Block block, Each... each) -> decltype(call(each..., block)) {
  call(each..., block);
}

template <class Function, class Block, class... Each>
auto fit(Rank<2>, Function call, Block block, Each... each)
    -> decltype(call(alike(each)..., block)) {
  call(alike(each)..., block);
}

template <class Function, class Block, class... Each>
auto fit(Rank<1>, Function call, Block, Each... each) -> decltype(call(each...)) {
  call(each...);
}

template <class Function, class Block, class... Each>
auto fit(Rank<0>, Function call, Block, Each... each) -> decltype(call(alike(each)...)) {
  call(alike(each)...);
}

/// Takes the block's place in serial code, where no parameter accepts it.
struct NoBlock {};

/// A first argument whose type no other has, so that std::fill, which wants two alike, never fits.
template <class T>
struct First {
  T number;

  operator T() const { return number; }
};

template <class T>
struct First<T*> : Alike<T> {};

template <class T>
struct First<Alike<T>> : Alike<T> {};
template <unsigned Bytes>
struct First<Structs<Bytes>> : Structs<Bytes> {};

}  // namespace speedlab_call
