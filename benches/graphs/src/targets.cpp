// The C++ side of targets.rs: the same game, with and without a slice.
#include <vector>

#include "turret.hpp"

using namespace usl::turret;

namespace {

constexpr std::size_t each = 32;

struct Visited {
    std::vector<Record::threats> records;
    /// A length that the compiler does not know, as a game's lists have.
    volatile std::size_t length = each;
    std::uint64_t hits = 0, aborts = 0;

    __attribute__((noinline)) void hit(usgraph::Entity victim) { hits += victim.id(); }

    usgraph::Status attack(Step&, usgraph::Entity victim) {
        hit(victim);
        return usgraph::Status::Running;
    }

    void abort(Step&, Task) { ++aborts; }

    template <class Visit>
    void threats(std::size_t agent, const Blackboard&, Visit visit) const {
        for (const auto *record = &records[agent * each], *end = record + length; record != end; ++record) visit(*record);
    }
};

struct Sliced : Visited {
    usgraph::Slice<Record::threats> threats_slice(std::size_t agent, const Blackboard&) const {
        return {&records[agent * each], length};
    }
};

Sliced game;
std::vector<Brain> brains[2];
std::vector<Blackboard> blackboards[2];

void sense(const float* values, std::size_t agents) {
    if (brains[0].size() != agents) {
        for (auto& crowd : brains) crowd.assign(agents, Brain());
        for (auto& crowd : blackboards) crowd.assign(agents, Blackboard());
    }
    game.records.clear();
    for (std::size_t at = 0; at < agents * each; ++at, values += 4) {
        game.records.push_back({usgraph::Entity(at % each), values[0], values[1], values[2], values[3]});
    }
}

std::uint64_t tick(bool sliced) {
    game.hits = 0;
    if (sliced) {
        tick_all(brains[0].data(), blackboards[0].data(), brains[0].size(), game, 0.01f);
    } else {
        tick_all(brains[1].data(), blackboards[1].data(), brains[1].size(), static_cast<Visited&>(game), 0.01f);
    }
    return game.hits;
}

}  // namespace

struct Targets {
    decltype(&::sense) sense;
    decltype(&::tick) tick;
};

extern "C" const Targets TARGETS = {::sense, ::tick};
