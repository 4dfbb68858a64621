#pragma once

#include <clocale>

namespace speedlab {

/// libarchive converts names to and from the locale's encoding, and loses those that it cannot, as
/// it would under LANG=C. While this lives, the calling thread alone has UTF-8 for its encoding.
class Utf8Names {
 public:
  Utf8Names() : utf8_(newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)) {
    if (utf8_ == nullptr) utf8_ = newlocale(LC_CTYPE_MASK, "en_US.UTF-8", nullptr);
    if (utf8_ != nullptr) former_ = uselocale(utf8_);
  }
  Utf8Names(const Utf8Names&) = delete;
  Utf8Names& operator=(const Utf8Names&) = delete;
  ~Utf8Names() {
    if (utf8_ == nullptr) return;
    uselocale(former_);
    freelocale(utf8_);
  }

 private:
  locale_t utf8_;
  locale_t former_ = nullptr;
};

}  // namespace speedlab
