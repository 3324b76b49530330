// What a tape adds to a tick in C++. As in the mine, a tick is a second, and two keys change in each.
#include <chrono>
#include <cstdio>
#include <optional>

#include "miner.record.hpp"

using namespace usl::miner;
using Clock = std::chrono::steady_clock;

constexpr std::size_t bots = 400, ticks = 1500;

struct Game {
#include "members.hpp"
};

/// Sums the least time of each frame over seven runs. With no `recorder`, there are no tapes.
template <class Make>
static void time_ticks(const char* label, Make recorder) {
    std::vector<double> least(ticks, 1e9);
    for (int run = 0; run < 7; ++run) {
        std::vector<Brain> brains(bots);
        std::vector<Blackboard> keys(bots);
        std::vector<Tape> tapes;
        if (const std::optional<usgraph::Recorder> to = recorder()) {
            for (std::size_t bot = 0; bot < bots; ++bot) tapes.emplace_back(*to, bot, "bot " + std::to_string(bot));
        }
        Game game;
        for (std::size_t tick = 0; tick < ticks; ++tick) {
            for (std::size_t bot = 0; bot < bots; ++bot) {
                keys[bot].fatigue = static_cast<float>((tick + 7 * bot) % 300) / 300.0f;
                keys[bot].methane = static_cast<float>((tick + 3 * bot) % 500) / 300.0f;
            }
            const Clock::time_point start = Clock::now();
            for (std::size_t bot = 0; tapes.empty() && bot < bots; ++bot) brains[bot].tick_as(bot, keys[bot], game, 1.0f);
            if (!tapes.empty()) tick_all(tapes.data(), bots, brains.data(), keys.data(), bots, game, 1.0f);
            least[tick] = std::min(least[tick], std::chrono::duration<double, std::nano>(Clock::now() - start).count());
        }
    }
    double sum = 0.0;
    for (const double frame : least) sum += frame;
    std::printf("%-30s %6.1f ns a tick\n", label, sum / (bots * ticks));
}

int main(int, char** words) {
    time_ticks("tick", [] { return std::nullopt; });
    time_ticks("tick_all, to a ring", [] { return usgraph::Recorder::ring(4 << 20); });
    time_ticks("tick_all, to a file", [&] { return usgraph::Recorder::file(words[1]); });
}
