// The bookkeeping of `tick_all`: which agents of a block need a choice surveyed, and what was found for them.
#ifndef USGRAPH_DETAIL_CROWD_HPP
#define USGRAPH_DETAIL_CROWD_HPP

#include <cstring>

#include "array.hpp"
#include "game.hpp"

namespace usgraph::detail {

/// A smaller crowd is ticked one by one.
inline constexpr std::size_t smallest_crowd = 32;
/// Fewer agents than this are scored one by one, which is then faster.
inline constexpr std::size_t fewest_lanes = 3;

/// The words that were worked out for one agent ahead of its tick.
class Hints {
public:
    template <std::size_t Size>
    USGRAPH_INLINE explicit Hints(const Array<std::uint32_t, Size>& found) : words(found.at) {}

    USGRAPH_INLINE std::uint32_t operator[](std::size_t index) const { return words[index]; }

private:
    const std::uint32_t* words;
};

template <std::size_t Size>
inline constexpr Array<std::uint32_t, Size> no_hints{};

template <class State, class Blackboard>
struct Crowd {
    State* brains;
    const Blackboard* blackboards;
    std::size_t size;
};

/// Some of a block's agents, each with the choice that it awaits, of which there can be `Choices`.
template <std::size_t Block, std::size_t Choices>
class Queue {
public:
    /// Adds the agent unless `choice` is 0, without a branch. The caller keeps the count, in a register.
    USGRAPH_INLINE std::size_t add(std::size_t count, std::size_t agent, std::int32_t choice) {
        entries[count] = static_cast<std::uint32_t>(choice) << 8 | static_cast<std::uint32_t>(agent);
        return count + (choice != 0);
    }

    USGRAPH_INLINE void close(std::size_t count) { length = count; }

    /// Moves on to the next agents that await one choice, if any are left that pay for a vector.
    USGRAPH_INLINE bool next_batch() {
        while ((start = stop) < length) {
            if (start == group_end) group_end = Choices > 1 ? gather_group() : length;
            stop = group_end - start < batch_lanes ? group_end : start + batch_lanes;
            if (size() >= fewest_lanes) return true;
        }
        return false;
    }

    USGRAPH_INLINE std::int32_t choice() const { return static_cast<std::int32_t>(entries[start] >> 8); }
    USGRAPH_INLINE std::size_t size() const { return stop - start; }
    USGRAPH_INLINE std::size_t agent(std::size_t lane) const { return entries[start + lane] & 0xFF; }

private:
    /// Brings all that await the same choice as the first to the front, and says where they end.
    std::size_t gather_group() {
        const std::uint32_t wanted = entries[start] >> 8;
        std::size_t end = start;
        for (std::size_t at = start; at < length; ++at) {
            const std::uint32_t entry = entries[at];
            entries[at] = entries[end];
            entries[end] = entry;
            end += entry >> 8 == wanted;
        }
        return end;
    }

    std::uint32_t entries[Block];
    std::size_t length, start, stop, group_end;
};

/// The length of a tick.
struct Time {
    float dt;
    std::uint64_t micros;
};

/// Some agents of a crowd, by their places in it. The game knows each by that plus `first`.
struct Chosen {
    std::size_t first;
    const std::uint32_t* places;
    std::size_t count;
};

/// The base of a family's brain.
struct OfFamily {};

/// Reaches what is private in a generated brain.
struct Inside {
    template <class Brain>
    static USGRAPH_INLINE auto& state(Brain& outside) {
        return outside.brain;
    }

    template <class Brain, class Game>
    struct TickerOf {
        using Type = typename Brain::template Ticker<Game>;
    };
};

/// The agents of a block, chained by a small number. Unlike a counting sort's, no address here waits for an earlier store.
struct Groups {
    static constexpr std::size_t most = 32, end = 256;
    /// Each group's first index, and the index after each.
    std::uint16_t firsts[most], next[end];

    /// Groups the indexes below `count` by `key(index)` modulo the number of groups.
    template <class Key>
    USGRAPH_INLINE Groups(std::size_t count, const Key& key) {
        for (std::uint16_t& first : firsts) first = end;
        for (std::size_t index = count; index-- > 0;) {
            std::uint16_t& first = firsts[static_cast<std::size_t>(key(index)) % most];
            next[index] = first;
            first = static_cast<std::uint16_t>(index);
        }
    }

