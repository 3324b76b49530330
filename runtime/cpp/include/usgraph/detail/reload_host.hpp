// The game as the runner sees it. Numbers are those of the version that is running.
#ifndef USGRAPH_DETAIL_RELOAD_HOST_HPP
#define USGRAPH_DETAIL_RELOAD_HOST_HPP

#include "game.hpp"
#include "pick.hpp"
#include "reload_code.hpp"

namespace usgraph::detail::reload {

/// Takes the address of each record.
using Taker = Visitor<const void*>;

/// For a call that has no game, such as `finish`.
struct Host {
    /// A call's words are `first`, its ticket and `cleanup`; and then its arguments.
    static constexpr std::size_t call_head = 3;

    explicit Host(const Version& running) : version(running) {}
    Host(const Host&) = delete;
    virtual ~Host() = default;

    virtual float ask(std::uint32_t /* factor */, const void* /* record */) { return 0.0f; }
    virtual void visit(std::uint32_t /* list */, const Taker&) {}
    virtual Status call(std::uint32_t /* task */, const std::uint64_t* /* words */) { return Status::Failure; }
    virtual void abort(std::uint32_t /* task */, Ticket) {}
    virtual void report(const Score&) {}

    const Version& version;
    /// The blackboard, and the same if it may be changed.
    const void* keys = nullptr;
    void* changeable_keys = nullptr;
};

template <class Graph, class Game>
struct Sensing : Host {
    using Blackboard = typename Graph::Blackboard;

    Sensing(const Version& running, std::size_t index, const Blackboard& blackboard, Game& own) : Host(running), agent(index), game(own) {
        keys = &blackboard;
    }

    float ask(std::uint32_t factor, const void* record) override {
        return Graph::Ask(version.factors[factor].compiled, game, agent, *static_cast<const Blackboard*>(keys), record);
    }

    void visit(std::uint32_t list, const Taker& each) override {
        Graph::Visit(version.lists[list].compiled, game, agent, *static_cast<const Blackboard*>(keys), each);
    }

    std::size_t agent;
    Game& game;
};

template <class Graph, class Game>
struct Explaining : Sensing<Graph, Game> {
    Explaining(const Version& running, std::size_t index, const typename Graph::Blackboard& blackboard, Game& own, Visitor<Score> to)
        : Sensing<Graph, Game>(running, index, blackboard, own), reporter(to) {}

    void report(const Score& score) override { reporter(score); }

    Visitor<Score> reporter;
};

template <class Graph, class Game>
struct Acting : Sensing<Graph, Game> {
    using Blackboard = typename Graph::Blackboard;

    Acting(const Version& running, std::size_t index, Blackboard& blackboard, Game& own, float seconds)
        : Sensing<Graph, Game>(running, index, blackboard, own), dt(seconds) {
        this->changeable_keys = &blackboard;
    }

    Status call(std::uint32_t task, const std::uint64_t* words) override {
        Step<Blackboard> own = step(words[0] != 0, static_cast<Ticket>(words[1]), words[2] != 0);
        return Graph::Perform(this->version.tasks[task].compiled, this->game, own, words + Host::call_head);
    }

    void abort(std::uint32_t task, Ticket ticket) override {
        Step<Blackboard> own = step(false, ticket, false);
        tell_abort(this->game, own, static_cast<typename Graph::Task>(this->version.tasks[task].compiled));
    }

    Step<Blackboard> step(bool first, Ticket ticket, bool cleanup) const {
        return {*static_cast<Blackboard*>(this->changeable_keys), this->agent, dt, first, ticket, cleanup};
    }

    float dt;
};

}  // namespace usgraph::detail::reload

#endif
