// The runner's weighted pick. It picks as `Weighted` does, and has room for every offer.
#ifndef USGRAPH_DETAIL_RELOAD_POOL_HPP
#define USGRAPH_DETAIL_RELOAD_POOL_HPP

#include <algorithm>
#include <vector>

#include "pick.hpp"

USGRAPH_EXACT_BEGIN
namespace usgraph::detail::reload {

class Pool {
public:
    /// An offer is its evaluator's index, its rank, its score and whether it is running; and then its pick.
    static constexpr std::size_t head = 4;

    void open() {
        offers.clear();
        picks.clear();
        top_rank = 0;
        best = 0.0f;
        picked = {};
    }

    std::size_t size() const { return offers.size(); }
    bool wants(std::int32_t rank, float score) const { return score > 0.0f && rank >= top_rank; }

    void offer(const std::uint64_t* words, std::size_t pick_size) {
        const std::int32_t rank = as_int(words[1]);
        const float score = as_float(words[2]);
        if (rank > top_rank) open();
        top_rank = rank;
        best = at_least(best, score);
        offers.push_back({words[0], picks.size(), pick_size, score, words[3] != 0});
        picks.insert(picks.end(), words + head, words + head + pick_size);
    }

    /// The running branch stays if it is among the candidates, and then nothing is drawn.
    void choose(float top, std::uint64_t& random) {
        const float least = top * best;
        offers.erase(std::remove_if(offers.begin(), offers.end(), [&](const Offer& it) { return it.score < least; }), offers.end());
        std::sort(offers.begin(), offers.end(), [](const Offer& a, const Offer& b) { return a.index != b.index ? a.index < b.index : a.start < b.start; });
        float sum = 0.0f;
        for (const Offer& it : offers) {
            picked = it;
            if (it.running) return;
            sum += rounded(it.score);
        }
        if (offers.empty()) return;
        const float mark = draw(random) * sum;
        sum = 0.0f;
        for (const Offer& it : offers) {
            picked = it;
            sum += rounded(it.score);
            if (sum > mark) return;
        }
    }

    /// Leaves `pick` alone if nothing was picked.
    void chosen(std::uint64_t* pick, std::size_t pick_size) const {
        if (picked.size == pick_size) std::copy_n(picks.data() + picked.start, pick_size, pick);
    }

private:
    struct Offer {
        std::uint64_t index;
        std::size_t start, size;
        float score;
        bool running;
    };

    std::vector<Offer> offers;
    std::vector<std::uint64_t> picks;
    std::int32_t top_rank = 0;
    float best = 0.0f;
    Offer picked{};
};

}  // namespace usgraph::detail::reload
USGRAPH_EXACT_END

#endif
