// Plays scripts on generated C++, as src/reference.rs does on the interpreter. It reads words from standard input, and
// writes each trial's log and then an empty line to standard output.
#pragma once

#include <cstdio>
#include <cstdlib>

#include "usgraph/detail/lanes.hpp"
#include "usgraph/detail/pick.hpp"

namespace driver {

using Word = std::uint64_t;
enum Kind : Word { Call, Abort, Finish, Status, Keys, Score, Running, Slots };
inline constexpr Word most_agents = 256;

inline Word output[1 << 16];
inline const Word* cursor = nullptr;
inline std::size_t written = 1;

/// Takes each line of the log, after its length. A test inside an engine replaces it, and sets `cursor` itself.
inline void (*emit)(const Word*, std::size_t) = [](const Word* words, std::size_t count) { std::fwrite(words, sizeof(Word), count, stdout); };

inline void read_input() {
    static Word input[1 << 24];
    cursor = input;
    if (std::fread(input, 1, sizeof input, stdin) == sizeof input) std::abort();
}

inline Word next() { return *cursor++; }

inline void put(Word word) { output[written++] = word; }
inline void put(bool value) { put(Word{value}); }
inline void put(std::int32_t value) { put(usgraph::detail::to_word(value)); }
inline void put(float value) { put(usgraph::detail::is_nan(value) ? 0x7FC00000 : usgraph::detail::to_word(value)); }
inline void put(usgraph::Entity value) { put(usgraph::detail::to_word(value)); }
inline void put(usgraph::Vec3 value) { put(value.x), put(value.y), put(value.z); }
inline void put(usgraph::Rotator value) { put(value.pitch), put(value.yaw), put(value.roll); }
inline void put(usgraph::Name value) { put(value.low), put(value.high); }
template <class Enum, class = std::enable_if_t<std::is_enum_v<Enum>>>
void put(Enum value) { put(static_cast<Word>(value)); }

inline void end_line() {
    output[0] = written - 1;
    emit(output, written);
    written = 1;
}

template <class... Values>
void line(Values... values) {
    (put(values), ...);
    end_line();
}

inline void take(float& to, Word word) { to = usgraph::detail::as_float(word); }
inline void take(usgraph::Entity& to, Word word) { to = usgraph::detail::as_entity(word); }
template <class Whole>
void take(Whole& to, Word word) { to = static_cast<Whole>(usgraph::detail::as_int(word)); }

/// The value whose parts start here.
template <class Value>
Value taken(const Word* words) {
    Value value{};
    if constexpr (std::is_same_v<Value, usgraph::Vec3>) {
        take(value.x, words[0]), take(value.y, words[1]), take(value.z, words[2]);
    } else if constexpr (std::is_same_v<Value, usgraph::Rotator>) {
        take(value.pitch, words[0]), take(value.yaw, words[1]), take(value.roll, words[2]);
    } else if constexpr (std::is_same_v<Value, usgraph::Name>) {
        take(value.low, words[0]), take(value.high, words[1]);
    } else {
        take(value, words[0]);
    }
    return value;
}

inline Word hash(const char* name) {
    Word sum = 0xCBF29CE484222325u;
    for (; *name; ++name) sum = (sum ^ static_cast<unsigned char>(*name)) * 0x100000001B3u;
    return sum;
}

/// A record, with the words that hold the answers of the game's factors.
template <class Record>
struct Row : Record {
    const Word* factors;
};

/// What `list(visit)` visits. It lasts until the next call.
template <class Record, class List>
usgraph::Slice<Record> collect(const List& list) {
    static Record records[2048];
    std::size_t count = 0;
    list([&](const Record& record) {
        if (count == sizeof records / sizeof record) std::abort();
        records[count++] = record;
    });
    return {records, count};
}

/// The part of a game that is the same for every graph.
struct Game {
    struct Agent {
        float factors[64] = {};
        /// Each points at its order's words: the count and width of the records, or how the task behaves.
        const Word* lists[64] = {};
        const Word* behaviours[64] = {};
        Word calls[64] = {};
        std::uint32_t ticket = 0;
        usgraph::Status status = usgraph::Status::Running;
    };

    Agent Agents[most_agents];
    void (*Write)(void* blackboard, const Word* cell_and_value) = nullptr;

    /// Follows the task's log line.
    usgraph::Status Act(Word agent, Word task, void* blackboard) const {
        static const Word quick[] = {1, 1, 0};
        const Word* behaviour = Agents[agent].behaviours[task] ? Agents[agent].behaviours[task] : quick;
        if (behaviour[2]) Write(blackboard, behaviour + 3);
        if (Agents[agent].calls[task] < behaviour[0]) return usgraph::Status::Running;
        return behaviour[1] ? usgraph::Status::Success : usgraph::Status::Failure;
    }

