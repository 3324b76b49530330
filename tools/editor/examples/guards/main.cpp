// The guards in C++, on a quiet night. `guards PORT MACHINE` plays until its input is closed, streams a recording, and
// reloads the machine file when it changes. It prints the port, and then each task that the tower's guard starts.
#include <poll.h>

#include <iostream>

#include "guard.reload.hpp"
#include "usgraph/stream.hpp"

using namespace usl::guard;

struct Castle {
    static usgraph::Status work(const Step& step, Task task) {
        if (step.first && step.agent == 1) std::cout << NameOf(task) << std::endl;
        return usgraph::Status::Running;
    }

    usgraph::Status patrol(Step& step) { return work(step, Task::patrol); }
    usgraph::Status rest(Step& step) { return work(step, Task::rest); }
    usgraph::Status ring_bell(Step& step) { return work(step, Task::ring_bell), usgraph::Status::Success; }
    usgraph::Status chase(Step& step, float) { return work(step, Task::chase); }
    usgraph::Status hide(Step& step) { return work(step, Task::hide); }
};

int main(int count, char** words) {
    if (count != 3) return std::cerr << "usage: guards PORT MACHINE\n", 2;
    const auto recorder = usgraph::Recorder::stream(static_cast<std::uint16_t>(std::atoi(words[1])));
    std::cout << recorder.port() << std::endl;
    Reload::reloader().watch(words[2]);
    Reload::Tape tapes[] = {{recorder, 0, "Gate"}, {recorder, 1, "Tower"}};
    Reload::Brain brains[2];
    Blackboard blackboards[2];
    Castle castle;
    for (pollfd input{0, POLLIN, 0}; poll(&input, 1, 100) == 0;) tick_all(tapes, 2, brains, blackboards, 2, castle, 0.1f);
}
