// A blackboard as it is stored: a map from names to typed values.
#ifndef USGRAPH_DETAIL_SAVE_KEYS_HPP
#define USGRAPH_DETAIL_SAVE_KEYS_HPP

#include "save_scalar.hpp"

namespace usgraph::detail::saves {

struct SavedValue : Tagged<SavedValue, KeyType> {
    Float number;
    std::int32_t whole = 0;
    bool truth = false;
    std::vector<Float> parts;
    Entity entity;
    /// Or a name's text.
    std::string variant;

    template <class Form>
    void forms(const Form& form) {
        form(KeyType::Float, "float", number), form(KeyType::Int, "int", whole), form(KeyType::Bool, "bool", truth);
        form(KeyType::Vec3, "vec3", parts), form(KeyType::Entity, "entity", entity), form(KeyType::Enum, "enum", variant);
        form(KeyType::Rotator, "rotator", parts), form(KeyType::Name, "name", variant);
    }

    void read(Reader& reader) {
        Tagged::read(reader);
        if (type == KeyType::Vec3 && parts.size() != 3) reader.fail("a vec3 needs three numbers");
        if (type == KeyType::Rotator && parts.size() != 3) reader.fail("a rotator needs three numbers");
    }
};

struct SavedKeys : OwnForm {
    struct Entry {
        std::string name;
        SavedValue value;
    };

    std::vector<Entry> entries;

    void write(Writer& writer) {
        writer.object([&] { for (Entry& entry : entries) writer.member(entry.name, entry.value); });
    }

    void read(Reader& reader) {
        reader.object([&](const std::string& name) { reader.read(entries.emplace_back(Entry{name, {}}).value); });
    }

    /// Of several, the last.
    const SavedValue* find(const char* name) const {
        for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
            if (entry->name == name) return &entry->value;
        }
        return nullptr;
    }
};

struct SavedBlackboard {
    Version version{1};
    std::string graph;
    SavedKeys keys;

    template <class Field>
    void fields(const Field& field) { field("version", version), field("graph", graph), field("keys", keys); }

    template <class Visit>
    void entities(const Visit& visit) {
        for (SavedKeys::Entry& entry : keys.entries) visit(entry.value.entity);
    }
};

/// The parts of a vector, a rotator and a name all have 32 bits.
inline Member part_of(Member whole, std::size_t part) { return {whole.offset + part * 4, 4}; }

inline SavedValue save_value(KeyType type, Rows<const char*> variants, Member member, const void* owner) {
    const auto low = [&](Member from) { return static_cast<std::uint32_t>(from.get(owner)); };
    SavedValue value;
    value.type = type;
    switch (type) {
    case KeyType::Float: value.number.bits = low(member); break;
    case KeyType::Int: value.whole = same_bits<std::int32_t>(low(member)); break;
    case KeyType::Bool: value.truth = low(member) != 0; break;
    case KeyType::Rotator:
    case KeyType::Vec3: value.parts = {{low(part_of(member, 0))}, {low(part_of(member, 1))}, {low(part_of(member, 2))}}; break;
    case KeyType::Entity: value.entity = entity_of(member.get(owner)); break;
    case KeyType::Enum: value.variant = variant_name(variants, low(member)); break;
    case KeyType::Name:
        value.variant = usgraph::Name::from_bits(part_of(member, 0).get(owner) | part_of(member, 1).get(owner) << 32).text().c_str();
        break;
    }
    return value;
}

/// Whether the value fits the type.
inline bool load_value(const SavedValue& value, KeyType type, Rows<const char*> variants, Member member, void* owner) {
    const auto put = [&](std::uint64_t word) { return member.set(owner, word), true; };
    if (type == KeyType::Float && value.type == KeyType::Int) return put(same_bits<std::uint32_t>(static_cast<float>(value.whole)));
    if (type == KeyType::Int && value.type == KeyType::Float) return put(same_bits<std::uint32_t>(truncated(value.number)));
    if (type != value.type) return false;
    switch (type) {
    case KeyType::Float: return put(value.number.bits);
    case KeyType::Int: return put(same_bits<std::uint32_t>(value.whole));
    case KeyType::Bool: return put(value.truth);
    case KeyType::Entity: return put(word_of(value.entity));
    case KeyType::Name:
        for (std::size_t part = 0; part < 2; ++part) part_of(member, part).set(owner, usgraph::Name(value.variant).to_bits() >> (32 * part));
        return true;
    case KeyType::Rotator:
    case KeyType::Vec3:
        for (std::size_t part = 0; part < 3; ++part) part_of(member, part).set(owner, value.parts[part].bits);
        return true;
    case KeyType::Enum:
        if (const std::optional<std::uint64_t> variant = variant_of(variants, value.variant)) return put(*variant);
    }
    return false;
}

inline SavedBlackboard save_blackboard(const Layout& layout, const void* blackboard) {
    SavedBlackboard save;
    save.graph = layout.owner_of_keys();
    for (const KeyRow& key : layout.keys) save.keys.entries.push_back({key.name, save_value(key.type, key.variants, key.member, blackboard)});
    return save;
}

/// Writes into a blackboard that has its defaults, and gives the keys whose saved values do not fit.
inline std::vector<std::string> load_blackboard(const Layout& layout, const SavedBlackboard& save, void* blackboard) {
    std::vector<std::string> reset;
    for (const KeyRow& key : layout.keys) {
        const SavedValue* value = save.keys.find(key.name);
        if (value && !load_value(*value, key.type, key.variants, key.member, blackboard)) reset.push_back(key.name);
    }
    return reset;
}

}  // namespace usgraph::detail::saves

#endif
