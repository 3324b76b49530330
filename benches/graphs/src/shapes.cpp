// The C++ side of shapes.rs: the same game, and a table of each workload's functions.
#include <new>

#include "arms.hpp"
#include "grouped.hpp"
#include "kin.hpp"
#include "listed.hpp"
#include "mixed.hpp"
#include "real.hpp"
#include "sensed.hpp"
#include "standard.hpp"
#include "weighted.hpp"

struct World {
    std::uint64_t calls[8], aborts;
};

struct Threat {
    float near, weak;
};

struct Game {
    World* world;
    const std::uint32_t* starts;
    const Threat* threats;
};

struct Workload {
    std::size_t brain_size;
    void (*start)(void* brains, std::size_t count, const std::uint8_t* graphs);
    void (*tick_all)(void* brains, void* blackboards, std::size_t count, const Game* game, float dt);
};

namespace {

template <int Number>
__attribute__((noinline)) void task(World& world) {
    ++world.calls[Number];
}

template <class Record>
struct Host {
    Game game;

#define TASK(name, number)               \
    template <class Step>                \
    usgraph::Status name(Step&) {        \
        task<number>(*game.world);       \
        return usgraph::Status::Running; \
    }
#define TASKS(number) TASK(t##number, number) TASK(u##number, number)
    TASKS(0) TASKS(1) TASKS(2) TASKS(3) TASKS(4) TASKS(5) TASKS(6) TASKS(7)

    template <class Step, class Task>
    void abort(Step&, Task) {
        ++game.world->aborts;
    }

    template <class Blackboard>
    float heard(std::size_t, const Blackboard&) const {
        volatile float unknown = 1.0f;
        return unknown;
    }

    template <class Blackboard, class Visit>
    void threats(std::size_t agent, const Blackboard&, Visit visit) const {
        for (std::uint32_t at = game.starts[agent]; at < game.starts[agent + 1]; ++at) {
            visit(Record{usgraph::Entity(at), game.threats[at].near, game.threats[at].weak});
        }
    }
};

template <class Brain, class Blackboard, class Record>
constexpr Workload workload() {
    return {
        sizeof(Brain),
        [](void* brains, std::size_t count, [[maybe_unused]] const std::uint8_t* graphs) {
            for (std::size_t agent = 0; agent < count; ++agent) {
                if constexpr (std::is_same_v<Brain, usl::kin::Brain>) {
                    new (static_cast<Brain*>(brains) + agent) Brain(static_cast<usl::kin::Graph>(graphs[agent]), agent);
                } else {
                    new (static_cast<Brain*>(brains) + agent) Brain(agent);
                }
            }
        },
        [](void* brains, void* blackboards, std::size_t count, const Game* game, float dt) {
            Host<Record> host{*game};
            if constexpr (std::is_same_v<Brain, usl::grouped::Brain>) {
                tick_grouped(static_cast<Brain*>(brains), static_cast<Blackboard*>(blackboards), count, host, dt);
            } else {
                tick_all(static_cast<Brain*>(brains), static_cast<Blackboard*>(blackboards), count, host, dt);
            }
        },
    };
}

}  // namespace

#define WORKLOAD(name) workload<usl::name::Brain, usl::name::Blackboard, usl::name::Record::threats>()
extern "C" const Workload WORKLOADS[] = {WORKLOAD(standard), WORKLOAD(sensed), WORKLOAD(listed), WORKLOAD(weighted), WORKLOAD(mixed),
                                         WORKLOAD(real),     WORKLOAD(arms),   WORKLOAD(kin),    WORKLOAD(grouped)};
