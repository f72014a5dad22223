#include "grader/authoring/reserved_words.hpp"

#include <fmt/core.h>

#include <initializer_list>

#include "base/text/text.hpp"

namespace gpulab {
namespace {

constexpr std::string_view cpp_words =
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t "
    "char32_t class co_await co_return co_yield compl concept const const_cast consteval "
    "constexpr constinit continue decltype default delete do double dynamic_cast else enum "
    "explicit export extern false float for friend goto if inline int long mutable namespace new "
    "noexcept not not_eq nullptr operator or or_eq private protected public register "
    "reinterpret_cast requires return short signed sizeof static static_assert static_cast struct "
    "switch template this thread_local throw true try typedef typeid typename union unsigned "
    "using virtual void volatile wchar_t while xor xor_eq errno fmt math_errhandling std";

constexpr std::string_view opencl_keywords =
    "complex constant event_t generic global image1d_array_t image1d_buffer_t image1d_t "
    "image2d_array_t image2d_depth_t image2d_array_depth_t image2d_t image3d_t imaginary intptr_t "
    "kernel kernel_exec local main pipe private ptrdiff_t read_only read_write restrict sampler_t "
    "size_t typeof uintptr_t uniform vec_step write_only cl_mem_fence_flags";

constexpr std::string_view opencl_scalars =
    "bool char uchar short ushort int uint long ulong half float double quad";

constexpr std::string_view opencl_functions =
    "abs abs_diff acos acosh acospi add_sat all any asin asinh asinpi async_work_group_copy "
    "async_work_group_strided_copy atan atan2 atan2pi atanh atanpi barrier bitselect cbrt ceil "
    "clamp clz copysign cos cosh cospi cross degrees distance dot erf erfc exp exp10 exp2 expm1 "
    "fabs fast_distance fast_length fast_normalize fdim floor fma fmax fmin fmod fract frexp "
    "get_global_id get_global_offset get_global_size get_group_id get_image_array_size "
    "get_image_channel_data_type get_image_channel_order get_image_depth get_image_dim "
    "get_image_height get_image_width get_local_id get_local_size get_num_groups get_work_dim "
    "hadd hypot ilogb isequal isfinite isgreater isgreaterequal isinf isless islessequal "
    "islessgreater isnan isnormal isnotequal isordered isunordered ldexp length lgamma lgamma_r "
    "log log10 log1p log2 logb mad mad24 mad_hi mad_sat max maxmag mem_fence min minmag mix modf "
    "mul24 mul_hi nan nextafter normalize popcount pow pown powr prefetch printf radians "
    "read_imagef read_imageh read_imagei read_imageui read_mem_fence remainder remquo rhadd rint "
    "rootn rotate round rsqrt select shuffle shuffle2 sign signbit sin sincos sinh sinpi "
    "smoothstep sqrt step sub_sat tan tanh tanpi tgamma trunc upsample wait_group_events "
    "write_imagef write_imageh write_imagei write_imageui write_mem_fence";

constexpr std::string_view atomic_operations = "add and cmpxchg dec inc max min or sub xchg xor";

constexpr std::string_view rough_functions =
    "cos divide exp exp10 exp2 log log10 log2 powr recip rsqrt sin sqrt tan";

constexpr std::string_view vector_transfers =
    "vload vload_half vloada_half vstore vstore_half vstorea_half";

bool is_among(std::string_view list, std::string_view word) {
  return contains(fmt::format(" {} ", list), fmt::format(" {} ", word));
}

bool is_prefixed(std::string_view word, std::initializer_list<std::string_view> prefixes,
                 std::string_view list) {
  for (const std::string_view prefix : prefixes) {
    if (word.starts_with(prefix) && is_among(list, word.substr(prefix.size()))) {
      return true;
    }
  }
  return false;
}

/// convert_uchar4_sat_rte becomes convert_uchar.
std::string_view without_modifiers(std::string_view word) {
  for (const std::string_view suffix :
       {"_rte", "_rtz", "_rtp", "_rtn", "_sat", "16", "8", "4", "3", "2"}) {
    word.remove_suffix(word.ends_with(suffix) ? suffix.size() : 0);
  }
  return word;
}

}  // namespace

bool is_reserved_in_cpp(std::string_view word) { return is_among(cpp_words, word); }

bool is_reserved_in_opencl(std::string_view word) {
  return is_among(opencl_keywords, word) || is_among(opencl_functions, word) ||
         is_prefixed(word, {"atomic_", "atom_"}, atomic_operations) ||
         is_prefixed(word, {"native_", "half_"}, rough_functions) ||
         is_prefixed(word, {"as_"}, "size_t ptrdiff_t intptr_t uintptr_t") ||
         is_prefixed(without_modifiers(word), {"", "as_", "convert_"}, opencl_scalars) ||
         is_among(vector_transfers, without_modifiers(word));
}

}  // namespace gpulab