    /// Calls `visit(index)` for each member of the group that starts at `first`.
    template <class Visit>
    USGRAPH_INLINE void each_from(std::size_t first, const Visit& visit) const {
        for (std::size_t index = first; index != end; index = next[index]) visit(index);
    }

    template <class Visit>
    USGRAPH_INLINE void each(const Visit& visit) const {
        for (const std::size_t first : firsts) each_from(first, visit);
    }
};

/// Asks for the item that lies `distance` after this one in its array, if there is one, to be brought into the cache.
template <class T>
USGRAPH_INLINE void prefetch([[maybe_unused]] const T* item, [[maybe_unused]] std::size_t distance) {
#if defined(__GNUC__) || defined(__clang__)
    __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(item) + distance * sizeof(T)));
#endif
}

/// An array that is not cleared.
template <class T, std::size_t Size>
union Copies {
    Copies() {}
    T at[Size];

    /// Inlined, GCC would use a slow instruction for it.
    USGRAPH_NOINLINE void fill(const void* from, std::size_t count) { std::memcpy(static_cast<void*>(at), from, count * sizeof(T)); }

    USGRAPH_INLINE void put(std::size_t index, const T& value) { std::memcpy(static_cast<void*>(at + index), &value, sizeof(T)); }

    /// Whether no byte differs.
    USGRAPH_INLINE bool match(std::size_t index, const T& now) const {
        using Part = std::conditional_t<sizeof(T) % 8 == 0, std::uint64_t, std::conditional_t<sizeof(T) % 4 == 0, std::uint32_t, std::uint8_t>>;
        std::uint64_t changed = 0;
#if defined(__GNUC__) || defined(__clang__)
#pragma GCC unroll 16
#endif
        for (std::size_t offset = 0; offset < sizeof(T); offset += sizeof(Part)) {
            Part a, b;
            std::memcpy(&a, reinterpret_cast<const char*>(at + index) + offset, sizeof a);
            std::memcpy(&b, reinterpret_cast<const char*>(&now) + offset, sizeof b);
            changed |= static_cast<Part>(a ^ b);
        }
        return changed == 0;
    }
};

/// A block of agents as they were before any of them was ticked, and the hints for them.
///
/// Unlike Rust's, a C++ task can reach another agent's brain or blackboard. So the surveys are made on copies, and an
/// agent that has been changed by the time of its turn is ticked without them.
template <class Ticker, class Blackboard>
class Foresight {
    using State = typename Ticker::Memory;
    static constexpr std::size_t fitting = 32768 / (2 * sizeof(State) + sizeof(Blackboard));

public:
    /// How many agents it takes.
    static constexpr std::size_t most = fitting > Ticker::block ? Ticker::block : fitting > 8 ? fitting : 8;

    /// For agents that lie together.
    template <class Brain>
    USGRAPH_INLINE void look(const Brain* brains, const Blackboard* blackboards, std::size_t count, std::uint64_t micros) {
        static_assert(sizeof(Brain) == sizeof(State));
        if constexpr (Ticker::words > 0) {
            before.fill(brains, count);
            moved.fill(brains, count);
            seen.fill(blackboards, count);
            look(count, micros);
        }
    }

    /// Takes one of the agents that lie apart.
    USGRAPH_INLINE void put(std::size_t index, const State& state, const Blackboard& blackboard, std::uint64_t micros) {
        if constexpr (Ticker::words > 0) {
            before.put(index, state);
            moved.put(index, state);
            seen.put(index, blackboard);
            Ticker::move_on(moved.at[index], micros);
        }
    }

    USGRAPH_INLINE void look([[maybe_unused]] std::size_t count, [[maybe_unused]] std::uint64_t micros) {
        if constexpr (Ticker::words > 0) {
            std::memset(ahead.at, 0, count * sizeof ahead[0]);
            Ticker::look({moved.at, seen.at, count}, ahead, micros);
        }
    }

