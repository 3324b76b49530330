// Runs a whole chain in one tick, and prints how much stack its deepest task had below main.
#include <algorithm>
#include <cstdio>

#include "chain.hpp"

struct Game {
    char* top;
    long calls = 0, deepest = 0;

    usgraph::Status act(usl::chain::Step&) {
        ++calls;
        deepest = std::max<long>(deepest, top - static_cast<char*>(__builtin_frame_address(0)));
        return usgraph::Status::Success;
    }
};

int main() {
    Game game{static_cast<char*>(__builtin_frame_address(0))};
    usl::chain::Blackboard blackboard;
    const usgraph::Status status = usl::chain::Brain().tick(blackboard, game, 0.1f);
    std::printf("%ld steps in %ld bytes of stack\n", game.calls, game.deepest);
    return status == usgraph::Status::Success ? 0 : 1;
}
