// Ticks a mixed crowd of the family `people` in each way, and compares it with a crowd that is ticked one by one.
#include <cassert>
#include <cstring>
#include <vector>

#include "people.save.hpp"
#include "robot.record.hpp"
#include "usgraph/schedule.hpp"

using namespace usl::people;
using usgraph::Status;

constexpr std::size_t agents = 700;

struct Town {
    std::vector<Brain> brains;
    std::vector<Blackboard> keys{agents};
    /// Each agent's tasks, with 100 added for an abort.
    std::vector<std::vector<int>> calls{agents};

    Town() {
        for (std::size_t agent = 0; agent < agents; ++agent) {
            brains.emplace_back(static_cast<Graph>(agent * agent / 5 % 3), agent);
            keys[agent].hunger = static_cast<float>(agent % 7) / 7;
        }
    }

    Status call(Step& step, Task task) {
        calls[step.agent].push_back(static_cast<int>(task));
        step.blackboard.hunger += 0.03f;
        step.blackboard.battery += task == Task::recharge ? 0.3f : -0.1f;
        return task == Task::eat && !step.first ? Status::Success : Status::Running;
    }

    Status eat(Step& step) { return call(step, Task::eat); }
    Status roam(Step& step) { return call(step, Task::roam); }
    Status work(Step& step, usgraph::Entity) { return call(step, Task::work); }
    Status hide(Step& step, Enum::mood) { return call(step, Task::hide); }
    Status recharge(Step& step) { return call(step, Task::recharge); }
    void abort(Step& step, Task task) { calls[step.agent].push_back(100 + static_cast<int>(task)); }

    void jobs(std::size_t agent, const Blackboard&, usgraph::Visitor<Record::jobs> visit) const {
        if (agent % 2) visit({usgraph::Entity(0), 0.7f});
    }
    float nearby(std::size_t, const Blackboard&, const Record::jobs&) const { return 1; }
    float daylight(std::size_t, const Blackboard&) const { return 1; }
};

void a_mixed_crowd() {
    Town towns[4];
    auto& [single, all, grouped, scheduled] = towns;
    usgraph::Schedule schedule(agents);
    for (std::size_t frame = 0; frame < 30; ++frame) {
        for (Town& town : towns) {
            for (std::size_t agent = frame; agent < agents; agent += 90) town.brains[agent].send_bang(0.9f);
        }
        for (std::size_t agent = 0; agent < agents; ++agent) single.brains[agent].tick_as(agent, single.keys[agent], single, 0.1f);
        tick_all(all.brains.data(), all.keys.data(), agents, all, 0.1f);
        tick_grouped(grouped.brains.data(), grouped.keys.data(), agents, grouped, 0.1f);
        schedule.tick(scheduled.brains.data(), scheduled.keys.data(), scheduled, 0.1f);
    }
    for (const Town& town : towns) assert(town.calls == single.calls && !town.calls.back().empty());
}

void the_familys_names() {
    Town town;
    Blackboard keys;
    usl::robot::Brain own;
    for (const float battery : {0.0f, 1.0f}) keys.battery = battery, own.tick(keys, town, 0.1f);
    const int recharge = static_cast<int>(Task::recharge);
    assert((town.calls[0] == std::vector<int>{recharge, 100 + recharge, static_cast<int>(Task::roam)}));

    Brain robot(own), child(Graph::child, 0);
    child.send_bang(1);
    child.tick(keys, town, 0.1f);
    assert(child.picked<Choice::live>() == Choice::live::flinch && !robot.picked<Choice::live>());
    assert(robot.picked<Choice::run>() == Choice::run::patrol && std::strcmp(NameOf(robot.graph()), "robot") == 0);
    assert(child.running() == Task::hide && robot.running() == Task::roam && keys.mood == Enum::mood::afraid);
}

void a_save_remembers_the_graph() {
    Town town;
    tick_all(town.brains.data(), town.keys.data(), agents, town, 0.1f);
    Brain brain;
    Blackboard keys;
    for (std::size_t agent = 0; agent < 6; ++agent) {
        const std::string text = save(town.brains[agent], town.keys[agent]);
        assert(load(text, brain, keys) && brain.graph() == town.brains[agent].graph() && save(brain, keys) == text);
        assert(text.find("\"people\"") != text.npos && text.find("battery") != text.npos);
    }
    const Graph before = brain.graph();
    assert(!load("[{}]", brain, keys) && brain.graph() == before);
}

int main() {
    a_save_remembers_the_graph();
    a_mixed_crowd();
    the_familys_names();
}