    USGRAPH_INLINE void tick(const Ticker& ticker, [[maybe_unused]] std::size_t index, State& state, Blackboard& blackboard, std::size_t agent) {
        if constexpr (Ticker::words > 0) {
            if (USGRAPH_EXPECT(before.match(index, state) && seen.match(index, blackboard), true)) {
                return tell_ticked(ticker.game, agent, ticker.hinted(state, blackboard, agent, Hints(ahead[index])), 0);
            }
        }
        tell_ticked(ticker.game, agent, ticker.alone(state, blackboard, agent), 0);
    }

private:
    /// `moved` has its clocks moved on.
    Copies<State, most> before, moved;
    Copies<Blackboard, most> seen;
    Array<Array<std::uint32_t, Ticker::words>, Ticker::block> ahead;
};

template <bool Grouped, class Ticker, class Brain, class Blackboard>
USGRAPH_NOINLINE void tick_blocks(const Ticker ticker, std::size_t first, Brain* brains, Blackboard* blackboards, std::size_t count) {
    Foresight<Ticker, Blackboard> foresight;
    for (std::size_t size; count > 0; count -= size, first += size, brains += size, blackboards += size) {
        size = count < foresight.most ? count : foresight.most;
        foresight.look(brains, blackboards, size, ticker.micros);
        const auto tick = [&](std::size_t at) USGRAPH_ALWAYS {
            prefetch(brains + at, foresight.most);
            prefetch(blackboards + at, foresight.most);
            foresight.tick(ticker, at, Inside::state(brains[at]), blackboards[at], first + at);
        };
        if constexpr (Grouped) {
            Groups(size, [&](std::size_t at) { return Ticker::group(Inside::state(brains[at])); }).each(tick);
        } else {
            for (std::size_t at = 0; at < size; ++at) tick(at);
        }
    }
}

template <bool Grouped, class Ticker, class Brain, class Blackboard>
void tick_crowd(const Ticker& ticker, std::size_t first, Brain* brains, Blackboard* blackboards, std::size_t count) {
    if constexpr (Grouped || Ticker::words > 0) {
        if (count >= smallest_crowd) return tick_blocks<Grouped>(ticker, first, brains, blackboards, count);
    }
    for (std::size_t at = 0; at < count; ++at) {
        tell_ticked(ticker.game, first + at, ticker.alone(Inside::state(brains[at]), blackboards[at], first + at), 0);
    }
}

/// Ticks in groups agents that lie apart. `own(place)` gives one's state, or null if it no longer runs this graph.
template <class Ticker, class Own, class Blackboard, class Game, class Timing>
void tick_apart(Chosen chosen, const Own& own, Blackboard* blackboards, Game& game, const Timing& time) {
    Foresight<Ticker, Blackboard> foresight;
    for (std::size_t size; chosen.count > 0; chosen.count -= size, chosen.places += size) {
        size = chosen.count < foresight.most ? chosen.count : foresight.most;
        for (std::size_t index = 0; index < size; ++index) {
            const std::size_t at = chosen.places[index];
            foresight.put(index, own(at) ? *own(at) : typename Ticker::Memory(), blackboards[at], time(at).micros);
        }
        foresight.look(size, 0);
        const auto step = [&](std::size_t index) { return own(chosen.places[index]) ? Ticker::group(*own(chosen.places[index])) : 0; };
        Groups(size, step).each([&](std::size_t index) USGRAPH_ALWAYS {
            const std::size_t at = chosen.places[index];
            const Time length = time(at);
            prefetch(blackboards + at, 256);
            if (own(at)) foresight.tick(Ticker{game, length.dt, length.micros}, index, *own(at), blackboards[at], chosen.first + at);
        });
    }
}

/// `time(place)` gives an agent's `Time`. A family has an overload of its own.
template <class Brain, class Blackboard, class Game, class Timing>
auto tick_chosen(Chosen chosen, Brain* brains, Blackboard* blackboards, Game& game, const Timing& time)
    -> std::enable_if_t<!std::is_base_of_v<OfFamily, Brain>> {
    const auto own = [brains](std::size_t place) { return &Inside::state(brains[place]); };
    tick_apart<typename Inside::TickerOf<Brain, Game>::Type>(chosen, own, blackboards, game, time);
}

}  // namespace usgraph::detail

#endif
