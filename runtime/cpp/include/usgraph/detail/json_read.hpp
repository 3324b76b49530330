// Reads JSON straight into the structs of a save. It recurses as deep as they do, whatever the text holds.
#ifndef USGRAPH_DETAIL_JSON_READ_HPP
#define USGRAPH_DETAIL_JSON_READ_HPP

#include "../loaded.hpp"
#include "json_write.hpp"

namespace usgraph::detail::saves {

/// A name from a save, fit for a line of a log.
inline std::string quoted_name(std::string_view name) {
    std::size_t end = name.size() < 200 ? name.size() : 200;
    while (end < name.size() && end > 0 && (name[end] & 0xC0) == 0x80) --end;
    std::string shown = "`";
    for (const char c : name.substr(0, end)) shown += static_cast<unsigned char>(c) < 0x20 ? ' ' : c;
    return shown + (end < name.size() ? "...`" : "`");
}

/// After the first fault it is at the end of the text, so every loop ends.
class Reader {
public:
    explicit Reader(std::string_view whole) : text(whole), at(whole.substr(0, 3) == "\xEF\xBB\xBF" ? 3 : 0) {
        if (text.substr(0, 4).find('\0') != text.npos) fail("it is binary or UTF-16, and not UTF-8");
    }

    Loaded result;

    void refuse(LoadError error, const std::string& message) {
        if (result) result.error = error, result.message = message;
        at = text.size();
    }

    void fail(const std::string& cause) {
        if (!result) return;
        std::size_t line = 1, column = 1;
        for (const char c : text.substr(0, at)) c == '\n' ? (++line, column = 1) : ++column;
        const std::string place = "line " + std::to_string(line) + ", column " + std::to_string(column);
        refuse(LoadError::Unreadable, "the save cannot be read at " + place + ": " + cause);
    }

    void expected(const std::string& what) { fail(at < text.size() ? "expected " + what : "it is cut short"); }

    /// The next character that is not space, or 0.
    char peek() {
        while (next_is(" \n\r\t")) ++at;
        return at < text.size() ? text[at] : '\0';
    }

    bool take(std::string_view word) {
        if (peek() != word[0]) return false;
        // The start of the word counts as a cut, if the text ends there.
        const std::string_view found = text.substr(at, word.size());
        if (found == word.substr(0, found.size())) at += found.size();
        return found == word;
    }

    void need(std::string_view word) {
        if (!take(word)) expected(quoted_name(word));
    }

    void end() {
        if (peek(), at < text.size()) fail("more text follows its end");
    }

    /// Calls `member(name)` to read each value of an object.
    template <class Member>
    void object(const Member& member) {
        items("{", "}", [&] {
            std::string name;
            read(name);
            need(":");
            member(name);
        });
    }

    void read(bool& value) {
        value = take("true");
        if (!value && !take("false")) expected("true or false");
    }

    void read(std::uint64_t& value) { value = whole_number(0, UINT64_MAX); }
    void read(std::uint32_t& value) { value = static_cast<std::uint32_t>(whole_number(0, UINT32_MAX)); }
    void read(std::int32_t& value) { value = same_bits<std::int32_t>(static_cast<std::uint32_t>(whole_number(1u << 31, INT32_MAX))); }
    void read(Entity& value) { value = take("null") ? Entity() : Entity(whole_number(0, UINT64_MAX)); }

    void read(Version& version) {
        read(version.number);
        if (version.number >= 1 && version.number <= version.latest) return;
        refuse(LoadError::Version, "the save has format version " + std::to_string(version.number) + ", which this usgraph does not know");
    }

    void read(Float& value) {
        for (const auto& [word, bits] : named_floats) {
            if (take(word)) return void(value.bits = bits);
        }
        const std::size_t start = at;
        const Number found = number("a number, \"NaN\", \"inf\" or \"-inf\"");
        const double wide = found.decimal.to_double();
        if (same_bits<std::uint64_t>(wide) >> 52 == 0x7FF && result) at = start, fail("the number is out of range");
        // A whole number is rounded once, and any other by way of a double.
        const std::uint32_t size = found.whole ? found.decimal.to_float_bits() : same_bits<std::uint32_t>(static_cast<float>(wide));
        value.bits = size | (found.negative ? 1u << 31 : 0u);
    }

    void read(std::string& value) {
        if (!take("\"")) return expected("a string");
        while (at < text.size() && text[at] != '"') {
            if (text[at] == '\\') escape(value);
            else character(value);
        }
        need("\"");
    }

    template <class Item>
    void read(std::optional<Item>& value) {
        if (!take("null")) read(value.emplace());
    }

    template <class Item>
    void read(std::vector<Item>& list) {
        items("[", "]", [&] { read(list.emplace_back()); });
    }

    /// A struct has `fields`, which lists its members; or reads itself.
    template <class Struct>
    void read(Struct& value) {
        if constexpr (has_own_form<Struct>) value.read(*this);
        else members(value);
    }

private:
    struct Number {
        bool negative = false;
        Decimal decimal;
        /// Its size, if it is written as a whole number that fits 64 bits.
        std::optional<std::uint64_t> whole;
    };

    template <class Item> static constexpr bool may_be_absent(const Item&) { return std::is_same_v<Item, Entity>; }
    template <class Item> static constexpr bool may_be_absent(const std::optional<Item>&) { return true; }

    template <class Struct>
    void members(Struct& value) {
        std::uint64_t seen = 0;
        object([&](const std::string& name) {
            std::uint64_t bit = 1, found = 0;
            value.fields([&](const char* own, auto& field) {
                if (name == own && ((found = bit) & seen) == 0) this->read(field);
                bit <<= 1;
            });
            if (found == 0) fail("unknown field " + quoted_name(name));
            if (found & seen) fail("the field " + quoted_name(name) + " is there twice");
            seen |= found;
        });
        value.fields([&](const char* own, const auto& field) {
            if ((seen & 1) == 0 && !may_be_absent(field)) fail("missing field " + quoted_name(own));
            seen >>= 1;
        });
    }

