// Holds the compiler to IEEE 754 arithmetic in source order, and refuses the flags that nothing can undo.
// Include guards, not `#pragma once`: one program may see several copies of these headers.
#ifndef USGRAPH_DETAIL_EXACT_HPP
#define USGRAPH_DETAIL_EXACT_HPP

#include <cfloat>

#if defined(__FAST_MATH__)
#error "usgraph cannot decide exactly under -ffast-math or -Ofast. Add -fno-fast-math for this file; in Unreal, set FPSemantics = FPSemanticsMode.Precise."
#elif defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
#error "usgraph cannot decide exactly under -ffinite-math-only. Add -fno-finite-math-only for this file."
#elif defined(__ASSOCIATIVE_MATH__)
#error "usgraph cannot decide exactly under -fassociative-math or -funsafe-math-optimizations. Add -fno-unsafe-math-optimizations for this file."
#elif defined(__RECIPROCAL_MATH__)
#error "usgraph cannot decide exactly under -freciprocal-math. Add -fno-reciprocal-math for this file."
#elif defined(__NO_SIGNED_ZEROS__)
#error "usgraph cannot decide exactly under -fno-signed-zeros. Add -fsigned-zeros for this file."
#elif defined(FLT_EVAL_METHOD) && (FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2 || FLT_EVAL_METHOD == -1) && \
    (defined(__i386__) || defined(__x86_64__) || (defined(_M_IX86_FP) && _M_IX86_FP < 2))
#error "usgraph cannot decide exactly with x87 arithmetic (-mfpmath=387, /arch:IA32). Use -msse2 -mfpmath=sse."
#endif

static_assert(sizeof(1.0) == 8, "usgraph cannot decide exactly under -fsingle-precision-constant.");

// All arithmetic stands between USGRAPH_EXACT_BEGIN and USGRAPH_EXACT_END.
#if defined(__clang__) && (defined(__x86_64__) || defined(__i386__) || (defined(__aarch64__) && __clang_major__ >= 17))
// Clang has no macro for most of its unsafe flags, but can turn them off. `precise` alone turns fusing on.
#define USGRAPH_EXACT_BEGIN _Pragma("float_control(precise, on, push)") _Pragma("clang fp contract(off)")
#define USGRAPH_EXACT_END _Pragma("float_control(pop)")
#elif defined(_MSC_VER) && !defined(__clang__)
#define USGRAPH_EXACT_BEGIN __pragma(float_control(precise, on, push)) __pragma(fp_contract(off))
#define USGRAPH_EXACT_END __pragma(float_control(pop))
#else
#define USGRAPH_EXACT_BEGIN
#define USGRAPH_EXACT_END
#endif

#if defined(__GNUC__) || defined(__clang__)
#define USGRAPH_INLINE inline __attribute__((always_inline))
#define USGRAPH_NOINLINE __attribute__((noinline))
#define USGRAPH_BOUNDARY
#define USGRAPH_INLINE_BOUNDARY USGRAPH_INLINE
#define USGRAPH_EXPECT(condition, usual) __builtin_expect(static_cast<bool>(condition), usual)
// For a lambda.
#define USGRAPH_ALWAYS __attribute__((always_inline))
#else
#define USGRAPH_INLINE __forceinline
#define USGRAPH_NOINLINE __declspec(noinline)
// Keeps precise code from being inlined into a caller that is built with /fp:fast.
#define USGRAPH_BOUNDARY USGRAPH_NOINLINE
#define USGRAPH_INLINE_BOUNDARY USGRAPH_NOINLINE inline
#define USGRAPH_EXPECT(condition, usual) (condition)
#define USGRAPH_ALWAYS
#endif

// A graph may compare what a compiler can decide, and its conditions are joined by `&` and `|` to spare branches.
// Vectors never cross a call, so their ABI is of no concern.
#define USGRAPH_PRAGMA(text) _Pragma(#text)
#define USGRAPH_IGNORE(flag) USGRAPH_PRAGMA(GCC diagnostic ignored flag)
#if defined(__clang__)
#define USGRAPH_MACHINE_BEGIN                                                                               \
    USGRAPH_EXACT_BEGIN _Pragma("GCC diagnostic push") USGRAPH_IGNORE("-Wunknown-warning-option")           \
        USGRAPH_IGNORE("-Wtautological-compare") USGRAPH_IGNORE("-Wbitwise-instead-of-logical") USGRAPH_IGNORE("-Wpsabi")
#define USGRAPH_MACHINE_END _Pragma("GCC diagnostic pop") USGRAPH_EXACT_END
#elif defined(__GNUC__)
#define USGRAPH_MACHINE_BEGIN \
    _Pragma("GCC diagnostic push") USGRAPH_IGNORE("-Wtautological-compare") USGRAPH_IGNORE("-Wpsabi")
#define USGRAPH_MACHINE_END _Pragma("GCC diagnostic pop")
#else
#define USGRAPH_MACHINE_BEGIN USGRAPH_EXACT_BEGIN __pragma(warning(push)) __pragma(warning(disable : 4702 4800 4805))
#define USGRAPH_MACHINE_END __pragma(warning(pop)) USGRAPH_EXACT_END
#endif

namespace usgraph::detail {

/// `value`, with its origin hidden from the optimizer, so that it is never fused into the sum that uses it.
/// It costs no instruction. No pragma stops GCC, or Clang under -ffp-contract=fast, and no macro tells of either.
template <class Float>
USGRAPH_INLINE Float rounded(Float value) {
#if !defined(__GNUC__) && !defined(__clang__)
    // MSVC obeys USGRAPH_EXACT_BEGIN.
#elif defined(__x86_64__) || defined(__i386__)
    __asm__("" : "+x"(value));
#elif defined(__aarch64__)
    __asm__("" : "+w"(value));
#elif !defined(__wasm__)
    __asm__("" : "+m"(value));
#endif
    return value;
}

#if defined(__clang__) && __clang_major__ >= 14
void flag_refused() __attribute__((error("usgraph cannot decide exactly under -fno-honor-nans. Add -fhonor-nans for this file.")));

/// The flag has no macro and outlasts the pragma, but shows when the optimizer claims to know whether a float is NaN.
USGRAPH_INLINE void refuse_hidden_flags() {
    const float unknown = rounded(1.0f);
    if (__builtin_constant_p(__builtin_isnan(unknown))) flag_refused();
}
#else
USGRAPH_INLINE void refuse_hidden_flags() {}
#endif

}  // namespace usgraph::detail

#endif
