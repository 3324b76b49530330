// A named value that a brain holds: a parameter, a part of a loop, or a field of an event.
#ifndef USGRAPH_DETAIL_SAVE_SCALAR_HPP
#define USGRAPH_DETAIL_SAVE_SCALAR_HPP

#include "json_read.hpp"
#include "save_layout.hpp"

namespace usgraph::detail::saves {

inline Entity entity_of(std::uint64_t word) { return same_bits<Entity>(word); }
inline std::uint64_t word_of(Entity entity) { return same_bits<std::uint64_t>(entity); }
inline std::uint64_t least(std::uint64_t a, std::uint64_t b) { return a < b ? a : b; }

/// The first row that passes, or null.
template <class List, class Test>
auto first_of(const List& rows, const Test& test) -> decltype(&*rows.begin()) {
    for (const auto& row : rows) {
        if (test(row)) return &row;
    }
    return nullptr;
}

/// Toward zero, saturating; NaN is 0.
inline std::int32_t truncated(Float value) {
    const std::uint32_t size = value.bits & 0x7FFFFFFFu;
    if (size > 0x7F800000u) return 0;
    if (size >= 0x4F000000u) return value.bits >> 31 ? INT32_MIN : INT32_MAX;
    return static_cast<std::int32_t>(same_bits<float>(value.bits));
}


inline std::optional<std::uint64_t> variant_of(Rows<const char*> variants, const std::string& name) {
    const char* const* found = first_of(variants, [&](const char* own) { return name == own; });
    return found ? std::optional(static_cast<std::uint64_t>(found - variants.begin())) : std::nullopt;
}

/// A game can cast any number to an enum. That is saved as no variant, and so loads as the default.
inline const char* variant_name(Rows<const char*> variants, std::uint64_t word) { return word < variants.size() ? variants[word] : ""; }

struct ScalarValue : Tagged<ScalarValue, ScalarType> {
    std::uint32_t bits = 0;
    std::int32_t whole = 0;
    bool truth = false;
    Entity entity;
    std::string variant;
    std::uint64_t count = 0;

    template <class Form>
    void forms(const Form& form) {
        form(ScalarType::Float, "float", bits), form(ScalarType::Int, "int", whole), form(ScalarType::Bool, "bool", truth);
        form(ScalarType::Entity, "entity", entity), form(ScalarType::Enum, "enum", variant), form(ScalarType::Count, "count", count);
    }

    /// Of any type but an enum. The other types' members are 0.
    std::uint64_t word() const { return bits | same_bits<std::uint32_t>(whole) | std::uint64_t{truth} | word_of(entity) | count; }
};

/// `[NAME, VALUE]`.
struct SavedScalar : OwnForm {
    std::string name;
    ScalarValue value;

    void write(Writer& writer) {
        writer.text += '[', writer.write(name), writer.text += ',', writer.write(value), writer.text += ']';
    }

    void read(Reader& reader) { reader.need("["), reader.read(name), reader.need(","), reader.read(value), reader.need("]"); }
};

inline SavedScalar save_scalar(const ScalarRow& row, std::uint64_t word) {
    SavedScalar saved;
    saved.name = row.name;
    saved.value.type = row.type;
    switch (row.type) {
    case ScalarType::Float: saved.value.bits = static_cast<std::uint32_t>(word); break;
    case ScalarType::Int: saved.value.whole = same_bits<std::int32_t>(static_cast<std::uint32_t>(word)); break;
    case ScalarType::Bool: saved.value.truth = word != 0; break;
    case ScalarType::Entity: saved.value.entity = entity_of(word); break;
    case ScalarType::Enum: saved.value.variant = variant_name(row.variants, word); break;
    case ScalarType::Count: saved.value.count = word; break;
    }
    return saved;
}

/// None if no value of its name fits its type. A part of a loop is 0 then.
inline std::optional<std::uint64_t> load_scalar(const ScalarRow& row, const std::vector<SavedScalar>& all) {
    const SavedScalar* saved = first_of(all, [&](const SavedScalar& it) { return it.name == row.name; });
    if (row.type == ScalarType::Count) return saved ? least(saved->value.count, row.largest) : 0;
    if (!saved) return std::nullopt;
    const ScalarValue& value = saved->value;
    if (row.type == ScalarType::Float && value.type == ScalarType::Int) return same_bits<std::uint32_t>(static_cast<float>(value.whole));
    if (row.type == ScalarType::Int && value.type == ScalarType::Float) return same_bits<std::uint32_t>(truncated({value.bits}));
    if (row.type != value.type) return std::nullopt;
    return row.type == ScalarType::Enum ? variant_of(row.variants, value.variant) : value.word();
}

}  // namespace usgraph::detail::saves

#endif
