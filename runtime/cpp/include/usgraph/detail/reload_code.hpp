// One version of a graph, as a machine file gives it, tied to what the game was compiled with.
#ifndef USGRAPH_DETAIL_RELOAD_CODE_HPP
#define USGRAPH_DETAIL_RELOAD_CODE_HPP

#include <memory>
#include <string>
#include <vector>

#include "save_layout.hpp"

namespace usgraph::detail::reload {

using saves::Member;
using saves::no_index;
using saves::Rows;

/// A key, a task, a list, a game's factor, an event or a field. A file gives only names and types.
struct Declared {
    const char* name;
    /// Equal exactly if the game's code fits both. A factor's is the name of its list.
    const char* type;
    /// Of a key or a field, or of a task's arguments.
    std::uint32_t scalars;
    Member member;
    /// The largest word that a key can hold.
    std::uint64_t largest;
    Rows<Declared> fields;
};

/// The graph that the game was compiled with.
struct Compiled {
    const saves::Layout* layout;
    /// Its files, as a recording has them.
    Rows<const char*> text;
    /// How many slots a brain can hold.
    std::size_t room;
    Rows<Declared> keys, tasks, lists, factors, events;
};

/// Every operand is a register, and a result goes to `a`. An address counts the brain's slots and then the variables.
enum class Op : std::uint8_t {
    // Stop ends a call from the game, or a record's turn. Jump goes to a, and JumpUnless(a) to b. Select gives b ? c : d.
    // Load and Store move between a and the address b + c. Clear zeroes b words from the address a.
    Stop, Jump, JumpUnless, Move, Select, Load, Store, Clear,
    // On whole words, on ints, and on floats.
    And, Or, Same, Below, Plus, Minus,
    IntLess, IntAdd, IntSubtract, IntMultiply, Remainder, OneMore, ToFloat, ToInt,
    Add, Subtract, Multiply, Divide, Negate, Less, LessOrEqual, Equal,
    Abs, Floor, Sqrt, Exp2, Ln, Sin, Cos, Pow, Min, Max, AtMost, AtLeast,
    // Draw advances b.
    Seconds, SecondsSince, Micros, CountDown, CountUp, CountSince, Draw,
    // A weighted pick. Wants takes a rank and a score; Offer the address of an offer, and its pick's size; Choose the
    // random numbers and `top`; Chosen the address and the size of a pick to replace.
    OpenPool, Wants, Offer, Choose, Chosen,
    // The keys' scalar b. The scalar c of the record of the list b. The factor b. Visit runs what follows for each record of
    // the list a, and goes to b. Task calls b with the words at c. Abort takes a task and a ticket. Report takes an address
    // and a count of pairs.
    ReadKey, WriteKey, ReadField, Ask, Visit, Task, Abort, Report,
};

struct Instruction {
    Op op;
    std::uint32_t a, b, c, d;
};

/// What a game can call. Each event's `send` follows.
enum class Entry : std::uint32_t { Tick, EndPass, Finish, MakeDue, TaskIn, TicketIn, Explain, Send };

/// Its keys, tasks, lists and factors are in the order of the file. Each `compiled` is the number that the game has.
struct Version {
    struct Cell {
        Member member;
        std::uint64_t largest;
    };

    struct Task {
        std::uint32_t compiled, arguments;
    };

    struct List {
        std::uint32_t compiled;
        /// A record's id, and then its fields.
        std::vector<Member> scalars;
        std::vector<std::uint8_t> widths;
    };

    struct Factor {
        std::uint32_t compiled, list;
    };

    struct Event {
        std::uint32_t entry = no_index;
        /// Where the game gives each of its arguments.
        std::vector<std::uint32_t> scalars;
    };

    /// Counts from 1. The compiled graph is 0.
    std::uint32_t number = 0;
    const char* text = "";
    /// Points at `text`, from an address that no other version ever has.
    const char* const* pieces = nullptr;

    std::vector<Cell> cells;
    std::vector<Task> tasks;
    std::vector<List> lists;
    std::vector<Factor> factors;
    /// In the order of the game.
    std::vector<Event> events;

    saves::Layout layout{};
    /// Equal for versions whose brains are laid out alike.
    std::string shape;
    Rows<std::uint8_t> slot_widths;

    Rows<const char*> names;
    /// The registers are the constants and then the variables.
    Rows<std::uint64_t> constants;
    std::size_t variables = 0;
    Rows<Instruction> code;
    Rows<std::uint32_t> entries;

    /// All that its pointers point at, and about how many bytes that is.
    std::vector<std::shared_ptr<const void>> owned;
    std::size_t size = 0;
};

}  // namespace usgraph::detail::reload

#endif
