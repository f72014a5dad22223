#pragma once

#include <clocale>

namespace gpulab {

/// Makes UTF-8 this thread's character set for a while. libarchive turns names into that of the
/// locale, and in the "C" locale it gives up on accents.
class Utf8Locale {
 public:
  Utf8Locale() {
    static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    before_ = uselocale(utf8);
  }
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() { uselocale(before_); }

 private:
  locale_t before_;
};

}  // namespace gpulab
