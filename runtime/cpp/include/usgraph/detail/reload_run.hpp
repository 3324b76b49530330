// Runs a version's instructions, with the arithmetic of compiled code.
//
// The reader has checked every register. All else is checked here, so no file can reach outside the runner's memory,
// hand the game a value that its type lacks, or run for ever.
#ifndef USGRAPH_DETAIL_RELOAD_RUN_HPP
#define USGRAPH_DETAIL_RELOAD_RUN_HPP

#include <optional>

#include "reload_host.hpp"
#include "reload_pool.hpp"
#include "time.hpp"

USGRAPH_MACHINE_BEGIN
namespace usgraph::detail::reload {

/// What one call from the game works in. It is kept for the next, so ticks soon stop allocating.
struct Scratch {
    /// The version whose constants the registers hold.
    const char* const* filled_for = nullptr;
    std::vector<std::uint64_t> registers;
    /// For each list, the record that is being visited.
    std::vector<const void*> records;
    std::vector<Pair> pairs;
    Pool pool;
};

class Run {
public:
    /// `changeable` is `words` again, or null.
    Run(Host& game, const std::uint64_t* words, std::uint64_t* changeable)
        : host(game), version(game.version), slots(words), changeable_slots(changeable), slot_count(version.slot_widths.size()),
          allowance(std::int64_t{1024} * static_cast<std::int64_t>(version.code.size() + version.variables / 16)), fuel(allowance) {
        // A task may tick another agent, so a thread can need several.
        if (!spares().empty()) scratch = std::move(spares().back()), spares().pop_back();
        if (scratch.filled_for != version.pieces) {
            scratch.registers.assign(version.constants.begin(), version.constants.end());
            scratch.registers.resize(version.constants.size() + version.variables);
            scratch.filled_for = version.pieces;
        }
        scratch.records.assign(version.lists.size(), nullptr);
        scratch.pool.open();
        variables = scratch.registers.data() + version.constants.size();
    }

    Run(const Run&) = delete;
    ~Run() { spares().push_back(std::move(scratch)); }

    /// Gives none if the code has broken a rule, which the compiler's never does.
    std::optional<std::uint64_t> call(std::uint32_t entry, const std::uint64_t* arguments, std::size_t count) {
        if (count > version.variables) return std::nullopt;
        std::copy_n(arguments, count, variables);
        return go(version.entries[entry]) ? std::optional(variables[0]) : std::nullopt;
    }

private:
    /// Visits within visits, each of which takes some of the stack.
    static constexpr std::size_t deepest = 64;

    static std::vector<Scratch>& spares() {
        thread_local std::vector<Scratch> own;
        return own;
    }

    /// So many variables from an address, or null. Using them costs fuel.
    std::uint64_t* span(std::uint64_t address, std::uint64_t count) {
        const std::uint64_t first = address - slot_count;
        if (first > version.variables || count > version.variables - first) return nullptr;
        fuel -= static_cast<std::int64_t>(count);
        return variables + first;
    }

    const char* name(std::uint64_t number) const { return number - 1 < version.names.size() ? version.names[number - 1] : ""; }

