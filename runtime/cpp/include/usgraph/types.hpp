// The types that a game and its graphs exchange. All else in this folder, macros included, serves generated code alone.
#ifndef USGRAPH_TYPES_HPP
#define USGRAPH_TYPES_HPP

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace usgraph {

/// How a task, or a whole pass, stands.
enum class Status : std::uint8_t { Running, Success, Failure };

/// A point or a direction.
struct Vec3 {
    float x = 0.0f;
    float y = 0.0f;
    float z = 0.0f;
};

/// The game's handle to something in its world, or none. A graph only stores and compares it.
class Entity {
public:
    /// None.
    constexpr Entity() = default;
    /// The handle with this number. UINT64_MAX is reserved, and stands for the number below it.
    constexpr explicit Entity(std::uint64_t number) : word(number == UINT64_MAX ? number : number + 1) {}

    /// The number that the handle was made from; UINT64_MAX for none.
    constexpr std::uint64_t id() const { return word - 1; }
    /// Whether it is not none.
    constexpr explicit operator bool() const { return word != 0; }

    friend constexpr bool operator==(Entity a, Entity b) { return a.word == b.word; }
    friend constexpr bool operator!=(Entity a, Entity b) { return a.word != b.word; }

private:
    std::uint64_t word = 0;
};

/// Names one run of a task in one brain, so that the game can finish it later with the brain's `finish`.
enum class Ticket : std::uint32_t {};

/// One call of a task. A later release may add members at the end.
template <class Blackboard>
struct Step {
    /// The agent's blackboard.
    Blackboard& blackboard;
    /// The agent's index in the crowd.
    std::size_t agent;
    /// The tick's length in seconds, as the game gave it; 0 in an abort that the game asked for.
    float dt;
    /// Whether the task starts with this call.
    bool first;
    /// Names this run of the task.
    Ticket ticket;
    /// Whether a `finally` makes this call. It is the only one: if it gives `Running`, the task is aborted at once.
    bool cleanup = false;
};

/// Takes the records of a target list, one call each, for a game whose list function is not a template.
/// It is valid until that function returns.
template <class Record>
class Visitor {
public:
    /// Refers to any function object that takes a record, and does not copy it.
    template <class Visit, class = std::enable_if_t<!std::is_same_v<Visit, Visitor>>>
    Visitor(const Visit& visit)
        : target(&visit), call([](const void* to, const Record& record) { (*static_cast<const Visit*>(to))(record); }) {}

    /// Offers one record, which need not outlive the call.
    void operator()(const Record& record) const { call(target, record); }

private:
    const void* target;
    void (*call)(const void*, const Record&);
};

/// One `INPUT: CURVE` of an evaluator. A later release may add members at the end.
struct Pair {
    /// The input as the graph writes it, in UTF-8.
    const char* name;
    /// The input, clamped to [0, 1].
    float input;
    /// The curve's response.
    float value;
};

/// How one evaluator of an active choice scores now, as a brain's `explain` reports it. A later release may add members
/// at the end.
struct Score {
    /// The names of the choice and the evaluator, in UTF-8.
    const char* choice;
    const char* evaluator;
    /// The evaluator's rank. Only the highest rank that has an eligible evaluator is picked from.
    std::int32_t rank;
    /// The name of the target list that `target` is from, in UTF-8; null without `each`.
    const char* list;
    /// The record, for an evaluator with `each`, which is reported once a record.
    Entity target;
    /// Above 0, or 0 if the evaluator is not eligible.
    float score;
    /// Whether this is the branch that is running.
    bool picked;
    /// The evaluator's pairs in source order, valid during the report.
    const Pair* pairs;
    std::size_t pair_count;
};

}  // namespace usgraph

#endif