    template <class Step, class... Arguments>
    usgraph::Status Perform(Word task, Step& step, Arguments... arguments) {
        Agent& agent = Agents[step.agent];
        agent.calls[task] = step.first ? 1 : agent.calls[task] + 1;
        if (agent.ticket < static_cast<std::uint32_t>(step.ticket)) agent.ticket = static_cast<std::uint32_t>(step.ticket);
        line(Call, Word{step.agent}, task, step.first, step.ticket, arguments...);
        return Act(step.agent, task, &step.blackboard);
    }

    template <class Step, class Task>
    void abort(Step& step, Task task) {
        line(Abort, Word{step.agent}, task, step.ticket);
        Act(step.agent, static_cast<Word>(task), &step.blackboard);
    }

    void PassEnded(std::size_t agent, usgraph::Status status) { Agents[agent].status = status; }

    /// Carries out an order that concerns the game alone.
    void Obey(Word order, Agent& agent, void* blackboard) {
        const Word* words = cursor;
        if (order == 0) Write(blackboard, words), cursor += 3;
        if (order == 1) take(agent.factors[words[0]], words[1]), cursor += 2;
        if (order == 2) agent.lists[words[0]] = words + 1, cursor += 3 + words[1] * words[2];
        if (order == 3) agent.behaviours[words[0]] = words + 1, cursor += 7;
    }
};

struct Reporter {
    Word agent;

    USGRAPH_NOINLINE void operator()(const usgraph::Score& score) const {
        put(Score), put(agent), put(hash(score.choice)), put(hash(score.evaluator));
        put(score.target), put(score.score), put(score.picked), put(hash(score.list ? score.list : ""));
        for (std::size_t at = 0; at < score.pair_count; ++at) put(score.pairs[at].input), put(score.pairs[at].value);
        end_line();
    }
};

template <class Brain, class Blackboard, class OwnGame>
void play() {
    static OwnGame game;
    static Brain brains[most_agents];
    static Blackboard blackboards[most_agents];
    game.Write = [](void* blackboard, const Word* words) { OwnGame::Assign(*static_cast<Blackboard*>(blackboard), words); };
    const Word count = next(), turns = next();
    if (count > most_agents) std::abort();
    for (Word agent = 0; agent < count; ++agent) brains[agent] = Brain(next());
    for (Word turn = 0; turn < turns; ++turn) {
        const float dt = usgraph::detail::as_float(next());
        for (Word agent = 0; agent < count; ++agent) {
            for (Word orders = next(); orders > 0; --orders) {
                const Word order = next();
                game.Obey(order, game.Agents[agent], &blackboards[agent]);
                if (order == 4) {
                    const bool success = next() != 0;
                    const auto ticket = static_cast<usgraph::Ticket>(game.Agents[agent].ticket - static_cast<std::uint32_t>(next()));
                    line(Finish, agent, brains[agent].finish(ticket, success));
                }
                if (order == 5) brains[agent].abort_as(agent, blackboards[agent], game);
                if (order == 6) brains[agent].rethink();
                if (order == 7) OwnGame::Send(brains[agent], cursor[0], cursor + 2), cursor += 2 + cursor[1];
            }
        }
        // Turns go round: one by one, and as a crowd with each width of vector.
        usgraph::detail::limit_width(static_cast<usgraph::detail::Width>(turn % 4 ? turn % 4 : 3));
        for (Word agent = 0; agent < count; ++agent) {
            game.Agents[agent].status = turn % 4 ? usgraph::Status::Running : brains[agent].tick_as(agent, blackboards[agent], game, dt);
        }
        if (turn % 4) tick_all(brains, blackboards, count, game, dt);
        for (Word agent = 0; agent < count; ++agent) {
            put(Status), put(agent), put(game.Agents[agent].status), end_line();
            put(Keys), put(agent), OwnGame::Report(blackboards[agent]), end_line();
#ifdef DRIVER_SLOTS
            put(Slots), put(agent), OwnGame::ReportSlots(brains[agent]), end_line();
#endif
            brains[agent].for_each_running([agent](auto task, usgraph::Ticket ticket) { line(Running, agent, task, ticket); });
            brains[agent].explain_as(agent, blackboards[agent], game, Reporter{agent});
        }
    }
    end_line();
}

}  // namespace driver
