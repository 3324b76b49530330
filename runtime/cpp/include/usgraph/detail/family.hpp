// A brain that can run any graph of a family, and how a crowd of them is ticked.
#ifndef USGRAPH_DETAIL_FAMILY_HPP
#define USGRAPH_DETAIL_FAMILY_HPP

#include <variant>

#include "crowd.hpp"
#include "time.hpp"

namespace usgraph::detail {

/// `Graph` numbers the `Brains` in order.
template <class Graph, class Blackboard, class... Brains>
class AnyBrain : public OfFamily {
    /// Calls `function` with the brain that `held` is, without the exceptions of `std::visit`.
    template <std::size_t Index = 0, class Held, class Function>
    static decltype(auto) with(Held& held, Function& function) {
        if constexpr (Index + 1 < sizeof...(Brains)) {
            if (held.index() != Index) return with<Index + 1>(held, function);
        }
        return function(*std::get_if<Index>(&held));
    }

    std::variant<Brains...> own;

public:
    /// A brain of the first graph, with the seed 0.
    AnyBrain() = default;

    /// A brain of this graph, between passes.
    AnyBrain(Graph which, std::uint64_t seed) {
        std::size_t index = 0;
        ((index++ == static_cast<std::size_t>(which) ? void(own = std::variant<Brains...>(Brains(seed))) : void()), ...);
    }

    /// A copy of one graph's brain.
    template <class Brain, class = std::enable_if_t<(std::is_same_v<Brain, Brains> || ...)>>
    AnyBrain(const Brain& brain) : own(brain) {}

    Graph graph() const { return static_cast<Graph>(own.index()); }

    /// The brain, if it is of that graph, or else null.
    template <class Brain>
    Brain* get_if() { return std::get_if<Brain>(&own); }

    template <class Function>
    decltype(auto) visit(Function&& function) { return with(own, function); }
    template <class Function>
    decltype(auto) visit(Function&& function) const { return with(own, function); }

    template <class Game>
    Status tick(Blackboard& blackboard, Game& game, float dt) { return tick_as(0, blackboard, game, dt); }

    template <class Game>
    Status tick_as(std::size_t agent, Blackboard& blackboard, Game& game, float dt) {
        return visit([&](auto& brain) { return brain.tick_as(agent, blackboard, game, dt); });
    }

    template <class Game>
    void abort(Blackboard& blackboard, Game& game) { abort_as(0, blackboard, game); }

    template <class Game>
    void abort_as(std::size_t agent, Blackboard& blackboard, Game& game) {
        visit([&](auto& brain) { brain.abort_as(agent, blackboard, game); });
    }

    void rethink() { visit([](auto& brain) { brain.rethink(); }); }
    bool finish(Ticket ticket, bool success) { return visit([&](auto& brain) { return brain.finish(ticket, success); }); }
    auto running() const { return visit([](const auto& brain) { return brain.running(); }); }

    template <class Visit>
    void for_each_running(Visit&& each) const { visit([&](const auto& brain) { brain.for_each_running(each); }); }

    template <class Of>
    auto picked() const { return visit([](const auto& brain) { return brain.template picked<Of>(); }); }

    template <class Game, class Report>
    void explain(const Blackboard& blackboard, Game& game, Report&& report) const { explain_as(0, blackboard, game, report); }

    template <class Game, class Report>
    void explain_as(std::size_t agent, const Blackboard& blackboard, Game& game, Report&& report) const {
        visit([&](const auto& brain) { brain.explain_as(agent, blackboard, game, report); });
    }
};

template <class Brain, class Game>
using TickerOf = typename Inside::TickerOf<std::decay_t<Brain>, Game>::Type;

/// Takes every 256 agents graph by graph. One whose graph a task changes before its turn misses that tick.
template <class Any, class Blackboard, class Game, class Timing>
auto tick_chosen(Chosen chosen, Any* brains, Blackboard* blackboards, Game& game, const Timing& time)
    -> std::enable_if_t<std::is_base_of_v<OfFamily, Any>> {
    for (std::size_t size; chosen.count > 0; chosen.count -= size, chosen.places += size) {
        size = chosen.count < 256 ? chosen.count : 256;
        const Groups groups(size, [&](std::size_t index) { return brains[chosen.places[index]].graph(); });
        for (const std::size_t leader : groups.firsts) {
            if (leader == Groups::end) continue;
            std::uint32_t alike[256];
            std::size_t members = 0;
            groups.each_from(leader, [&](std::size_t index) { prefetch(brains + (alike[members++] = chosen.places[index]), 256); });
            brains[chosen.places[leader]].visit([&](auto& first) {
                const auto own = [brains](std::size_t place) {
                    auto* brain = brains[place].template get_if<std::decay_t<decltype(first)>>();
                    return brain ? &Inside::state(*brain) : nullptr;
                };
                tick_apart<TickerOf<decltype(first), Game>>(Chosen{chosen.first, alike, members}, own, blackboards, game, time);
            });
        }
    }
}

template <class Any, class Blackboard, class Game>
void tick_mixed(std::size_t first, Any* brains, Blackboard* blackboards, std::size_t count, Game& game, float dt) {
    const Time length{dt, tick_micros(dt)};
    std::uint32_t order[256];
    for (std::uint32_t index = 0; index < 256; ++index) order[index] = index;
    for (std::size_t size; count > 0; count -= size, first += size, brains += size, blackboards += size) {
        size = count < 256 ? count : 256;
        tick_chosen(Chosen{first, order, size}, brains, blackboards, game, [length](std::size_t) { return length; });
    }
}

}  // namespace usgraph::detail

#endif