    /// Runs up to a `Stop`.
    bool go(std::uint64_t at) {
        std::uint64_t* const registers = scratch.registers.data();
        const Instruction* const code = version.code.begin();
        for (const std::size_t length = version.code.size(); at < length && --fuel > 0;) {
            const Instruction& it = code[at++];
            std::uint64_t& a = registers[it.a];
            const std::uint64_t b = registers[it.b], c = registers[it.c];
            switch (it.op) {
            case Op::Stop: return true;
            case Op::Jump: at = a; break;
            case Op::JumpUnless: at = a ? at : b; break;
            case Op::Move: a = b; break;
            case Op::Select: a = b ? c : registers[it.d]; break;
            case Op::Load:
                if (b + c >= slot_count + version.variables) return false;
                a = b + c < slot_count ? slots[b + c] : variables[b + c - slot_count];
                break;
            case Op::Store:
                if (b + c >= slot_count + version.variables || (b + c < slot_count && !changeable_slots)) return false;
                (b + c < slot_count ? changeable_slots[b + c] : variables[b + c - slot_count]) = a;
                break;
            case Op::And: a = b & c; break;
            case Op::Or: a = b | c; break;
            case Op::Same: a = b == c; break;
            case Op::Below: a = b < c; break;
            case Op::Plus: a = b + c; break;
            case Op::Minus: a = b - c; break;
            case Op::IntLess: a = as_int(b) < as_int(c); break;
            case Op::IntAdd: a = to_word(int_add(as_int(b), as_int(c))); break;
            case Op::IntSubtract: a = to_word(int_subtract(as_int(b), as_int(c))); break;
            case Op::IntMultiply: a = to_word(int_multiply(as_int(b), as_int(c))); break;
            case Op::Remainder: a = to_word(int_remainder(as_int(b), as_int(c))); break;
            case Op::OneMore: a = to_word(one_more(as_int(b))); break;
            case Op::ToFloat: a = to_word(to_float(as_int(b))); break;
            case Op::ToInt: a = to_word(to_int(as_float(b))); break;
            case Op::Add: a = to_word(as_float(b) + as_float(c)); break;
            case Op::Subtract: a = to_word(as_float(b) - as_float(c)); break;
            case Op::Multiply: a = to_word(as_float(b) * as_float(c)); break;
            case Op::Divide: a = to_word(as_float(b) / as_float(c)); break;
            case Op::Negate: a = to_word(-as_float(b)); break;
            case Op::Less: a = as_float(b) < as_float(c); break;
            case Op::LessOrEqual: a = as_float(b) <= as_float(c); break;
            case Op::Equal: a = as_float(b) == as_float(c); break;
            case Op::Abs: a = to_word(magnitude(as_float(b))); break;
            case Op::Floor: a = to_word(round_down(as_float(b))); break;
            case Op::Sqrt: a = to_word(square_root(as_float(b))); break;
            case Op::Exp2: a = to_word(power_of_two(as_float(b))); break;
            case Op::Ln: a = to_word(logarithm(as_float(b))); break;
            case Op::Sin: a = to_word(sine(as_float(b))); break;
            case Op::Cos: a = to_word(cosine(as_float(b))); break;
            case Op::Pow: a = to_word(power(as_float(b), as_float(c))); break;
            case Op::Min: a = to_word(lesser(as_float(b), as_float(c))); break;
            case Op::Max: a = to_word(greater(as_float(b), as_float(c))); break;
            case Op::AtMost: a = to_word(at_most(as_float(b), as_float(c))); break;
            case Op::AtLeast: a = to_word(at_least(as_float(b), as_float(c))); break;
            case Op::Seconds: a = to_word(seconds(b)); break;
            case Op::SecondsSince: a = to_word(seconds_since(b)); break;
            case Op::Micros: a = duration_micros(as_float(b)); break;
            case Op::CountDown: a = count_down(b, c); break;
            case Op::CountUp: a = count_up(b, c); break;
            case Op::CountSince: a = count_since(b, c); break;
            case Op::Draw: a = to_word(draw(registers[it.b])); break;
            case Op::ReadKey:
                if (b >= version.cells.size() || !host.keys) return false;
                a = version.cells[b].member.get(host.keys);
                break;
            case Op::Visit:
                if (!visit(a, at)) return false;
                at = b;
                break;
            default:
                if (!reach_out(it.op, a, registers[it.b], c)) return false;
            }
        }
        return false;
    }

