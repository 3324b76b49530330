// A sentry on a wall, and two intruders who creep up on it.
#include <cstdio>
#include <vector>

#include "sentry.hpp"

using usgraph::Status;
using namespace usl::sentry;

struct World {
    struct Intruder {
        const char* name;
        float distance;
        bool alive = true;
    };

    std::vector<Intruder> people = {{"the thief", 25.8f}, {"the spy", 33.0f}};
    float time = 0.0f;

    Status pace(Step& step, float speed) {
        if (step.first) std::printf("%.2f s  paces at %.1f m/s\n", time, speed);
        return Status::Running;
    }

    Status shoot(Step&, usgraph::Entity at) {
        Intruder& target = people[at.id()];
        target.alive = false;
        std::printf("%.2f s  shoots %s at %.1f m\n", time, target.name, target.distance);
        return Status::Success;
    }

    void abort(Step&, Task task) { std::printf("%.2f s  breaks off %s\n", time, NameOf(task)); }

    void intruders(std::size_t, const Blackboard&, usgraph::Visitor<Record::intruders> visit) const {
        for (std::size_t index = 0; index < people.size(); ++index) {
            if (people[index].alive) visit({usgraph::Entity(index), people[index].distance});
        }
    }

    float visible(std::size_t, const Blackboard&, const Record::intruders& intruder) const {
        return intruder.distance < 25.0f ? 1.0f : 0.0f;
    }
};

int main() {
    World world;
    Brain brain(1);
    Blackboard blackboard;
    const float dt = 0.25f;
    for (; world.time < 10.0f; world.time += dt) {
        brain.tick(blackboard, world, dt);
        for (World::Intruder& intruder : world.people) intruder.distance -= 2.0f * dt;
    }
    std::printf("ammo left: %d\n", blackboard.ammo);
}
