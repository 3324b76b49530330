// A game of two sentries, which records in the way that its argument names.
#include <cfenv>
#include <iostream>
#include <thread>

#include "sentry.record.hpp"
#include "usgraph/stream.hpp"

using namespace usl::sentry;
using usgraph::Recorder;
using usgraph::Status;

struct World {
    int now = 0;
    long calls = 0;

    Status patrol(Step&) { return ++calls, Status::Running; }
    Status shoot(Step& step, float) { return ++calls, step.first ? Status::Running : Status::Success; }
    float lit(std::size_t, const Blackboard& keys) { return ++calls, keys.foe ? 0.25f : 1.0f; }
    float seen(std::size_t, const Blackboard&, const Record::foes& foe) { return ++calls, foe.id.id() == 7 ? 1.0f : 0.5f; }

    void foes(std::size_t, const Blackboard&, usgraph::Visitor<Record::foes> visit) {
        ++calls;
        if (now % 10 >= 6) visit({usgraph::Entity(7), 10.0f}), visit({usgraph::Entity(8), 29.0f});
    }
};

int main(int, char** arguments) {
    const std::string way = arguments[1];
    const Recorder recorder = way == "ring" ? Recorder::ring(4000) : way == "stream" ? Recorder::stream(0) : Recorder::file(arguments[2]);
    if (!recorder.error().empty()) return std::cerr << recorder.error(), 1;
    if (way == "stream") {
        std::cout << recorder.port() << std::endl;
        std::cin.get();
    }
    const std::string padding(way == "stream" ? 100000 : 0, ' ');
    Tape tapes[] = {{recorder, 0, "north"}, {recorder, 1, "south" + padding}};
    Brain brains[2];
    Blackboard keys[2];
    World world;
    for (const int end = way == "stream" ? 50000 : way == "ring" ? 1000 : 40; world.now < end; ++world.now) {
        if (way == "spoilt" && world.now == 20) std::fesetround(FE_UPWARD);
        for (std::size_t agent = 0; agent < 2; ++agent) {
            keys[agent].foe = {};
            if (way == "plain") brains[agent].tick_as(agent, keys[agent], world, 0.125f);
            else tapes[agent].tick(brains[agent], keys[agent], world, 0.125f);
        }
    }
    std::cout << (way == "ring" ? recorder.bytes() : std::to_string(world.calls) + " calls\n") << std::flush;
    // The listener now reads, until it has caught up.
    for (; way == "stream"; std::this_thread::yield()) tapes[0].tick(brains[0], keys[0], world, 0.125f);
}
