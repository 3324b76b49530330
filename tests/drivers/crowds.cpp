// Ticks crowds of `walker` in groups and on a schedule, and compares each with a crowd that is ticked one by one.
#include <cassert>
#include <vector>

#include "usgraph/schedule.hpp"
#include "walker.hpp"

using namespace usl::walker;

constexpr std::size_t agents = 1003;

struct Crowd {
    std::vector<Brain> brains;
    std::vector<Blackboard> keys;
    /// Each agent's calls: the task's number, and then the tick's length.
    std::vector<std::vector<float>> calls{agents};
    std::vector<std::size_t> order;

    Crowd() {
        for (std::size_t agent = 0; agent < agents; ++agent) {
            brains.emplace_back(agent);
            keys.push_back({static_cast<float>(agent % 7) / 7});
        }
    }

    void note(const Step& step, float task) {
        calls[step.agent].insert(calls[step.agent].end(), {task, step.dt});
        if (order.empty() || order.back() != step.agent) order.push_back(step.agent);
    }

    usgraph::Status eat(Step& step) { return note(step, 1), step.first ? usgraph::Status::Running : usgraph::Status::Success; }
    usgraph::Status roam(Step& step) { return note(step, 2), step.blackboard.hunger += step.dt, usgraph::Status::Running; }
    void abort(Step& step, Task) { note(step, 3); }
    void tick(std::size_t agent, float dt) { brains[agent].tick_as(agent, keys[agent], *this, dt); }
};

void in_groups() {
    Crowd grouped, single;
    for (int frame = 0; frame < 30; ++frame) {
        tick_grouped(grouped.brains.data(), grouped.keys.data(), agents, grouped, 0.1f);
        for (std::size_t agent = 0; agent < agents; ++agent) single.tick(agent, 0.1f);
    }
    assert(grouped.calls == single.calls && grouped.order != single.order);
}

void on_a_schedule() {
    constexpr std::uint32_t asked[] = {0, 3, 16, 1000}, intervals[] = {1, 2, 16, 128};
    Crowd scheduled, single;
    usgraph::Schedule schedule(agents + 1);
    schedule.swap_remove(4);
    for (std::size_t agent = 0; agent < agents; ++agent) schedule.set_interval(agent, asked[agent % 4]);
    std::vector<std::uint32_t> last(agents), ticks(agents);
    for (std::uint32_t frame = 1; frame <= 256; ++frame) {
        if (frame == 50) schedule.wake(scheduled.brains.data(), 7);
        scheduled.order.clear();
        const std::size_t count = schedule.tick(scheduled.brains.data(), scheduled.keys.data(), scheduled, 1.0f / 64);
        assert(count == scheduled.order.size());
        for (const std::size_t agent : scheduled.order) {
            single.tick(agent, static_cast<float>(frame - last[agent]) / 64);
            last[agent] = frame;
            ++ticks[agent];
        }
        assert(frame != 50 || last[7] == 50);
    }
    assert(scheduled.calls == single.calls);
    for (std::size_t agent = 0; agent < agents; ++agent) assert(ticks[agent] == 256 / intervals[agent % 4] + (agent == 7));
}

int main() {
    in_groups();
    on_a_schedule();
}
