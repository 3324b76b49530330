// The three ways of picking. Each takes offers in any order of evaluators, so that a list is visited once for all of
// the evaluators that read it. An evaluator is named by its index in the choice, and `rank` counts from 0.
#ifndef USGRAPH_DETAIL_PICK_HPP
#define USGRAPH_DETAIL_PICK_HPP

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

/// What a branch needs of the offer that starts it: the record, the raw score, and the values for `into`.
template <std::size_t Size>
struct Words {
    std::uint64_t at[Size];
};

/// `pick: best`, or without `ByScore`, `pick: first`.
template <std::uint32_t Count, std::size_t Size, bool ByScore>
class Leader {
public:
    /// Whether an offer of up to this score could change the pick.
    USGRAPH_INLINE bool wants(std::uint32_t index, std::uint32_t rank, float score) const {
        return standing(index, rank, score) > best;
    }

    USGRAPH_INLINE void offer(std::uint32_t index, std::uint32_t rank, float score) {
        const std::uint64_t next = standing(index, rank, score);
        best = next > best ? next : best;
    }

    USGRAPH_INLINE void offer(std::uint32_t index, std::uint32_t rank, float score, const Words<Size>& offered) {
        if (wants(index, rank, score)) words = offered;
        offer(index, rank, score);
    }

    /// The pick, or `Count` if nothing was eligible.
    USGRAPH_INLINE std::uint32_t picked() const { return Count - static_cast<std::uint32_t>(best & 0x1FFFF); }

    Words<Size> words{};

private:
    static_assert(Count < 0x10000, "usgraph: a choice has at most 65,535 evaluators in C++.");

    /// One number that orders offers, since positive floats order as their bits do. 0 if not eligible.
    static USGRAPH_INLINE std::uint64_t standing(std::uint32_t index, std::uint64_t rank, float score) {
        const std::uint64_t bits = ByScore ? to_bits(score) : 0;
        return (rank << 48 | bits << 17 | (Count - index)) & (0 - static_cast<std::uint64_t>(score > 0.0f));
    }

    std::uint64_t best = 0;
};

template <std::uint32_t Count, std::size_t Size>
using Best = Leader<Count, Size, true>;
template <std::uint32_t Count, std::size_t Size>
using First = Leader<Count, Size, false>;

/// `pick: weighted`. Its sums run in source order, so it holds up to `Capacity` offers, and asks again for those of
/// an evaluator that did not all fit.
template <std::uint32_t Count, std::size_t Size, std::uint32_t Capacity>
class Weighted {
public:
    /// `frames` has each evaluator's frame; `frame` and `record` are those of the branch that is running.
    Weighted(const std::uint32_t* frames, std::uint32_t frame, Entity record) : running_record(to_word(record)) {
        while (running < Count && frames[running] != frame) ++running;
    }

    bool wants(std::uint32_t index, std::uint32_t rank, float score) const {
        return score > 0.0f && (phase == Phase::Collect ? rank >= top_rank : index == turn);
    }

    void offer(std::uint32_t index, std::uint32_t rank, float score, const Words<Size>& offered = {}) {
        if (!wants(index, rank, score)) return;
        if (phase != Phase::Collect) return weigh(score, offered);
        best = rank > top_rank ? score : at_least(best, score);
        top_rank = rank;
        Queue& queue = queues[index];
        queue.rank = rank;
        if (held == Capacity) {
            queue.spilt = true;
            return;
        }
        entries[held++] = Entry{offered, score, 0};
        (queue.last == 0 ? queue.first : entries[queue.last - 1].next) = held;
        queue.last = held;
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
                const Queue& queue = queues[turn];
                if (queue.rank != top_rank) continue;
                if (queue.spilt) return true;
                for (std::uint32_t at = queue.first; at != 0; at = entries[at - 1].next) {
                    weigh(entries[at - 1].score, entries[at - 1].words);
                }
            }
            if (phase != Phase::Total || chosen == Count) return false;
            mark = draw(random) * sum;
            sum = 0.0f;
            turn = 0;
            phase = Phase::Cross;
        }
    }

    /// The pick, or `Count` if nothing was eligible.
    std::uint32_t picked() const { return chosen; }

    Words<Size> words{};

private:
    enum class Phase { Collect, Total, Cross, Done };

    struct Entry {
        Words<Size> words;
        float score;
        std::uint32_t next;
    };

    /// One evaluator's entries, linked by their indexes plus 1.
    struct Queue {
        std::uint32_t first, last, rank;
        bool spilt;
    };

    /// Takes the next candidate in source order.
    void weigh(float score, const Words<Size>& offered) {
        if (phase == Phase::Done || score < least) return;
        chosen = turn;
        words = offered;
        sum += rounded(score);
        if (phase == Phase::Total ? turn == running && offered.at[0] == running_record : sum > mark) phase = Phase::Done;
    }

    Entry entries[Capacity];
    Queue queues[Count] = {};
    std::uint64_t running_record;
    std::uint32_t running = 0, held = 0, top_rank = 0, turn = 0, chosen = Count;
    float best = 0.0f, least = 0.0f, sum = 0.0f, mark = 0.0f;
    Phase phase = Phase::Collect;
};

}  // namespace usgraph::detail
USGRAPH_EXACT_END

#endif
