// Runs a loop in the widest vector lanes that this processor has. All widths give the same bits.
// Vectors need GCC or Clang, optimising for x86-64 or aarch64. Any other build takes the lanes one by one.
#ifndef USGRAPH_DETAIL_LANES_HPP
#define USGRAPH_DETAIL_LANES_HPP

#include "../types.hpp"
#include "array.hpp"
#include "math.hpp"

#ifndef USGRAPH_VECTORS
#if (defined(__GNUC__) || defined(__clang__)) && defined(__OPTIMIZE__) && (defined(__x86_64__) || defined(__aarch64__))
#define USGRAPH_VECTORS 1
#else
#define USGRAPH_VECTORS 0
#endif
#endif

USGRAPH_MACHINE_BEGIN

#if USGRAPH_VECTORS && defined(__x86_64__)
#define USGRAPH_SET baseline
#define USGRAPH_WIDTH 4
#define USGRAPH_TARGET
#define USGRAPH_REGISTER "x"
#ifdef __AVX__
#define USGRAPH_ROOT "vsqrtps %0, %0"
#else
#define USGRAPH_ROOT "sqrtps %0, %0"
#endif
#define USGRAPH_LESSER __builtin_ia32_minps
#define USGRAPH_GREATER __builtin_ia32_maxps
#include "vector.hpp"

#define USGRAPH_SET avx2
#define USGRAPH_WIDTH 8
#define USGRAPH_TARGET __attribute__((target("avx2")))
#define USGRAPH_REGISTER "x"
#define USGRAPH_ROOT "vsqrtps %0, %0"
#define USGRAPH_LESSER __builtin_ia32_minps256
#define USGRAPH_GREATER __builtin_ia32_maxps256
#include "vector.hpp"

#define USGRAPH_SET avx512
#define USGRAPH_WIDTH 16
#define USGRAPH_TARGET __attribute__((target("avx512f,avx512vl,avx512bw,avx512dq")))
#define USGRAPH_REGISTER "v"
#define USGRAPH_ROOT "vsqrtps %0, %0"
#ifndef __clang__
#define USGRAPH_LESSER(a, b) __builtin_ia32_minps512_mask(a, b, a, -1, 4)
#define USGRAPH_GREATER(a, b) __builtin_ia32_maxps512_mask(a, b, a, -1, 4)
#endif
#include "vector.hpp"
#elif USGRAPH_VECTORS
#define USGRAPH_SET baseline
#define USGRAPH_WIDTH 4
#define USGRAPH_TARGET
#define USGRAPH_REGISTER "w"
#define USGRAPH_ROOT "fsqrt %0.4s, %0.4s"
#include "vector.hpp"
#endif

namespace usgraph::detail {

/// One lane, with plain types. It says where in a row the work has got to.
struct OneLane {
    using Floats = float;
    using Ints = std::int32_t;
    using Words = std::uint32_t;
    using Bools = bool;
    static constexpr std::size_t width = 1;
    std::size_t first;

    template <class T, std::size_t Size>
    USGRAPH_INLINE T of(const Array<T, Size>& row) const {
        return row[first];
    }

    template <std::size_t Size>
    USGRAPH_INLINE void put(Array<std::uint32_t, Size>& row, std::uint32_t word) const {
        row[first] = word;
    }
};

template <class Lanes>
using Float = typename Lanes::Floats;
template <class Lanes>
using Int = typename Lanes::Ints;
template <class Lanes>
using Word = typename Lanes::Words;
template <class Lanes>
using Bool = typename Lanes::Bools;

enum class Width : int { Unknown, Baseline, Avx2, Avx512 };

#if USGRAPH_VECTORS && defined(__x86_64__)
inline Width detect_width() {
    const auto features = [](std::uint32_t leaf) {
        Array<std::uint32_t, 4> found{};
        __asm__("cpuid" : "=a"(found[0]), "=b"(found[1]), "=c"(found[2]), "=d"(found[3]) : "a"(leaf), "c"(0));
        return found;
    };
    const auto has = [](std::uint32_t bits, std::uint32_t wanted) { return (bits & wanted) == wanted; };
    constexpr std::uint32_t xsave_and_avx = 3u << 27, avx2_bit = 1u << 5, avx512_f_dq_bw_vl = 0xC0030000u;
    if (features(0)[0] < 7 || !has(features(1)[2], xsave_and_avx)) return Width::Baseline;
    // Which registers the system saves.
    std::uint32_t saved, high;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(high) : "c"(0));
    const std::uint32_t extended = features(7)[1];
    if (!has(saved, 0x06) || !has(extended, avx2_bit)) return Width::Baseline;
    return has(saved, 0xE6) && has(extended, avx512_f_dq_bw_vl) ? Width::Avx512 : Width::Avx2;
}

/// The runtime's only global. Asking the processor takes tens of microseconds in a virtual machine.
inline int known_width = 0;

