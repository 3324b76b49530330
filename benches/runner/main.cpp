#include <thread>

#include "miner.reload.hpp"

using namespace usl::miner;
using Clock = std::chrono::steady_clock;

struct Game {
#include "members.hpp"
};

static double seconds_since(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

/// The least of many frames, in which every active choice is scored.
template <class Own>
static void time_ticks(const char* label) {
    std::vector<Own> brains(100);
    std::vector<Blackboard> blackboards(100);
    Game game;
    double least = 1.0;
    for (int frame = 0; frame < 500; ++frame) {
        const Clock::time_point start = Clock::now();
        for (std::size_t at = 0; at < brains.size(); ++at) brains[at].rethink(), brains[at].tick(blackboards[at], game, 0.1f);
        least = std::min(least, seconds_since(start));
    }
    std::printf("%s: %.0f ns a tick, %zu bytes a brain\n", label, least * 1e7, sizeof(Own));
}

int main(int, char** words) {
    Reload::reloader().watch(words[1] + std::string(".machine"));
    time_ticks<Brain>("plain");
    time_ticks<Reload::Brain>("before any edit");
    Reload::Brain brain;
    Blackboard blackboard;
    Game game;
    std::vector<double> waits;
    for (std::uint32_t edit = 1; edit <= 10; ++edit) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1500 + 7 * edit));
        brain.tick(blackboard, game, 0.1f);
        const Clock::time_point start = Clock::now();
        std::ofstream(words[1], std::ios::app) << "// An edit.\n";
        while (Reload::reloader().reloads() < edit && seconds_since(start) < 10.0) {
            std::this_thread::sleep_for(std::chrono::microseconds(16667));
            brain.tick(blackboard, game, 0.1f);
        }
        waits.push_back(seconds_since(start) * 1e3);
    }
    time_ticks<Reload::Brain>("after an edit");
    std::sort(waits.begin(), waits.end());
    std::printf("from saving to a game at 60 Hz: %.0f ms at the median, %.0f ms at most\n", waits[5], waits[9]);
}
