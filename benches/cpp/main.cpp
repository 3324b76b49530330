// Times one decision an agent a frame, for both contenders in turn, and keeps each one's fastest frame.
#include <cstdio>
#include <ctime>
#include <random>
#include <vector>

#include "plain.hpp"
#include "standard.hpp"

using namespace usl::standard;

/// Eight tasks that count their calls and keep running.
struct World {
    long calls[8] = {}, aborts = 0;

    template <int Number>
    __attribute__((noinline)) void task() { ++calls[Number]; }

#define TASK(number) usgraph::Status t##number(Step&) { return task<number>(), usgraph::Status::Running; }
    TASK(0) TASK(1) TASK(2) TASK(3) TASK(4) TASK(5) TASK(6) TASK(7)
    void abort(Step&, Task) { ++aborts; }
};

__attribute__((noinline)) void tick_generated(Brain& brain, Blackboard& keys, World& world) {
    brain.tick(keys, world, 1.0f / 60);
}

__attribute__((noinline)) void tick_plain(signed char& running, const Blackboard& keys, World& world) {
    const int pick = plain::pick({keys.i0, keys.i1, keys.i2, keys.i3, keys.i4, keys.i5, keys.i6, keys.i7});
    world.aborts += running >= 0 && running != pick;
    running = static_cast<signed char>(pick);
    switch (pick) {
#define CASE(number) case number: return world.task<number>();
        CASE(0) CASE(1) CASE(2) CASE(3) CASE(4) CASE(5) CASE(6) CASE(7)
    }
}

/// The thread's own time, which leaves out other work on the machine.
double nanoseconds() {
    timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1e9 + now.tv_nsec;
}

template <class Tick>
double nanoseconds_each(std::size_t agents, Tick tick) {
    const double start = nanoseconds();
    for (std::size_t agent = 0; agent < agents; ++agent) tick(agent);
    return (nanoseconds() - start) / agents;
}

bool compare(std::size_t agents, int frames) {
    std::minstd_rand random;
    std::uniform_real_distribution<float> uniform;
    std::vector<Blackboard> keys(agents);
    std::vector<Brain> brains(agents);
    std::vector<signed char> running(agents, -1);
    World ours, theirs;
    double generated = 1e9, by_hand = 1e9;
    std::size_t differing = 0;
    for (int frame = 0; frame < frames; ++frame) {
        for (Blackboard& k : keys) {
            for (float* input : {&k.i0, &k.i1, &k.i2, &k.i3, &k.i4, &k.i5, &k.i6, &k.i7}) {
                *input = frame == 0 ? uniform(random) : plain::unit(*input + (uniform(random) - 0.5f) * 0.04f);
            }
        }
        generated = std::min(generated, nanoseconds_each(agents, [&](auto at) { tick_generated(brains[at], keys[at], ours); }));
        by_hand = std::min(by_hand, nanoseconds_each(agents, [&](auto at) { tick_plain(running[at], keys[at], theirs); }));
        for (std::size_t at = 0; at < agents; ++at) differing += static_cast<int>(*brains[at].running()) != running[at];
    }
    std::printf("%9zu %10.1f %8.1f %7.2f %12zu %10zu\n", agents, generated, by_hand, generated / by_hand,
                sizeof(Brain) + sizeof(Blackboard), differing);
    // The two differ in the last bits of exp, which may decide a near tie.
    return differing * 100000 < agents * frames;
}

int main() {
    std::printf("   agents  generated    plain   ratio  bytes/agent  differing\n");
    return compare(10000, 200) && compare(100000, 30) && compare(1000000, 5) ? 0 : 1;
}
