// Reads a machine file, and ties what it declares to the game's own code, by name.
#ifndef USGRAPH_DETAIL_RELOAD_READ_HPP
#define USGRAPH_DETAIL_RELOAD_READ_HPP

#include "reload_layout.hpp"

namespace usgraph::detail::reload {

/// More would take over 32 MiB for each thread that ticks.
inline constexpr std::size_t most_variables = std::size_t{1} << 22;

class Binder {
public:
    Binder(const Compiled& game, Version& edited) : compiled(game), version(edited) {}

    /// The first thing that the game lacks, or empty.
    std::string lack;

    void keys(Rows<Declared> all) {
        for (const Declared& key : all) {
            const Declared* own = find("key", "the type of the key `", "` has changed", key, compiled.keys);
            for (std::uint32_t part = 0; own && part < own->scalars; ++part) version.cells.push_back({scalar(*own, part), own->largest});
        }
    }

    void tasks(Rows<Declared> all) {
        for (const Declared& task : all) {
            const Declared* own = find("task", "the parameters of the task `", "` have changed", task, compiled.tasks);
            if (own) version.tasks.push_back({index(own, compiled.tasks), own->scalars});
        }
    }

    void lists(Rows<Declared> all) {
        for (const Declared& list : all) {
            const Declared* own = find("target list", "the target list `", "` has changed", list, compiled.lists);
            if (!own) return;
            Version::List bound{index(own, compiled.lists), {Member{0, 8}}, {}};
            each_scalar(list, *own, [&](const Declared& field, std::uint32_t part) { bound.scalars.push_back(scalar(field, part)); });
            for (const Member& member : bound.scalars) bound.widths.push_back(static_cast<std::uint8_t>(member.size));
            version.lists.push_back(std::move(bound));
        }
    }

    /// Gives false if one is of a list that the file lacks.
    bool factors(Rows<Declared> all, Rows<Declared> own_lists) {
        for (const Declared& factor : all) {
            const Declared* own = find("game's factor", "the list of the game's factor `", "` has changed", factor, compiled.factors);
            const Declared* list = named(factor.type, own_lists);
            if (!list && factor.type[0] != '\0') return false;
            if (own) version.factors.push_back({index(own, compiled.factors), factor.type[0] != '\0' ? index(list, own_lists) : no_index});
        }
        return true;
    }

    void events(Rows<Declared> all) {
        version.events.resize(compiled.events.size());
        for (const Declared& event : all) {
            const Declared* own = find("event", "the event `", "` has changed", event, compiled.events);
            if (!own) return;
            Version::Event& bound = version.events[index(own, compiled.events)];
            bound = {static_cast<std::uint32_t>(Entry::Send) + index(&event, all), {}};
            each_scalar(event, *own, [&](const Declared& field, std::uint32_t part) {
                for (const Declared* before = own->fields.begin(); before != &field; ++before) part += before->scalars;
                bound.scalars.push_back(part);
            });
        }
    }

private:
    static std::uint32_t index(const Declared* row, Rows<Declared> rows) { return static_cast<std::uint32_t>(row - rows.begin()); }

    static Member scalar(const Declared& variable, std::uint32_t part) {
        const std::size_t size = variable.member.size / variable.scalars;
        return {variable.member.offset + part * size, size};
    }

    static const Declared* named(const char* name, Rows<Declared> rows) {
        for (const Declared& row : rows) {
            if (std::strcmp(row.name, name) == 0) return &row;
        }
        return nullptr;
    }

    const Declared* find(const char* what, const char* before, const char* after, const Declared& wanted, Rows<Declared> known) {
        if (!lack.empty()) return nullptr;
        const Declared* own = named(wanted.name, known);
        if (!own) lack = std::string("the ") + what + " `" + wanted.name + "` is new";
        else if (std::strcmp(own->type, wanted.type) != 0) lack = std::string(before) + wanted.name + after;
        return lack.empty() ? own : nullptr;
    }

    template <class Take>
    void each_scalar(const Declared& list, const Declared& own, const Take& take) {
        for (const Declared& wanted : list.fields) {
            const Declared* field = find("field", "the type of the field `", "` has changed", wanted, own.fields);
            for (std::uint32_t part = 0; field && part < field->scalars; ++part) take(*field, part);
        }
    }

    const Compiled& compiled;
    Version& version;
};

inline void read_code(Cursor& in, Version& version) {
    version.names = in.texts();
    version.constants = in.rows([&] { return in.number(); });
    version.variables = in.below(most_variables);
    version.code = in.rows([&] {
        const auto op = static_cast<Op>(in.below(static_cast<std::uint64_t>(Op::Report) + 1));
        std::uint32_t operands[4] = {};
        for (std::uint32_t at = 0, count = in.below(5); at < count; ++at) operands[at] = in.below(version.constants.size() + version.variables);
        return Instruction{op, operands[0], operands[1], operands[2], operands[3]};
    });
    version.entries = in.rows([&] { return in.below(version.code.size()); });
    in.require(version.variables > 0 && in.rest.empty());
}

/// Fills `version`. Gives why the file is refused, or else nothing.
inline std::string read(std::string_view file, const Compiled& compiled, Version& version) {
    constexpr const char* malformed = "it is malformed, though its checksum fits";
    if (const char* fault = unseal(file)) return fault;
    Cursor in{file, version};
    const auto declared = [&] {
        const auto plain = [&] { return Declared{in.text(), in.text(), 0, {}, 0, {}}; };
        return in.rows([&] {
            Declared row = plain();
            row.fields = in.rows(plain);
            return row;
        });
    };
    const std::string graph = in.text();
    version.text = in.text();
    const Rows<Declared> keys = declared(), tasks = declared(), lists = declared(), factors = declared(), events = declared();
    const std::string_view shape = in.rest;
    version.slot_widths = in.rows([&] { return static_cast<std::uint8_t>(in.below(9)); });
    version.layout = LayoutReader::read(in, version.slot_widths.size(), *compiled.layout);
    version.shape = shape.substr(0, shape.size() - in.rest.size());
    read_code(in, version);
    if (!in.sound || version.entries.size() != static_cast<std::size_t>(Entry::Send) + events.size()) return malformed;
    if (graph != compiled.layout->graph) return "it holds the graph `" + graph + "`, and the game has `" + compiled.layout->graph + "`";

    Binder binder(compiled, version);
    binder.keys(keys);
    binder.tasks(tasks);
    binder.lists(lists);
    binder.events(events);
    if (!binder.factors(factors, lists)) return malformed;
    if (binder.lack.empty() && version.slot_widths.size() > compiled.room) {
        binder.lack = "a brain now needs " + std::to_string(version.slot_widths.size()) + " values of state and has room for " + std::to_string(compiled.room);
    }
    if (!binder.lack.empty()) return binder.lack + ", which takes a rebuild of the game";
    return lists.size() > compiled.lists.size() ? malformed : "";
}

}  // namespace usgraph::detail::reload

#endif
