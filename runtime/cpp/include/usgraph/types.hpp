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

/// Three angles in degrees, which a graph never wraps.
struct Rotator {
    float pitch = 0.0f;
    float yaw = 0.0f;
    float roll = 0.0f;
};

/// The value of a `name` or a `class`: a UTF-8 text as a number, which is the same in every process, release and back
/// end. ASCII letter case makes no difference.
class Name {
public:
    /// What `text` gives.
    struct Text {
        char letters[18] = {};
        constexpr const char* c_str() const { return letters; }
    };

    /// None, which is also the name of "" and of "none".
    constexpr Name() = default;
    constexpr Name(const char* utf8, std::size_t length) { *this = from_bits(read(utf8, length)); }
    constexpr explicit Name(const char* utf8) : Name(utf8, length_of(utf8)) {}
    /// Takes a `std::string` or a `std::string_view`.
    template <class String, class = typename String::traits_type>
    constexpr explicit Name(const String& utf8) : Name(utf8.data(), utf8.size()) {}

    /// Its number, which is 0 for none. That of a constant can be a `case`.
    constexpr std::uint64_t to_bits() const { return static_cast<std::uint32_t>(low) | std::uint64_t{static_cast<std::uint32_t>(high)} << 32; }
    static constexpr Name from_bits(std::uint64_t bits) { return from_parts(static_cast<std::int32_t>(bits), static_cast<std::int32_t>(bits >> 32)); }
    /// Whether it is not none.
    constexpr explicit operator bool() const { return to_bits() != 0; }

    /// Its text in lower case if that has at most 12 letters, digits, `_`, `.` and `-`. Any other text is hashed, and
    /// gives `#` and 16 hexadecimal digits. Either way, the constructor reads it back.
    constexpr Text text() const {
        const std::uint64_t bits = to_bits(), numeral = bits ? bits : number("none", 4);
        Text result;
        std::size_t length = 0;
        for (std::uint64_t rest = numeral; rest; rest = (rest - 1) / base) ++length;
        if (length > longest || bits == number("none", 4)) {
            result.letters[0] = '#';
            for (std::size_t at = 1; at <= 16; ++at) result.letters[at] = hexadecimal[bits >> (64 - 4 * at) & 15];
        } else {
            for (std::uint64_t rest = numeral; rest; rest = (rest - 1) / base) result.letters[--length] = alphabet[(rest - 1) % base];
        }
        return result;
    }

    friend constexpr bool operator==(Name a, Name b) { return a.to_bits() == b.to_bits(); }
    friend constexpr bool operator!=(Name a, Name b) { return a.to_bits() != b.to_bits(); }

    /// This and the two members serve generated code alone, which sees the number as two ints.
    static constexpr Name from_parts(std::int32_t lower, std::int32_t higher) {
        Name name;
        name.low = lower;
        name.high = higher;
        return name;
    }

    std::int32_t low = 0;
    std::int32_t high = 0;

private:
    static constexpr const char* alphabet = "abcdefghijklmnopqrstuvwxyz0123456789_.-";
    static constexpr const char* hexadecimal = "0123456789abcdef";
    static constexpr std::size_t base = 39, longest = 12;

    static constexpr char folded(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

    static constexpr std::size_t length_of(const char* utf8) {
        std::size_t length = 0;
        while (utf8 && utf8[length]) ++length;
        return length;
    }

    /// Counted from 1; 0 if it is not there.
    static constexpr std::uint64_t position(const char* among, char c) {
        std::size_t at = 0;
        while (among[at] && among[at] != folded(c)) ++at;
        return among[at] ? at + 1 : 0;
    }

    /// A short text is a numeral whose digits count from 1. Any other has its 64-bit FNV-1a hash, with two bits set.
    static constexpr std::uint64_t number(const char* utf8, std::size_t length) {
        bool is_short = length <= longest;
        std::uint64_t numeral = 0, hash = 0xcbf29ce484222325u;
        for (std::size_t at = 0; at < length; ++at) {
            const std::uint64_t digit = is_short ? position(alphabet, utf8[at]) : 0;
            is_short = digit != 0;
            numeral = numeral * base + digit;
            hash = (hash ^ static_cast<unsigned char>(folded(utf8[at]))) * 0x100000001b3u;
        }
        return is_short ? numeral : hash | std::uint64_t{3} << 62;
    }

    static constexpr std::uint64_t read(const char* utf8, std::size_t length) {
        bool is_printed = length == 17 && utf8[0] == '#';
        std::uint64_t bits = 0;
        for (std::size_t at = 1; is_printed && at < length; ++at) {
            const std::uint64_t digit = position(hexadecimal, utf8[at]);
            is_printed = digit != 0;
            bits = bits << 4 | (digit - 1);
        }
        if (is_printed) return bits;
        bits = number(utf8, length);
        return bits == number("none", 4) ? 0 : bits;
    }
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

/// A target list's records, side by side. A game may return it from `LIST_slice`, and they are then scored faster.
template <class Record>
struct Slice {
    const Record* records;
    std::size_t count;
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
