// The bytes of a recording, which docs/recording.md lays out.
#ifndef USGRAPH_DETAIL_RECORD_FORMAT_HPP
#define USGRAPH_DETAIL_RECORD_FORMAT_HPP

#include <array>
#include <cstring>
#include <string>
#include <utility>

#include "exact.hpp"
#include "../types.hpp"

namespace usgraph::detail::record {

inline constexpr char magic[] = "usgraph recording ";
inline constexpr char version[] = "1\n";
/// A block's kind, length and checksum.
inline constexpr std::size_t head = 9;
inline constexpr std::size_t max_block = std::size_t{64} << 20;

enum class Block : char { Graph = 'G', Ticks = 'T', Gap = 'X' };
enum class Item : char { Keyframe = 1, Dt, Brain, Keys, Factor, RecordFactor, List, Call, Abort, Wrote, End };

template <std::size_t Count>
using Words = std::array<std::uint64_t, Count>;

USGRAPH_INLINE std::uint64_t word(Entity value) { return value.id() + 1; }
USGRAPH_INLINE std::uint64_t word(std::int32_t value) { return static_cast<std::uint32_t>(value); }
USGRAPH_INLINE std::uint64_t word(float value) {
    std::uint32_t bits;
    std::memcpy(&bits, &value, sizeof bits);
    return bits;
}
template <class Whole>
USGRAPH_INLINE std::uint64_t word(Whole value) { return static_cast<std::uint64_t>(value); }

/// Least byte first, as is every processor that usgraph runs on.
USGRAPH_INLINE void store_word(char* to, std::uint64_t value, std::size_t width = 8) { std::memcpy(to, &value, width); }

/// Names a record by what it holds, and checks a block.
struct Hash {
    std::uint64_t sum = 1;

    void add(std::uint64_t value) {
        sum = (sum ^ value) * 0x9e3779b97f4a7c15u;
        sum = sum << 29 | sum >> 35;
    }

    std::uint32_t value() const { return static_cast<std::uint32_t>(sum ^ sum >> 32); }
};

/// Bytes that are added without a check for each.
class Bytes {
public:
    /// Where the next `count` bytes go. Those up to `end` are then kept by `keep(end)`.
    USGRAPH_INLINE char* room(std::size_t count) {
        if (store.size() - used < count) store.resize(2 * (used + count));
        return &store[used];
    }

    USGRAPH_INLINE void keep(const char* end) { used = static_cast<std::size_t>(end - store.data()); }
    void cut(std::size_t count) { used = count; }
    std::size_t size() const { return used; }
    char* data() { return &store[0]; }

    USGRAPH_INLINE void add(const char* from, std::size_t count) {
        std::memcpy(room(count), from, count);
        used += count;
    }

    USGRAPH_INLINE void add(Item item) { fixed(static_cast<std::uint64_t>(item), 1); }

    USGRAPH_INLINE void fixed(std::uint64_t value, std::size_t width) {
        store_word(room(8), value);
        used += width;
    }

    USGRAPH_INLINE void number(std::uint64_t value) {
        char* at = room(10);
        for (; value >= 0x80; value >>= 7) *at++ = static_cast<char>(value | 0x80);
        *at++ = static_cast<char>(value);
        keep(at);
    }

private:
    std::string store;
    std::size_t used = 0;
};

/// Fills in the head.
inline void seal(Block kind, char* block, std::size_t size) {
    // Four sums run side by side, since each step of one waits for the last.
    Hash hash{static_cast<std::uint64_t>(kind)}, sums[] = {hash, hash, hash, hash};
    std::size_t at = head;
    for (std::uint64_t words[4]; size - at >= sizeof words; at += sizeof words) {
        std::memcpy(words, block + at, sizeof words);
        sums[0].add(words[0]), sums[1].add(words[1]), sums[2].add(words[2]), sums[3].add(words[3]);
    }
    hash = Hash();
    for (const Hash& part : sums) hash.add(part.sum);
    for (; at < size; ++at) hash.add(static_cast<unsigned char>(block[at]));
    block[0] = static_cast<char>(kind);
    store_word(block + 1, size - head, 4);
    store_word(block + 5, hash.value(), 4);
}

template <std::size_t Count, std::size_t... At>
USGRAPH_INLINE std::uint64_t other_bits([[maybe_unused]] const std::uint64_t* known, [[maybe_unused]] const Words<Count>& now,
                                        [[maybe_unused]] std::size_t first, std::index_sequence<At...>) {
    return (std::uint64_t{0} | ... | (known[first + At] ^ now[first + At]));
}

template <std::size_t Count>
USGRAPH_INLINE bool differs(const Words<Count>& known, const Words<Count>& now) {
    // Spelt out, so that the words are never stored.
    constexpr std::size_t spelt = Count < 64 ? Count : 64;
    std::uint64_t bits = other_bits(known.data(), now, 0, std::make_index_sequence<spelt>());
    for (std::size_t at = spelt; at != Count; ++at) bits |= known[at] ^ now[at];
    return bits != 0;
}

/// Writes changes: for each eight words, a byte with a bit for each that has changed, and then those, each in its width.
struct Changes {
    char* at;
    char* mask = nullptr;

    /// Few words change, and mostly the same ones, so a branch is cheapest.
    USGRAPH_INLINE void add(std::size_t index, std::uint64_t& known, std::uint64_t now, std::size_t width) {
        if (index % 8 == 0) *(mask = at++) = 0;
        if (known == now) return;
        known = now;
        store_word(at, now);
        at += width;
        *mask = static_cast<char>(*mask | 1 << index % 8);
    }
};

template <std::size_t Count, std::size_t... At>
USGRAPH_INLINE void changes(Bytes& out, Words<Count>& known, const Words<Count>& now, std::index_sequence<At...>) {
    Changes writer{out.room(9 * Count + 8)};
    (writer.add(At, known[At], now[At], 8), ...);
    for (std::size_t at = sizeof...(At); at != Count; ++at) writer.add(at, known[at], now[at], 8);
    out.keep(writer.at);
}

template <std::size_t Count>
USGRAPH_INLINE void changes(Bytes& out, Words<Count>& known, const Words<Count>& now) {
    changes(out, known, now, std::make_index_sequence<(Count < 64 ? Count : 64)>());
}

}  // namespace usgraph::detail::record

#endif