    /// The instructions on rows of words, and those that deal with the game.
    bool reach_out(Op op, std::uint64_t& a, std::uint64_t& b, std::uint64_t c) {
        std::uint64_t* words = nullptr;
        switch (op) {
        case Op::Clear:
            if ((words = span(a, b)) != nullptr) std::fill(words, words + b, std::uint64_t{0});
            return words != nullptr;
        case Op::OpenPool: scratch.pool.open(); return true;
        case Op::Wants: a = scratch.pool.wants(as_int(b), as_float(c)); return true;
        case Op::Offer:
            if (b < version.variables && (words = span(a, Pool::head + b)) != nullptr) scratch.pool.offer(words, static_cast<std::size_t>(b));
            return words != nullptr;
        case Op::Choose:
            fuel -= static_cast<std::int64_t>(scratch.pool.size());
            scratch.pool.choose(as_float(c), b);
            a = 0;
            return true;
        case Op::Chosen:
            if ((words = span(a, b)) != nullptr) scratch.pool.chosen(words, static_cast<std::size_t>(b));
            return words != nullptr;
        case Op::WriteKey:
            if (b >= version.cells.size() || !host.changeable_keys) return false;
            version.cells[b].member.set(host.changeable_keys, a < version.cells[b].largest ? a : version.cells[b].largest);
            return true;
        case Op::ReadField:
            if (b >= version.lists.size() || !scratch.records[b] || c >= version.lists[b].scalars.size()) return false;
            a = version.lists[b].scalars[c].get(scratch.records[b]);
            return true;
        case Op::Ask: return ask(a, b);
        case Op::Task:
            if (b < version.tasks.size() && (words = span(c, Host::call_head + version.tasks[b].arguments)) != nullptr) {
                a = static_cast<std::uint64_t>(host.call(static_cast<std::uint32_t>(b), words));
            }
            return words != nullptr;
        case Op::Abort:
            if (a < version.tasks.size()) host.abort(static_cast<std::uint32_t>(a), static_cast<Ticket>(b));
            return a < version.tasks.size();
        default: return report(a, b);
        }
    }

    bool ask(std::uint64_t& answer, std::uint64_t factor) {
        if (factor >= version.factors.size()) return false;
        const std::uint32_t list = version.factors[factor].list;
        if (list != no_index && !scratch.records[list]) return false;
        answer = to_word(host.ask(static_cast<std::uint32_t>(factor), list == no_index ? nullptr : scratch.records[list]));
        return true;
    }

    bool visit(std::uint64_t list, std::uint64_t body) {
        if (list >= version.lists.size() || depth == deepest) return false;
        const void* const outer = scratch.records[list];
        bool sound = true;
        std::size_t count = 0;
        const auto each = [&](const void* record) {
            // The work that a call may do grows with the longest list that it meets.
            if (++count > longest) longest = count, fuel += sound ? allowance : 0;
            scratch.records[list] = record;
            sound = sound && go(body);
        };
        ++depth;
        host.visit(static_cast<std::uint32_t>(list), each);
        --depth;
        scratch.records[list] = outer;
        return sound;
    }

    /// The words are the members of a `Score`, and then those of each `Pair`.
    bool report(std::uint64_t address, std::uint64_t count) {
        constexpr std::size_t head = 7;
        const std::uint64_t* const words = count < version.variables ? span(address, head + 3 * count) : nullptr;
        if (!words) return false;
        scratch.pairs.clear();
        for (const std::uint64_t* pair = words + head; scratch.pairs.size() < count; pair += 3) {
            scratch.pairs.push_back({name(pair[0]), as_float(pair[1]), as_float(pair[2])});
        }
        host.report({name(words[0]), name(words[1]), as_int(words[2]), words[3] ? name(words[3]) : nullptr, as_entity(words[4]),
                     as_float(words[5]), words[6] != 0, scratch.pairs.data(), scratch.pairs.size()});
        return true;
    }

    Host& host;
    const Version& version;
    const std::uint64_t* slots;
    std::uint64_t* changeable_slots;
    std::size_t slot_count;
    /// In instructions.
    std::int64_t allowance, fuel;
    Scratch scratch;
    std::uint64_t* variables = nullptr;
    std::size_t depth = 0, longest = 0;
};

}  // namespace usgraph::detail::reload
USGRAPH_MACHINE_END

#endif
