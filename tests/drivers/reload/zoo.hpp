// The game of keeper.usl. It notes each call, and ends the program if it is handed a value that its type lacks.
#pragma once

#include <cstdlib>
#include <iterator>

#include "keeper.reload.hpp"

using namespace usl::keeper;

struct Zoo {
    std::string calls;
    std::vector<Record::beasts> pens;

    usgraph::Status note(const Step& step, const std::string& call) {
        if (step.blackboard.temper > Enum::mood::cross) std::abort();
        calls += call + (step.first ? "! " : " ");
        return usgraph::Status::Running;
    }

    usgraph::Status eat(Step& step, float portion) { return note(step, "eat" + std::to_string(usgraph::detail::to_int(portion))); }
    usgraph::Status sweep(Step& step) { return note(step, "sweep"); }
    usgraph::Status look(Step& step, usgraph::Vec3 at) { return note(step, "look" + std::to_string(usgraph::detail::to_int(at.y))); }
    usgraph::Status soothe(Step& step, usgraph::Entity, Enum::mood how) {
        if (how > Enum::mood::cross) std::abort();
        return note(step, how == Enum::mood::calm ? "soothe" : "scold");
    }

    void abort(Step& step, Task task) { note(step, std::string("abort_") + NameOf(task)); }
    float daylight(std::size_t, const Blackboard&) const { return 1.0f; }
    float seen(std::size_t, const Blackboard&, const Record::beasts& beast) const { return beast.close; }

    void beasts(std::size_t, const Blackboard&, usgraph::Visitor<Record::beasts> visit) const {
        for (const Record::beasts& beast : pens) visit(beast);
    }
};

inline std::string contents(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

/// Mends the length and the checksum, gives the file to the game, and plays on with every member of a brain.
inline bool play_with(std::string file) {
    constexpr std::size_t line = 18, head = line + 8;
    if (file.size() >= head) {
        const std::uint32_t seal[] = {static_cast<std::uint32_t>(file.size() - head), usgraph::detail::reload::checksum(std::string_view(file).substr(head))};
        std::memcpy(&file[line], seal, sizeof seal);
    }
    if (!Reload::reloader().take(file)) return false;
    // These come from the last file that was accepted.
    static Reload::Brain brains[3];
    static Blackboard keys[3];
    Zoo zoo;
    Reload::Tape tape(usgraph::Recorder::ring(4096), 0, "keeper");
    keys[1].hunger = 0.0f;
    for (int turn = 0; turn < 5; ++turn) {
        if (turn == 1) zoo.pens = {{usgraph::Entity(1), 0.7f, true}, {usgraph::Entity(2), 0.9f, true}};
        if (turn == 2) zoo.pens.clear(), brains[0].abort(keys[0], zoo), brains[1].rethink();
        if (turn >= 3) brains[2].send_roar({1.0f, 2.0f, 3.0f}, 0.5f);
        tick_all(&tape, 1, brains, keys, 3, zoo, 0.1f);
        brains[1].for_each_running([&](Task task, usgraph::Ticket ticket) { zoo.calls += NameOf(task), brains[1].finish(ticket, true); });
        brains[0].explain(keys[0], zoo, [&](const usgraph::Score& score) { zoo.calls += score.evaluator; });
    }
    static_cast<void>(load(save(brains[2], keys[2]), brains[2], keys[2]));
    return true;
}
