// Plays a small crowd through every part of the first release's C++ interface.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <string>
#include <vector>

#include "guard.hpp"

using namespace usl::guard;
using usgraph::Status;

constexpr std::size_t agents = 40, watched = 4;

static unsigned bits(float value) {
    unsigned word;
    std::memcpy(&word, &value, sizeof word);
    return word;
}

struct World {
    std::size_t frame = 0;
    std::vector<std::pair<std::size_t, usgraph::Ticket>> walks;

    void note(const Step& step, const char* what, std::size_t detail) const {
        if (step.agent < watched) std::printf("%zu %zu %s %zu %d\n", frame, step.agent, what, detail, step.first);
    }

    Status walk(Step& step, usgraph::Vec3 to, Param::walk::gait gait) {
        note(step, gait == Param::walk::gait::fast ? "run" : "walk", bits(to.x));
        if (step.first) walks.emplace_back(step.agent, step.ticket);
        return Status::Running;
    }

    Status shoot(Step& step, usgraph::Entity at) {
        note(step, "shoot", at.id());
        step.blackboard.health *= 1.0f - step.dt;
        return frame % 2 == 0 ? Status::Running : frame % 4 == 1 ? Status::Failure : Status::Success;
    }

    Status idle(Step& step) {
        note(step, "idle", 0);
        return step.first ? Status::Running : Status::Success;
    }

    void abort(Step& step, Task task) { note(step, "abort", std::strlen(NameOf(task))); }

    void threats(std::size_t agent, const Blackboard&, usgraph::Visitor<Record::threats> visit) const {
        for (std::size_t id = 1; id < (frame / 12 + agent) % 4; ++id) {
            const auto distance = static_cast<float>((id * 11 + frame) % 29);
            visit({usgraph::Entity(id), distance, {distance, 0.0f, 1.0f}});
        }
    }

    float visible(std::size_t, const Blackboard&, const Record::threats& threat) const { return threat.distance < 20.0f ? 0.75f : 0.0f; }
    float noise(std::size_t agent, const Blackboard&) const { return static_cast<float>((frame + agent) % 8) / 8.0f; }
};

int main() {
    World world;
    std::vector<Brain> brains;
    for (std::size_t agent = 0; agent < agents; ++agent) brains.emplace_back(agent);
    Blackboard first;
    first.role = Enum::role::guard;
    first.ammo = 5;
    std::vector<Blackboard> keys(agents, first);
    for (; world.frame < 60; ++world.frame) {
        if (world.frame % 2 == 0) {
            tick_all(brains.data(), keys.data(), agents, world, 0.25f);
        } else {
            brains[0].tick(keys[0], world, 0.25f);
            for (std::size_t agent = 1; agent < agents; ++agent) brains[agent].tick_as(agent, keys[agent], world, 0.25f);
        }
        if (world.frame % 5 == 4) {
            for (const auto& [agent, ticket] : world.walks) brains[agent].finish(ticket, true);
            world.walks.clear();
            brains[1].rethink();
            std::vector<std::pair<std::string, unsigned>> scores;
            const auto report = [&](const usgraph::Score& it) { scores.emplace_back(it.evaluator, bits(it.score)); };
            brains[0].explain(keys[0], world, report);
            for (std::size_t agent = 1; agent < watched; ++agent) brains[agent].explain_as(agent, keys[agent], world, report);
            std::sort(scores.begin(), scores.end());
            for (const auto& [evaluator, score] : scores) std::printf("score %s %u\n", evaluator.c_str(), score);
            int shooting = 0;
            unsigned health = 0;
            for (const Brain& brain : brains) shooting += brain.running() == Task::shoot;
            for (const Blackboard& own : keys) health ^= bits(own.health);
            std::printf("crowd %d %u\n", shooting, health);
        }
        if (world.frame % 17 == 16) {
            brains[0].abort(keys[0], world);
            brains[1].abort_as(1, keys[1], world);
        }
    }
}
