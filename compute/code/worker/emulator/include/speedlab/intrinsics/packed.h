// Intrinsics that treat a word as two halfwords or four bytes. In their names, 2 or 4 counts the
// parts, and s or u tells whether those are signed.
#pragma once

#include "../keywords.h"
#include "../vectors.h"

namespace speedlab_cuda {

template <class Part>
constexpr int part_of(unsigned word, int index) {
  return static_cast<Part>(word >> 8 * sizeof(Part) * index);
}

/// The nearest number that a Part can hold.
template <class Part>
constexpr int saturated(int number) {
  constexpr int values = 1 << 8 * sizeof(Part);
  constexpr int least = static_cast<Part>(-1) < 0 ? -values / 2 : 0;
  if (number < least) return least;
  return number < least + values ? number : least + values - 1;
}

template <class Part, class Operation>
constexpr unsigned part_by_part(unsigned one, unsigned other, Operation operation) {
  constexpr int bits = 8 * sizeof(Part);
  unsigned result = 0;
  for (int index = 0; index < 32 / bits; ++index) {
    const unsigned part = operation(part_of<Part>(one, index), part_of<Part>(other, index));
    result |= (part & ((1U << bits) - 1)) << bits * index;
  }
  return result;
}

template <class Part, class Byte>
constexpr unsigned dot_product(unsigned parts, unsigned bytes, unsigned sum) {
  for (int index = 0; index * sizeof(Part) < sizeof parts; ++index)
    sum += part_of<Part>(parts, index) * part_of<Byte>(bytes, index);
  return sum;
}

template <class Vector>
constexpr unsigned as_word(Vector parts) {
  return __builtin_bit_cast(unsigned, parts);
}

}  // namespace speedlab_cuda

#define SPEEDLAB_PACKED(name, Type, result)                                                    \
  SPEEDLAB_ON_BOTH_SIDES unsigned name(unsigned one, unsigned other) {                         \
    using Part = Type;                                                                         \
    return speedlab_cuda::part_by_part<Part>(one, other, [](int a, int b) { return result; }); \
  }
