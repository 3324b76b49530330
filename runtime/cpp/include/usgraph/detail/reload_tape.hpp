// Records an agent that follows edits. Each version enters the recording as a graph of its own.
#ifndef USGRAPH_DETAIL_RELOAD_TAPE_HPP
#define USGRAPH_DETAIL_RELOAD_TAPE_HPP

#include "record_tape.hpp"
#include "reload_agent.hpp"

namespace usgraph::detail::reload {

/// Values side by side in words, the widest first, as a recording has a brain or a blackboard.
struct Packed {
    std::vector<std::uint64_t> words;

    template <class Width, class Value>
    static Packed of(std::size_t count, const Width& width, const Value& value) {
        Packed packed;
        std::size_t next = 0;
        for (std::size_t wanted = 8; wanted > 0; wanted /= 2) {
            for (std::size_t at = 0; at < count; ++at) {
                if (width(at) != wanted) continue;
                if (next % 8 == 0) packed.words.push_back(0);
                packed.words.back() |= value(at) << next % 8 * 8;
                next += wanted;
            }
        }
        return packed;
    }

    friend bool differs(Packed& known, const Packed& now) {
        known.words.resize(now.words.size());
        return known.words != now.words;
    }

    friend void changes(record::Bytes& out, Packed& known, const Packed& now) {
        known.words.resize(now.words.size());
        record::Changes writer{out.room(9 * now.words.size() + 8)};
        for (std::size_t at = 0; at < now.words.size(); ++at) writer.add(at, known.words[at], now.words[at], 8);
        out.keep(writer.at);
    }
};

/// It has the members of the plain tape.
template <class Graph>
class Tape {
public:
    using Blackboard = typename Graph::Blackboard;

    Tape(const Recorder& recorder, std::size_t index, const std::string& label)
        : plain(recorder, index, label), edited(recorder, index, label), agent(index) {}

    template <class Game>
    Status tick(Agent<Graph>& brain, Blackboard& blackboard, Game& game, float dt) {
        const auto latest = brain.catch_up([&] { abort(brain, blackboard, game); });
        turn_to(latest.get());
        if (!latest) return plain.tick(brain.plain_, blackboard, game, dt);
        OwnBrain own{brain, *latest};
        OwnKeys keys{blackboard, *latest};
        return edited.tick(own, keys, game, dt);
    }

    template <class Game>
    void abort(Agent<Graph>& brain, Blackboard& blackboard, Game& game) {
        const auto held = brain.held();
        if (!held && brain.version_ != 0) return;
        turn_to(held.get());
        if (!held) return plain.abort(brain.plain_, blackboard, game);
        OwnBrain own{brain, *held};
        OwnKeys keys{blackboard, *held};
        edited.abort(own, keys, game);
    }

    /// For a crowd of which `taped` agents have a tape, in the order of their indexes.
    template <class Brain, class Game>
    friend void tick_all(Tape* tapes, std::size_t taped, Brain* brains, Blackboard* blackboards, std::size_t count, Game& game, float dt) {
        for (std::size_t at = 0, next = 0; at < count; ++at) {
            while (next < taped && tapes[next].agent < at) ++next;
            const bool is_taped = next < taped && tapes[next].agent == at;
            tell_ticked(game, at, is_taped ? tapes[next].tick(brains[at], blackboards[at], game, dt) : brains[at].tick_as(at, blackboards[at], game, dt), 0);
        }
    }

private:
    struct OwnKeys {
        Blackboard& own;
        const Version& version;
    };

    struct OwnBrain {
        Agent<Graph>& own;
        const Version& version;

        template <class Tap>
        Status tick_as(std::size_t index, OwnKeys& keys, Tap& tap, float dt) {
            Noting<std::remove_reference_t<decltype(tap.game)>> host(index, keys, tap.game, tap.log, dt);
            return own.tick_on(host, dt);
        }

        template <class Tap>
        void abort_as(std::size_t index, OwnKeys& keys, Tap& tap) {
            own.change(Noting<std::remove_reference_t<decltype(tap.game)>>(index, keys, tap.game, tap.log, 0.0f), Entry::EndPass, {});
        }
    };

    /// Whichever version is running, as the plain tape wants a graph.
    struct Edited {
        using Brain = OwnBrain;
        using Blackboard = OwnKeys;
        using SlotWords = Packed;
        using CellWords = Packed;
        static constexpr const auto& Text = Graph::Recorded::Text;
        static constexpr std::size_t Lists = Graph::Recorded::Lists;

        static Packed Slots(const Brain& brain) {
            const Rows<std::uint8_t>& widths = brain.version.slot_widths;
            return Packed::of(widths.size(), [&](std::size_t at) { return widths[at]; }, [&](std::size_t at) { return brain.own.words_[at]; });
        }

        static Packed Cells(const Blackboard& keys) {
            const std::vector<Version::Cell>& cells = keys.version.cells;
            return Packed::of(cells.size(), [&](std::size_t at) { return cells[at].member.size; }, [&](std::size_t at) { return cells[at].member.get(&keys.own); });
        }

        template <class Game>
        struct Tap {
            Game& game;
            record::Reel<Edited>& log;
        };
    };

    /// Passes every call on to the game, and notes it.
    template <class Game>
    struct Noting : Acting<Graph, Game> {
        using Base = Acting<Graph, Game>;

        Noting(std::size_t index, OwnKeys& own_keys, Game& own, record::Reel<Edited>& reel, float seconds)
            : Base(own_keys.version, index, own_keys.own, own, seconds), noted(own_keys), log(reel) {}

        float ask(std::uint32_t factor, const void* item) override {
            const float answer = Base::ask(factor, item);
            if (!item) return log.factor(factor, noted, answer);
            std::vector<std::uint64_t> row;
            add_row(row, this->version.factors[factor].list, item);
            return log.record_factor(factor, row, answer);
        }

        void visit(std::uint32_t list, const Taker& each) override {
            std::vector<std::uint64_t> rows = log.listing(noted);
            Base::visit(list, [&](const void* item) { add_row(rows, list, item), each(item); });
            log.listed(list, this->version.lists[list].widths.data(), this->version.lists[list].widths.size(), rows);
        }

        Status call(std::uint32_t task, const std::uint64_t* words) override {
            log.calling({noted, this->agent, this->dt, words[0] != 0, static_cast<Ticket>(words[1]), words[2] != 0});
            const std::uint64_t* const arguments = words + Host::call_head;
            return log.called(task, Base::call(task, words), noted, std::make_pair(arguments, arguments + this->version.tasks[task].arguments));
        }

        void abort(std::uint32_t task, Ticket ticket) override {
            Base::abort(task, ticket);
            log.aborted(task, noted);
        }

        void add_row(std::vector<std::uint64_t>& rows, std::uint32_t list, const void* item) const {
            for (const Member& scalar : this->version.lists[list].scalars) rows.push_back(scalar.get(item));
        }

        OwnKeys& noted;
        record::Reel<Edited>& log;
    };

    /// Null stands for the compiled graph.
    void turn_to(const Version* next) {
        const std::uint32_t last = std::exchange(number, next ? next->number : 0);
        if (last == number) return;
        if (!next) plain.follow(edited, Graph::Own.text.begin(), Graph::Own.text.size());
        else if (last == 0) edited.follow(plain, next->pieces, 1);
        else edited.follow(edited, next->pieces, 1);
    }

    record::Tape<typename Graph::Recorded> plain;
    record::Tape<Edited> edited;
    std::size_t agent;
    /// Of the version that it last recorded.
    std::uint32_t number = 0;
};

}  // namespace usgraph::detail::reload

#endif
