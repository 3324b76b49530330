// How generated code calls the game: hooks that it may leave out, and answers that are asked for once.
#ifndef USGRAPH_DETAIL_GAME_HPP
#define USGRAPH_DETAIL_GAME_HPP

#include "exact.hpp"
#include "../types.hpp"

namespace usgraph::detail {

/// A value that is worked out when first needed, and then kept for the rest of a scoring.
template <class T>
class Once {
public:
    template <class Compute>
    USGRAPH_INLINE T get(Compute compute) {
        if (!known) {
            value = compute();
            known = true;
        }
        return value;
    }

private:
    T value{};
    bool known = false;
};

/// What a brain must know of a step between two calls of its task.
template <class Task, class Target>
struct TaskStep {
    bool is_task;
    Task task;
    Target on_success;
    Target on_failure;
};

/// Writes a number to a slot that was made wide enough for it.
template <class Slot>
USGRAPH_INLINE void store(Slot& slot, std::uint32_t number) {
    slot = static_cast<Slot>(number);
}

template <class Game, class = void>
inline constexpr bool names_abort = false;
template <class Game>
inline constexpr bool names_abort<Game, std::void_t<decltype(&Game::abort)>> = true;

template <class Game, class Call, class Task>
auto tell_abort(Game& game, Call& step, Task task, int) -> decltype(game.abort(step, task), void()) {
    game.abort(step, task);
}

template <class Game, class Call, class Task>
void tell_abort(Game&, Call&, Task, long) {
    static_assert(!names_abort<Game>, "The game's `abort` must take this graph's (Step&, Task).");
}

}  // namespace usgraph::detail

#endif