#define SPEEDLAB_SIGNED(name, result) \
  SPEEDLAB_PACKED(name##2, short, result) SPEEDLAB_PACKED(name##4, signed char, result)
#define SPEEDLAB_UNSIGNED(name, result) \
  SPEEDLAB_PACKED(name##2, unsigned short, result) SPEEDLAB_PACKED(name##4, unsigned char, result)
#define SPEEDLAB_EITHER_SIGN(name, result) \
  SPEEDLAB_SIGNED(name##s, result) SPEEDLAB_UNSIGNED(name##u, result)

// A true comparison gives 1 from __vset, and all ones from __vcmp.
#define SPEEDLAB_COMPARISON(DEFINE, name, relation) \
  DEFINE(__vset##name, a relation b ? 1 : 0) DEFINE(__vcmp##name, a relation b ? -1 : 0)
SPEEDLAB_COMPARISON(SPEEDLAB_UNSIGNED, eq, ==)
SPEEDLAB_COMPARISON(SPEEDLAB_UNSIGNED, ne, !=)
SPEEDLAB_COMPARISON(SPEEDLAB_EITHER_SIGN, lt, <)
SPEEDLAB_COMPARISON(SPEEDLAB_EITHER_SIGN, le, <=)
SPEEDLAB_COMPARISON(SPEEDLAB_EITHER_SIGN, gt, >)
SPEEDLAB_COMPARISON(SPEEDLAB_EITHER_SIGN, ge, >=)
SPEEDLAB_UNSIGNED(__vadd, a + b)
SPEEDLAB_UNSIGNED(__vsub, a - b)
SPEEDLAB_UNSIGNED(__vhaddu, (a + b) / 2)
SPEEDLAB_UNSIGNED(__vaddus, speedlab_cuda::saturated<Part>(a + b))
SPEEDLAB_UNSIGNED(__vsubus, speedlab_cuda::saturated<Part>(a - b))
SPEEDLAB_SIGNED(__vaddss, speedlab_cuda::saturated<Part>(a + b))
SPEEDLAB_SIGNED(__vsubss, speedlab_cuda::saturated<Part>(a - b))
SPEEDLAB_EITHER_SIGN(__vavg, (a + b + (a + b < 0 ? -1 : 1)) / 2)
SPEEDLAB_EITHER_SIGN(__vabsdiff, a > b ? a - b : b - a)
SPEEDLAB_EITHER_SIGN(__vmin, a < b ? a : b)
SPEEDLAB_EITHER_SIGN(__vmax, a > b ? a : b)
#undef SPEEDLAB_COMPARISON
#undef SPEEDLAB_EITHER_SIGN
#undef SPEEDLAB_UNSIGNED
#undef SPEEDLAB_SIGNED
#undef SPEEDLAB_PACKED

// A dot product with ones adds up the parts.
#define SPEEDLAB_DERIVED(parts, Part)                                                            \
  SPEEDLAB_ON_BOTH_SIDES unsigned __vneg##parts(unsigned a) { return __vsub##parts(0, a); }      \
  SPEEDLAB_ON_BOTH_SIDES unsigned __vnegss##parts(unsigned a) { return __vsubss##parts(0, a); }  \
  SPEEDLAB_ON_BOTH_SIDES unsigned __vabs##parts(unsigned a) { return __vabsdiffs##parts(a, 0); } \
  SPEEDLAB_ON_BOTH_SIDES unsigned __vabsss##parts(unsigned a) {                                  \
    return __vmaxs##parts(a, __vnegss##parts(a));                                                \
  }                                                                                              \
  SPEEDLAB_ON_BOTH_SIDES unsigned __vsads##parts(unsigned a, unsigned b) {                       \
    return speedlab_cuda::dot_product<Part, char>(__vabsdiffs##parts(a, b), 0x01010101, 0);      \
  }                                                                                              \
  SPEEDLAB_ON_BOTH_SIDES unsigned __vsadu##parts(unsigned a, unsigned b) {                       \
    return speedlab_cuda::dot_product<Part, char>(__vabsdiffu##parts(a, b), 0x01010101, 0);      \
  }
SPEEDLAB_DERIVED(2, unsigned short)
SPEEDLAB_DERIVED(4, unsigned char)
#undef SPEEDLAB_DERIVED

#define SPEEDLAB_DOT_PRODUCT(name, Word, Parts, Bytes, skipped_bits)           \
  SPEEDLAB_ON_BOTH_SIDES Word name(Word a, Word b, Word sum) {                 \
    return speedlab_cuda::dot_product<decltype(Parts::x), decltype(Bytes::x)>( \
        a, b >> skipped_bits, sum);                                            \
  }                                                                            \
  SPEEDLAB_ON_BOTH_SIDES Word name(Parts a, Bytes b, Word sum) {               \
    return name(static_cast<Word>(speedlab_cuda::as_word(a)),                  \
                static_cast<Word>(speedlab_cuda::as_word(b)), sum);            \
  }
SPEEDLAB_DOT_PRODUCT(__dp4a, int, char4, char4, 0)
SPEEDLAB_DOT_PRODUCT(__dp4a, unsigned, uchar4, uchar4, 0)
SPEEDLAB_DOT_PRODUCT(__dp2a_lo, int, short2, char4, 0)
SPEEDLAB_DOT_PRODUCT(__dp2a_lo, unsigned, ushort2, uchar4, 0)
SPEEDLAB_DOT_PRODUCT(__dp2a_hi, int, short2, char4, 16)
SPEEDLAB_DOT_PRODUCT(__dp2a_hi, unsigned, ushort2, uchar4, 16)
#undef SPEEDLAB_DOT_PRODUCT
