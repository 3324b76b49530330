// A weighted pick among offers that come one by one; and scalars as the 64-bit words of saves and tests.
#ifndef USGRAPH_DETAIL_PICK_HPP
#define USGRAPH_DETAIL_PICK_HPP

#include <new>

#include "math.hpp"
#include "random.hpp"
#include "../types.hpp"

USGRAPH_EXACT_BEGIN
namespace usgraph::detail {

USGRAPH_INLINE std::uint64_t to_word(float value) { return to_bits(value); }
USGRAPH_INLINE std::uint64_t to_word(std::int32_t value) { return static_cast<std::uint32_t>(value); }
USGRAPH_INLINE std::uint64_t to_word(bool value) { return value ? 1 : 0; }
USGRAPH_INLINE std::uint64_t to_word(Entity value) { return value.id() + 1; }

USGRAPH_INLINE float as_float(std::uint64_t word) { return from_bits(static_cast<std::uint32_t>(word)); }
USGRAPH_INLINE std::int32_t as_int(std::uint64_t word) { return static_cast<std::int32_t>(static_cast<std::uint32_t>(word)); }
USGRAPH_INLINE bool as_bool(std::uint64_t word) { return word != 0; }
USGRAPH_INLINE Entity as_entity(std::uint64_t word) { return word == 0 ? Entity() : Entity(word - 1); }

/// Takes offers in any order of evaluators, so that a list is visited once for all that read it. Its sums run in source
/// order, so it holds up to `Capacity` offers, and asks again for those of an evaluator that did not all fit.
/// An evaluator is named by its index in the choice, and `rank` counts from 0.
template <class Pick, std::int32_t Count, std::size_t Capacity>
class Weighted {
public:
    // Not defaulted, which would clear the entries.
    Weighted() {}

    /// Whether an offer of up to this score could change the pick.
    bool wants(std::int32_t index, std::int32_t rank, float score) const {
        return score > 0.0f && (phase == Phase::Collect ? rank >= top_rank : index == turn);
    }

    /// For an offer that it wants. `running` says whether that is the branch under way.
    void offer(std::int32_t index, std::int32_t rank, float score, bool running, const Pick& pick) {
        if (phase != Phase::Collect) return weigh(Entry{pick, score, 0, running});
        best = rank > top_rank ? score : at_least(best, score);
        top_rank = rank;
        Chain& chain = chains[index];
        chain.rank = rank;
        if (held == Capacity) {
            chain.spilt = true;
            return;
        }
        ::new (static_cast<void*>(&entries[held++])) Entry{pick, score, 0, running};
        (chain.last == 0 ? chain.first : entries[chain.last - 1].next) = held;
        chain.last = held;
    }

    /// Follows the offers. While it answers true, the same offers must be made again.
    bool again(float top, std::uint64_t& random) {
        if (phase == Phase::Collect) {
            least = top * best;
            phase = Phase::Total;
        } else {
            ++turn;
        }
        for (;;) {
            for (; turn < Count && phase != Phase::Done; ++turn) {
                const Chain& chain = chains[turn];
                if (chain.rank != top_rank) continue;
                if (chain.spilt) return true;
                for (std::uint32_t at = chain.first; at != 0; at = entries[at - 1].next) weigh(entries[at - 1]);
            }
            if (phase != Phase::Total || !found) return false;
            mark = draw(random) * sum;
            sum = 0.0f;
            turn = 0;
            phase = Phase::Cross;
        }
    }

    Pick picked_or(const Pick& none) const { return found ? picked : none; }

private:
    enum class Phase { Collect, Total, Cross, Done };

    struct Entry {
        Pick pick;
        float score;
        std::uint32_t next;
        bool running;
    };

    /// One evaluator's entries, linked by their indexes plus 1.
    struct Chain {
        std::uint32_t first, last;
        std::int32_t rank;
        bool spilt;
    };

    /// Takes the next candidate in source order.
    void weigh(const Entry& entry) {
        if (phase == Phase::Done || entry.score < least) return;
        found = true;
        picked = entry.pick;
        sum += rounded(entry.score);
        if (phase == Phase::Total ? entry.running : sum > mark) phase = Phase::Done;
    }

    union {
        Entry entries[Capacity];
    };
    Chain chains[static_cast<std::size_t>(Count)] = {};
    Pick picked{};
    std::uint32_t held = 0;
    std::int32_t top_rank = 0, turn = 0;
    float best = 0.0f, least = 0.0f, sum = 0.0f, mark = 0.0f;
    bool found = false;
    Phase phase = Phase::Collect;
};

}  // namespace usgraph::detail
USGRAPH_EXACT_END

#endif
