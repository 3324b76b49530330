// Writes the structs of a save as the JSON that serde_json writes.
#ifndef USGRAPH_DETAIL_JSON_WRITE_HPP
#define USGRAPH_DETAIL_JSON_WRITE_HPP

#include <optional>
#include <vector>

#include "../types.hpp"
#include "decimal.hpp"

namespace usgraph::detail::saves {

/// The version of a stored form. Each from 1 to the latest can be read.
struct Version {
    std::uint32_t latest;
    std::uint32_t number = latest;
};

/// A float that survives JSON, which has no NaN or infinity.
struct Float {
    std::uint32_t bits = 0;
};

struct NamedFloat {
    std::string_view word;
    std::uint32_t bits;
};

inline constexpr NamedFloat named_floats[] = {{"\"NaN\"", 0x7FC00000u}, {"\"inf\"", 0x7F800000u}, {"\"-inf\"", 0xFF800000u}};

/// The base of a struct that has `read` and `write` in place of `fields`.
struct OwnForm {};

template <class Struct>
inline constexpr bool has_own_form = std::is_base_of_v<OwnForm, Struct>;

class Writer {
public:
    std::string text;

    /// Starts a member of an object.
    void name(std::string_view own) {
        separate();
        quote(own);
        text += ':';
    }

    void write(bool value) { text += value ? "true" : "false"; }
    void write(std::uint64_t value) { text += std::to_string(value); }
    void write(std::uint32_t value) { text += std::to_string(value); }
    void write(std::int32_t value) { text += std::to_string(value); }
    void write(Entity value) { text += value ? std::to_string(value.id()) : "null"; }
    void write(Version version) { write(version.number); }
    void write(std::string& value) { quote(value); }

    void write(Float value) {
        if ((value.bits & 0x7F800000u) != 0x7F800000u) text += float_text(value.bits);
        else text += named_floats[value.bits & 0x7FFFFFu ? 0 : 1 + (value.bits >> 31)].word;
    }

    template <class Item>
    void write(std::optional<Item>& value) {
        if (value) write(*value);
        else text += "null";
    }

    template <class Item>
    void write(std::vector<Item>& list) {
        text += '[';
        for (Item& item : list) separate(), write(item);
        text += ']';
    }

    template <class Struct>
    void write(Struct& value) {
        if constexpr (has_own_form<Struct>) value.write(*this);
        else object([&] { value.fields([this](const char* own, auto& field) { this->member(own, field); }); });
    }

    template <class Members>
    void object(const Members& members) {
        text += '{';
        members();
        text += '}';
    }

    template <class Field>
    void member(std::string_view own, Field& field) {
        name(own);
        write(field);
    }

private:
    void separate() {
        if (text.back() != '{' && text.back() != '[') text += ',';
    }

    /// A graph's names hold no control character.
    void quote(std::string_view value) {
        text += '"';
        for (const char c : value) {
            if (c == '"' || c == '\\') text += '\\';
            text += c;
        }
        text += '"';
    }
};

}  // namespace usgraph::detail::saves

#endif