    template <class Item>
    void items(const char* open, const char* close, const Item& item) {
        need(open);
        if (take(close)) return;
        do item();
        while (take(","));
        if (!take(close)) expected("`,` or " + quoted_name(close));
    }

    bool next_is(std::string_view any) const { return at < text.size() && any.find(text[at]) != any.npos; }
    bool skip(std::string_view any) { return next_is(any) && ++at; }

    std::string_view digits(const char* what) {
        const std::size_t start = at;
        while (at < text.size() && is_digit(text[at])) ++at;
        if (at == start) return expected(what), "0";
        return text.substr(start, at - start);
    }

    static std::optional<std::uint64_t> value_of(std::string_view written) {
        std::uint64_t value = 0;
        for (const char c : written) {
            const auto digit = static_cast<std::uint64_t>(c - '0');
            if (value > (UINT64_MAX - digit) / 10) return std::nullopt;
            value = value * 10 + digit;
        }
        return value;
    }

    Number number(const char* what) {
        Number found;
        found.negative = take("-");
        found.decimal.digits = skip("0") ? "0" : digits(what);
        if (!next_is(".eE")) found.whole = value_of(found.decimal.digits);
        if (skip(".")) {
            const std::string_view fraction = digits("a digit");
            found.decimal.digits += fraction;
            found.decimal.exponent = -static_cast<long long>(fraction.size());
        }
        if (skip("eE")) {
            const bool negative = !skip("+") && skip("-");
            const std::uint64_t size = value_of(digits("a digit")).value_or(UINT64_MAX);
            found.decimal.exponent += (negative ? -1 : 1) * static_cast<long long>(size < INT32_MAX ? size : INT32_MAX);
        }
        return found;
    }

    /// From minus `below` to `above`, in two's complement.
    std::uint64_t whole_number(std::uint64_t below, std::uint64_t above) {
        const std::size_t start = (peek(), at);
        const Number found = number("a whole number");
        if (found.whole && (found.negative ? *found.whole - 1 < below : *found.whole <= above)) {
            return found.negative ? 0 - *found.whole : *found.whole;
        }
        if (result) at = start;
        expected("a whole number from " + (below ? '-' + std::to_string(below) : "0") + " to " + std::to_string(above));
        return 0;
    }

    static void append(std::string& value, std::uint32_t code) {
        const int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
        value += static_cast<char>(more == 0 ? code : (0xFF80u >> more) | (code >> 6 * more));
        for (int left = more; left-- > 0;) value += static_cast<char>(0x80 | ((code >> 6 * left) & 0x3F));
    }

    void character(std::string& value) {
        const auto byte = [&](std::size_t ahead) -> std::uint32_t { return at + ahead < text.size() ? static_cast<unsigned char>(text[at + ahead]) : 0u; };
        const std::size_t length = 1u + (byte(0) >= 0xC0) + (byte(0) >= 0xE0) + (byte(0) >= 0xF0);
        std::uint32_t code = length == 1 ? byte(0) : byte(0) & (0x7Fu >> length);
        for (std::size_t ahead = 1; ahead < length; ++ahead) code = code << 6 | (byte(ahead) & 0x3F);
        const std::size_t before = value.size();
        append(value, code);
        // Only well-formed UTF-8 is written again as it was read.
        const bool valid = code <= 0x10FFFF && code >> 11 != 0x1B && text.substr(at, length) == std::string_view(value).substr(before);
        if (valid && code >= 0x20) at += length;
        else value.resize(before), fail(valid ? "a string holds a control character" : "it is not UTF-8");
    }

    std::uint32_t code_unit() {
        std::uint32_t unit = 0;
        for (int count = 0; count < 4; ++count) {
            if (!skip("0123456789abcdefABCDEF")) return expected("a hexadecimal digit"), 0;
            const char c = text[at - 1];
            unit = unit * 16 + static_cast<std::uint32_t>(is_digit(c) ? c - '0' : (c | 0x20) - 'a' + 10);
        }
        return unit;
    }

    void escape(std::string& value) {
        constexpr std::string_view letters = "\"\\/bfnrt";
        ++at;
        if (skip(letters)) return value.push_back("\"\\/\b\f\n\r\t"[letters.find(text[at - 1])]);
        if (!skip("u")) return expected("an escape");
        std::uint32_t code = code_unit();
        if (code >> 10 == 0x36 && skip("\\") && skip("u")) {
            const std::uint32_t low = code_unit();
            if (low >> 10 == 0x37) code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
        }
        if (code >> 11 == 0x1B) return expected("a pair of surrogates");
        append(value, code);
    }

    std::string_view text;
    std::size_t at;
};

/// An object with one member, which is named for the value's type. `Value::forms` lists each type, name and member.
template <class Value, class Type>
struct Tagged : OwnForm {
    std::optional<Type> type;

    void write(Writer& writer) {
        const auto form = [&](Type own, const char* name, auto& value) { if (own == type) writer.member(name, value); };
        writer.object([&] { static_cast<Value*>(this)->forms(form); });
    }

    void read(Reader& reader) {
        reader.object([&](const std::string& written) {
            if (type) return reader.fail("a value has two types");
            static_cast<Value*>(this)->forms([&](Type own, const char* name, auto& value) { if (written == name) type = own, reader.read(value); });
            if (!type) reader.fail("unknown type " + quoted_name(written));
        });
        if (!type) reader.fail("a value is missing");
    }
};

}  // namespace usgraph::detail::saves

#endif