/// Uses nothing wider from now on, for tests and benchmarks. Gives the width that is then in use.
USGRAPH_NOINLINE inline Width limit_width(Width widest) {
    const Width found = detect_width(), width = found < widest ? found : widest;
    __atomic_store_n(&known_width, static_cast<int>(width), __ATOMIC_RELAXED);
    return width;
}

/// Calls `work`, which is inlined always, with the widest vectors that have at most `Most` lanes, until `count` are done.
template <std::size_t Most, class Work>
USGRAPH_INLINE void dispatch(std::size_t count, const Work& work) {
    auto width = static_cast<Width>(__atomic_load_n(&known_width, __ATOMIC_RELAXED));
    if (width == Width::Unknown) width = limit_width(Width::Avx512);
    if constexpr (Most >= avx512::Lanes::width) {
        if (width == Width::Avx512) return avx512::run(work, count);
    }
    if (width == Width::Baseline) return baseline::run(work, count);
    avx2::run(work, count);
}
#else
inline Width limit_width(Width) { return Width::Baseline; }

template <std::size_t Most, class Work>
USGRAPH_INLINE void dispatch(std::size_t count, const Work& work) {
#if USGRAPH_VECTORS
    baseline::run(work, count);
#else
    for (std::size_t first = 0; first < count; ++first) work(OneLane{first});
#endif
}
#endif

/// Has `write` fill the first `count` lanes, and a few more that fill the last vector.
template <std::size_t Rows, class Write>
USGRAPH_INLINE Columns<Rows> in_rows(std::size_t count, const Write& write) {
    Columns<Rows> rows;
    dispatch<batch_lanes>(count, [&](auto lane) USGRAPH_ALWAYS { write(lane, rows); });
    return rows;
}

#if USGRAPH_VECTORS
/// Gives `work(vectors)`, compiled as a whole for the widest vectors that a pack fills.
template <class Work>
USGRAPH_INLINE auto widest(const Work& work) {
    decltype(work(baseline::Lanes{0})) result;
    dispatch<pack_lanes>(1, [&](auto vectors) USGRAPH_ALWAYS { result = work(vectors); });
    return result;
}

/// Has `write` fill each lane of a pack. The places are constants, so that the rows can stay in registers.
template <std::size_t Rows, class Lanes, class Write>
USGRAPH_INLINE auto in_pack(Lanes, const Write& write) {
    static_assert(2 * Lanes::width >= pack_lanes);
    Array<Array<std::uint32_t, pack_lanes>, Rows> rows;
    write(Lanes{0}, rows);
    if constexpr (Lanes::width < pack_lanes) write(Lanes{Lanes::width}, rows);
    return rows;
}
#endif

/// For each batch of a slice, has `put(batch, lane, record)` fill a `Room`, and calls `then(batch, size)`.
template <class Room, class Record, class Put, class Then>
USGRAPH_INLINE void in_batches(Slice<Record> slice, const Put& put, const Then& then) {
    Room room;
    for (std::size_t size; slice.count > 0; slice.records += size, slice.count -= size) {
        size = slice.count < batch_lanes ? slice.count : batch_lanes;
        if (size == batch_lanes) {
            // A loop of a fixed length becomes a few loads and shuffles.
            dispatch<batch_lanes>(1, [&](auto) USGRAPH_ALWAYS {
                for (std::size_t lane = 0; lane < batch_lanes; ++lane) put(room.uncleared(), lane, slice.records[lane]);
            });
        } else {
            for (std::size_t lane = 0; lane < size; ++lane) put(room, lane, slice.records[lane]);
        }
        then(room.batch(), size);
    }
}

struct Top {
    std::size_t lane;
    float score;
};

/// The first of `count` lanes with the highest score; or a score of 0, if none is above 0.
template <class Score>
USGRAPH_INLINE Top best_lane(std::size_t count, const Score& score) {
    Top top;
    dispatch<batch_lanes>(1, [&](auto lane) USGRAPH_ALWAYS {
        Columns<1> bits{};
        do {
            const Float<decltype(lane)> value = score(lane);
            lane.put(bits[0], to_bits(choose(0.0f < value, value, 0.0f)));
        } while ((lane.first += lane.width) < count);
        // Positive floats are in the order of their bits, and compilers reduce these loops over ints in vectors.
        const std::int32_t size = int_of(batch_lanes), used = int_of(count);
        std::int32_t highest = 0, first = size - 1;
        for (std::int32_t at = 0; at < size; ++at) {
            const std::int32_t found = choose(at < used, int_of(bits[0].at[at]), 0);
            highest = found > highest ? found : highest;
        }
        for (std::int32_t at = 0; at < size; ++at) {
            const std::int32_t found = choose(int_of(bits[0].at[at]) == highest, at, size);
            first = found < first ? found : first;
        }
        top = Top{highest == 0 ? 0 : word_of(first), from_bits(word_of(highest))};
    });
    return top;
}

}  // namespace usgraph::detail
USGRAPH_MACHINE_END

#endif
