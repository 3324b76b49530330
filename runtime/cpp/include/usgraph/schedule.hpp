// Levels of detail: which agents of a crowd are ticked in a frame. Unlike a graph's header, this one uses the heap.
#ifndef USGRAPH_SCHEDULE_HPP
#define USGRAPH_SCHEDULE_HPP

#include <vector>

#include "detail/crowd.hpp"
#include "detail/time.hpp"

namespace usgraph {

/// Ticks each agent of a crowd at an interval of its own, so that those who matter least cost next to nothing.
///
/// No time is lost: an agent's `dt`, and its timers, cover all the frames since its last tick.
class Schedule {
public:
    /// For a crowd of this many agents, each of which is ticked in every frame.
    explicit Schedule(std::size_t agents = 0) { resize(agents); }

    /// Follows a crowd that has grown or shrunk at its end. New agents are ticked in every frame.
    void resize(std::size_t agents) {
        paces.resize(agents);
        ticked.resize(agents, now);
    }

    /// Follows a crowd whose last agent has taken the place of this one.
    void swap_remove(std::size_t agent) {
        paces[agent] = paces.back();
        ticked[agent] = ticked.back();
        resize(paces.size() - 1);
    }

    /// Ticks an agent once in so many frames, rounded down to a power of two from 1 to 128.
    void set_interval(std::size_t agent, std::uint32_t frames) {
        std::uint32_t interval = 128;
        while (interval > 1 && interval > frames) interval /= 2;
        paces[agent] = static_cast<std::uint8_t>((paces[agent] & woken) | (interval - 1));
    }

    /// Has an agent ticked in the next frame, whatever its interval, and gives its brain, to be sent an event.
    template <class Brain>
    Brain& wake(Brain* brains, std::size_t agent) {
        paces[agent] |= woken;
        return brains[agent];
    }

    /// Moves on by a frame of `dt` seconds, ticks in lanes the agents whose turn it is, and says how many there were.
    /// There must be a brain and a blackboard for each of its agents. It does not allocate.
    template <class Brain, class Blackboard, class Game>
    std::size_t tick(Brain* brains, Blackboard* blackboards, Game& game, float dt) {
        const std::uint64_t micros = detail::tick_micros(dt);
        now += micros;
        ++frame;
        const auto time = [&](std::size_t agent) {
            const std::uint64_t owed = now - ticked[agent];
            return detail::Time{owed == micros ? dt : detail::seconds(owed), owed};
        };
        std::uint32_t due[2 * neighbours];
        std::size_t found = 0, count = 0;
        for (std::size_t start = 0; start < paces.size(); start += neighbours) {
            const std::size_t end = paces.size() - start < neighbours ? paces.size() : start + neighbours;
            found = find_due(start, end, due, found);
            if (found < neighbours && end < paces.size()) continue;
            // A task may wake an agent again for the next frame.
            for (std::size_t at = 0; at < found; ++at) paces[due[at]] &= interval_bits;
            tick_chosen(detail::Chosen{0, due, found}, brains, blackboards, game, time);
            for (count += found; found > 0;) ticked[due[--found]] = now;
        }
        return count;
    }

private:
    /// An agent's byte holds its interval less 1, and a bit if it has been woken.
    static constexpr std::uint8_t interval_bits = 0x7F, woken = 0x80;
    /// So many neighbours take their turns in the same frames, and so share the cache's lines.
    static constexpr std::size_t neighbours = 256;

    /// Passes over eight agents at a time where none is due.
    std::size_t find_due(std::size_t start, std::size_t end, std::uint32_t* due, std::size_t found) const {
        constexpr std::uint64_t each = UINT64_MAX / 0xFF;
        const std::uint64_t phase = (frame + start / neighbours) & interval_bits;
        for (; start < end; start += 8) {
            std::uint64_t eight = 0;
            if (end - start >= 8) std::memcpy(&eight, paces.data() + start, 8);
            // The sum carries into a byte's top bit unless the byte is 0.
            if (((~((eight & each * phase) + each * interval_bits) | eight) & each * woken) == 0) continue;
            for (std::size_t agent = start; agent < end && agent < start + 8; ++agent) {
                due[found] = static_cast<std::uint32_t>(agent);
                found += static_cast<std::size_t>((paces[agent] & phase) == 0) | static_cast<std::size_t>(paces[agent] >> 7);
            }
        }
        return found;
    }

    std::vector<std::uint8_t> paces;
    /// When each agent was last ticked. Times are in microseconds, and wrap.
    std::vector<std::uint64_t> ticked;
    std::uint64_t now = 0;
    std::size_t frame = 0;
};

}  // namespace usgraph

#endif
