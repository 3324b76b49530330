// A brain that follows edits of its graph: it runs the compiled code until there is one, and then the runner.
#ifndef USGRAPH_DETAIL_RELOAD_AGENT_HPP
#define USGRAPH_DETAIL_RELOAD_AGENT_HPP

#include <initializer_list>

#include "../reloader.hpp"
#include "reload_run.hpp"
#include "save_agent.hpp"

namespace usgraph::detail::reload {

template <class Graph>
class Tape;

/// Its members are those of the plain brain. Its data's names end in `_`, so that no event's field can hide one.
template <class Graph>
class Agent {
public:
    using Blackboard = typename Graph::Blackboard;
    using Task = typename Graph::Task;

    Agent() = default;
    explicit Agent(std::uint64_t seed) : plain_(seed), seed_(seed) {}

    template <class Game>
    Status tick(Blackboard& blackboard, Game& game, float dt) {
        return tick_as(0, blackboard, game, dt);
    }

    template <class Game>
    Status tick_as(std::size_t agent, Blackboard& blackboard, Game& game, float dt) {
        const Held latest = catch_up([&] { abort_as(agent, blackboard, game); });
        if (!latest) return plain_.tick_as(agent, blackboard, game, dt);
        Acting<Graph, Game> host(*latest, agent, blackboard, game, dt);
        return tick_on(host, dt);
    }

    template <class Game>
    void abort(Blackboard& blackboard, Game& game) {
        abort_as(0, blackboard, game);
    }

    template <class Game>
    void abort_as(std::size_t agent, Blackboard& blackboard, Game& game) {
        if (version_ == 0) return plain_.abort_as(agent, blackboard, game);
        if (const Held own = held()) change(Acting<Graph, Game>(*own, agent, blackboard, game, 0.0f), Entry::EndPass, {});
    }

    void rethink() {
        if (version_ == 0) return plain_.rethink();
        if (const Held own = held()) change(Host(*own), Entry::MakeDue, {});
    }

    bool finish(Ticket ticket, bool success) {
        if (version_ == 0) return plain_.finish(ticket, success);
        const Held own = held();
        return own && change(Host(*own), Entry::Finish, {static_cast<std::uint64_t>(ticket), to_word(success)}).value_or(0) != 0;
    }

    template <class Visit>
    void for_each_running(Visit&& visit) const {
        if (version_ == 0) return plain_.for_each_running(visit);
        const Held own = held();
        for (std::uint64_t strand = 0; own && strand < own->layout.strands.size(); ++strand) {
            const std::optional<std::uint64_t> task = inspect(Host(*own), Entry::TaskIn, strand);
            if (!task) return;
            if (*task >= own->tasks.size()) continue;
            const std::optional<std::uint64_t> ticket = inspect(Host(*own), Entry::TicketIn, strand);
            if (!ticket) return;
            visit(static_cast<Task>(own->tasks[*task].compiled), static_cast<Ticket>(*ticket));
        }
    }

    std::optional<Task> running() const {
        std::optional<Task> first;
        for_each_running([&](Task task, Ticket) { first = first.value_or(task); });
        return first;
    }

    /// An evaluator that the compiled graph lacks is none.
    template <class Of>
    std::optional<Of> picked() const {
        if (version_ == 0) return plain_.template picked<Of>();
        const Held own = savable();
        const saves::Layout& compiled = *Graph::Own.layout;
        for (std::size_t level = 0; own && level < own->layout.levels.size(); ++level) {
            const saves::Slot slot = own->layout.levels[level].frame;
            if (slot == no_index || words_[slot] == 0) continue;
            const std::string_view name = own->layout.frames[words_[slot] - 1].name;
            const saves::FrameRow* same = saves::first_of(compiled.frames, [&](const saves::FrameRow& it) { return name == it.name; });
            if (!same) continue;
            typename Graph::Plain twin;
            compiled.slots[compiled.levels[same->level].frame].set(&twin, static_cast<std::uint64_t>(same - compiled.frames.begin()) + 1);
            if (const std::optional<Of> found = twin.template picked<Of>()) return found;
        }
        return std::nullopt;
    }

    template <class Game, class Report>
    void explain(const Blackboard& blackboard, Game& game, Report&& report) const {
        explain_as(0, blackboard, game, report);
    }

    template <class Game, class Report>
    void explain_as(std::size_t agent, const Blackboard& blackboard, Game& game, Report&& report) const {
        if (version_ == 0) return plain_.explain_as(agent, blackboard, game, report);
        const auto each = [&](const Score& score) { report(score); };
        if (const Held own = held()) inspect(Explaining<Graph, Game>(*own, agent, blackboard, game, each), Entry::Explain, 0);
    }

    /// As the plain `save`. The text names what it holds, so a build without reloading loads it too.
    template <class Map = saves::SameEntity>
    friend std::string save(const Agent& brain, const Blackboard& blackboard, Map map = Map()) {
        const Held own = brain.savable();
        const typename Graph::Plain unused(brain.seed_);
        if (own) return saves::save_agent(own->layout, brain.words_.at, &blackboard, map);
        return saves::save_agent(*Graph::Own.layout, brain.version_ == 0 ? &brain.plain_ : &unused, &blackboard, map);
    }

