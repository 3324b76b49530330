// How generated code calls the game, and the hooks that a game may leave out.
#ifndef USGRAPH_DETAIL_GAME_HPP
#define USGRAPH_DETAIL_GAME_HPP

#include <utility>

#include "exact.hpp"
#include "../types.hpp"

namespace usgraph::detail {

/// Opens a call from the game. It takes the arguments that a small graph may have no use for.
template <class... Unused>
USGRAPH_INLINE void start_call(const Unused&...) {
    refuse_hidden_flags();
}

/// Senses get the blackboard as a constant, even in a tick.
template <class Blackboard>
USGRAPH_INLINE const Blackboard& viewed(const Blackboard& blackboard) {
    return blackboard;
}

/// Stands for an argument of any type.
struct Anything {
    template <class T>
    operator T&() const;
};

template <class Game, class = void>
inline constexpr bool names_abort = false;
template <class Game>
inline constexpr bool names_abort<Game, std::void_t<decltype(&Game::abort)>> = true;

template <class Void, class Game, class... Arguments>
inline constexpr bool aborts_with = false;
template <class Game, class... Arguments>
inline constexpr bool aborts_with<std::void_t<decltype(std::declval<Game&>().abort(std::declval<Arguments>()...))>, Game, Arguments...> = true;

template <class Game, class Call, class Task>
void tell_abort([[maybe_unused]] Game& game, [[maybe_unused]] Call& step, [[maybe_unused]] Task task) {
    if constexpr (aborts_with<void, Game, Call&, Task&>) {
        game.abort(step, task);
    } else {
        // A game of several graphs may have overloads for the others alone, but none that is half for this one.
        constexpr bool half = aborts_with<void, Game, Call&> || aborts_with<void, Game, Task> ||
                              aborts_with<void, Game, Call&, Anything> || aborts_with<void, Game, Anything, Task>;
        static_assert(!names_abort<Game> && !half, "The game's `abort` must take this graph's (Step&, Task).");
    }
}

template <class Game>
USGRAPH_INLINE auto tell_ticked(Game& game, std::size_t agent, Status status, int) -> decltype(game.PassEnded(agent, status), void()) {
    if (status != Status::Running) game.PassEnded(agent, status);
}

template <class Game>
USGRAPH_INLINE void tell_ticked(Game&, std::size_t, Status, long) {}

}  // namespace usgraph::detail

#endif
