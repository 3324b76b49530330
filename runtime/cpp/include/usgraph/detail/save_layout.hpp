// What a graph's slots and keys mean. GRAPH.save.hpp fills these tables, which are those of Rust's saves.
#ifndef USGRAPH_DETAIL_SAVE_LAYOUT_HPP
#define USGRAPH_DETAIL_SAVE_LAYOUT_HPP

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace usgraph::detail::saves {

template <class Row>
class Rows {
public:
    constexpr Rows() = default;
    template <std::size_t Count>
    constexpr Rows(const Row (&rows)[Count]) : first(rows), count(Count) {}
    constexpr Rows(const Row* rows, std::size_t length) : first(rows), count(length) {}

    const Row* begin() const { return first; }
    const Row* end() const { return first + count; }
    std::size_t size() const { return count; }
    const Row& operator[](std::uint64_t index) const { return first[index]; }

private:
    const Row* first = nullptr;
    std::size_t count = 0;
};

/// A member of a brain or a blackboard, read and written as a word.
struct Member {
    std::size_t offset = 0;
    std::size_t size = 0;

    std::uint64_t get(const void* owner) const {
        switch (size) {
        case 1: return get_as<std::uint8_t>(owner);
        case 2: return get_as<std::uint16_t>(owner);
        case 4: return get_as<std::uint32_t>(owner);
        default: return get_as<std::uint64_t>(owner);
        }
    }

    void set(void* owner, std::uint64_t word) const {
        if (size == 1) set_as<std::uint8_t>(owner, word);
        if (size == 2) set_as<std::uint16_t>(owner, word);
        if (size == 4) set_as<std::uint32_t>(owner, word);
        if (size == 8) set_as<std::uint64_t>(owner, word);
    }

private:
    template <class Word>
    Word get_as(const void* owner) const {
        Word word = 0;
        std::memcpy(&word, static_cast<const char*>(owner) + offset, size);
        return word;
    }

    template <class Word>
    void set_as(void* owner, std::uint64_t word) const {
        const auto narrow = static_cast<Word>(word);
        std::memcpy(static_cast<char*>(owner) + offset, &narrow, size);
    }
};


/// An index that is absent.
inline constexpr std::uint32_t no_index = UINT32_MAX;

/// An index into a brain's words, or `no_index`. The rows of a column follow one another.
using Slot = std::uint32_t;

/// A slot that counts down, and the most that it can hold in this graph.
struct Timer {
    Slot slot = no_index;
    std::uint64_t longest = 0;
};

/// Where control goes.
struct Next {
    enum Kind : std::uint8_t { ToStep, ToChoice, ToEnd } kind;
    std::uint32_t index;
};

/// What a step is known by besides its path. Its twins are the steps whose paths differ from its own only in numbers.
struct Mark {
    /// How many twins there are, itself included.
    std::uint32_t twins;
    /// Hashes of what all of its owner's steps run, of its arguments, and of what runs before and after it.
    std::uint32_t shape, arguments, before, after;
    /// How many twins have these arguments, and how many these neighbours too.
    std::uint32_t alike, same;
};

struct ArmRow {
    std::uint32_t strand;
    Next start;
};

struct StepRow {
    enum Action : std::uint8_t { Task, Wait, Pause, Instant, Do, All, Race };

    const char* path;
    Mark mark;
    Action action;
    /// The longest that a `wait` can last, or the frame of a `do`.
    std::uint64_t detail;
    Rows<ArmRow> arms;
    /// After success and after failure.
    Next next[2];
};

/// In the order that checksums number them. `Count` is a part of a loop.
enum class ScalarType : std::uint8_t { Float, Int, Bool, Entity, Enum, Count };

/// A named slot of a frame, or a column of an inbox.
struct ScalarRow {
    const char* name;
    Slot slot;
    ScalarType type;
    Rows<const char*> variants;
    /// The most that a `Count` can hold.
    std::uint64_t largest;
    /// For an event that was saved without this field.
    std::uint64_t otherwise;
};

struct FrameRow {
    const char* name;
    std::uint32_t level;
    Next start;
    /// The choice of a branch, the step of a `do`, and the inbox that its record is from.
    std::uint32_t choice, step, event;
    /// The most that it puts into its level's timer.
    std::uint64_t timer;
    bool each, takes, commit;
    Rows<ScalarRow> locals;
};

struct ChoiceRow {
    const char* name;
    /// The frames of its evaluators, and the first of those in its first copy.
    std::uint32_t first, end, original;
    std::uint32_t fallback;
    Slot last, last_record;
};

struct BarRow {
    Timer timer;
    Slot barred;
};

struct EvaluatorRow {
    std::uint32_t frame;
    Timer cooldown;
    Rows<BarRow> bars;
    Slot since;
};

struct LevelRow {
    Slot frame, due;
    Timer timer;
    Slot elapsed, held, record;
};

struct StrandRow {
    const char* name;
    /// Its levels.
    std::uint32_t first, end;
    Slot step, finished, ticket;
    Timer wait;
};

struct InboxRow {
    const char* name;
    std::uint32_t most;
    Slot length, sent, numbers, ages, taken;
    Rows<ScalarRow> fields;
};

enum class KeyType : std::uint8_t { Float, Int, Bool, Vec3, Entity, Enum, Rotator, Name };

struct KeyRow {
    const char* name;
    KeyType type;
    Member member;
    Rows<const char*> variants;
};

struct Layout {
    const char* graph;
    Rows<Member> slots;
    Next root;
    Rows<StepRow> steps;
    Rows<FrameRow> frames;
    Rows<ChoiceRow> choices;
    Rows<EvaluatorRow> evaluators;
    Rows<LevelRow> levels;
    Rows<StrandRow> strands;
    Rows<InboxRow> inboxes;
    Slot random;
    /// In the order of their names.
    Rows<KeyRow> keys;
    /// The family whose blackboard the graph shares, if any.
    const char* family = nullptr;

    const char* owner_of_keys() const { return family ? family : graph; }
};

}  // namespace usgraph::detail::saves

#endif