    /// As the plain `load`, into the latest version.
    template <class Map = saves::SameEntity>
    friend Loaded load(std::string_view text, Agent& brain, Blackboard& blackboard, Map map = Map()) {
        const Held latest = newest();
        Agent loaded(brain.seed_);
        loaded.version_ = latest ? latest->number : 0;
        Loaded result = latest ? saves::load_agent(latest->layout, text, loaded.words_, blackboard, map)
                               : saves::load_agent(*Graph::Own.layout, text, loaded.plain_, blackboard, map);
        if (result) brain = loaded;
        return result;
    }

protected:
    typename Graph::Plain* Unedited() { return version_ == 0 ? &plain_ : nullptr; }

    /// A version that no longer declares the event drops it.
    void Send(std::size_t event, std::initializer_list<std::uint64_t> scalars) {
        const Held own = held();
        if (!own || own->events[event].entry == no_index) return;
        std::vector<std::uint64_t> arguments;
        for (const std::uint32_t scalar : own->events[event].scalars) arguments.push_back(scalars.begin()[scalar]);
        Host host(*own);
        settle(*own, Run(host, words_.at, words_.at).call(own->events[event].entry, arguments.data(), arguments.size()));
    }

private:
    friend class Tape<Graph>;
    using Held = std::shared_ptr<const Version>;

    /// Null for the compiled graph.
    static Held newest() {
        const std::uint32_t number = Graph::Watcher().poll();
        return number == 0 ? nullptr : Graph::Watcher().find(number);
    }

    Held held() const { return Graph::Watcher().find(version_); }

    Held savable() const {
        const Held own = held();
        return own && can_save(own->layout, words_.at) ? own : nullptr;
    }

    /// Moves to the latest version, and gives it. Where the running step is gone, the old version first ends the pass.
    template <class EndPass>
    Held catch_up(const EndPass& end_pass) {
        Held latest = newest();
        if (version_ != (latest ? latest->number : 0) && !carry(latest.get(), false)) {
            end_pass();
            carry(latest.get(), true);
        }
        return latest;
    }

    /// Unless told to `restart`, it changes nothing where the pass would be lost. A brain whose version has been forgotten
    /// starts as a new one.
    bool carry(const Version* to, bool restart) {
        saves::SavedBrain saved;
        if (version_ == 0) saved = saves::Storer{*Graph::Own.layout, &plain_}.save();
        else if (const Held own = savable()) saved = saves::Storer{own->layout, words_.at}.save();
        // The seed outlasts versions that draw nothing.
        saved.random = saved.random.value_or(seed_);
        Agent moved(*saved.random);
        moved.version_ = to ? to->number : 0;
        const saves::Loader loader = to ? saves::Loader{to->layout, saved, moved.words_.at} : saves::Loader{*Graph::Own.layout, saved, &moved.plain_};
        if (loader.load() && !restart) return false;
        *this = moved;
        return true;
    }

    Status tick_on(Host& host, float dt) {
        const std::uint64_t status = change(host, Entry::Tick, {tick_micros(dt)}).value_or(UINT64_MAX);
        return static_cast<Status>(saves::least(status, static_cast<std::uint64_t>(Status::Failure)));
    }

    template <class Own>
    std::optional<std::uint64_t> change(Own&& host, Entry entry, std::initializer_list<std::uint64_t> arguments) {
        return settle(host.version, Run(host, words_.at, words_.at).call(static_cast<std::uint32_t>(entry), arguments.begin(), arguments.size()));
    }

    std::optional<std::uint64_t> settle(const Version& own, std::optional<std::uint64_t> result) {
        if (!result) Graph::Watcher().give_up(own), *this = Agent(seed_);
        return result;
    }

    std::optional<std::uint64_t> inspect(Host&& host, Entry entry, std::uint64_t argument) const {
        const std::optional<std::uint64_t> result = Run(host, words_.at, nullptr).call(static_cast<std::uint32_t>(entry), &argument, 1);
        if (!result) Graph::Watcher().give_up(host.version);
        return result;
    }

    /// Holds the state while `version_` is 0, and `words_` do otherwise.
    typename Graph::Plain plain_;
    std::uint32_t version_ = 0;
    std::uint64_t seed_ = 0;
    Array<std::uint64_t, Graph::Own.room> words_{};
};

/// Ticks each agent in turn, under its index from `first` on.
template <class Brain, class Game>
void tick_all_from(std::size_t first, Brain* brains, typename Brain::Blackboard* blackboards, std::size_t count, Game& game, float dt) {
    for (std::size_t at = 0; at < count; ++at) tell_ticked(game, first + at, brains[at].tick_as(first + at, blackboards[at], game, dt), 0);
}

template <class Brain, class Game>
void tick_all(Brain* brains, typename Brain::Blackboard* blackboards, std::size_t count, Game& game, float dt) {
    reload::tick_all_from(0, brains, blackboards, count, game, dt);
}

}  // namespace usgraph::detail::reload

#endif
