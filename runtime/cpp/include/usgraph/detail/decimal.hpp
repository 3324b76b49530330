// Floats as JSON's numbers, in any locale. Not every standard library has <charconv> for them.
#ifndef USGRAPH_DETAIL_DECIMAL_HPP
#define USGRAPH_DETAIL_DECIMAL_HPP

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <string_view>

namespace usgraph::detail::saves {

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

template <class To, class From>
To same_bits(const From& from) {
    static_assert(sizeof(To) == sizeof(From));
    To to{};
    std::memcpy(static_cast<void*>(&to), &from, sizeof(To));
    return to;
}

/// `digits` times 10 to the `exponent`. Its text has no decimal point, which is all that a locale changes.
struct Decimal {
    std::string digits;
    long long exponent = 0;

    std::string text() const { return digits + 'e' + std::to_string(exponent); }
    double to_double() const { return std::strtod(text().c_str(), nullptr); }
    std::uint32_t to_float_bits() const { return same_bits<std::uint32_t>(std::strtof(text().c_str(), nullptr)); }

    /// The nearest with so many digits.
    static Decimal nearest(double value, int count) {
        char printed[48];
        std::snprintf(printed, sizeof(printed), "%.*e", count - 1, value);
        Decimal decimal;
        const char* at = printed;
        for (; *at != 'e'; ++at) {
            if (is_digit(*at)) decimal.digits += *at;
        }
        decimal.exponent = std::atoi(at + 1) - (count - 1);
        return decimal;
    }

    /// The shortest that reads back as the finite, positive float with these bits, also by way of a double.
    static Decimal shortest(std::uint32_t bits) {
        const double value = static_cast<double>(same_bits<float>(bits));
        // The one float whose own shortest decimal, read as a double and then narrowed, becomes its neighbour.
        if (bits == 0x15ae43fdu) return nearest(value, 16);
        for (int count = 1; count < 9; ++count) {
            Decimal decimal = nearest(value, count);
            if (decimal.to_float_bits() == bits) return decimal;
            // Above a power of two, floats lie twice as far apart as below it.
            if ((bits & 0x7FFFFFu) != 0) continue;
            decimal.digits = std::to_string(std::atoi(decimal.digits.c_str()) + 1);
            if (decimal.to_float_bits() == bits) return decimal;
        }
        return nearest(value, 9);
    }
};

/// A finite float as serde_json writes it.
inline std::string float_text(std::uint32_t bits) {
    const std::string sign = bits >> 31 ? "-" : "";
    if ((bits & 0x7FFFFFFFu) == 0) return sign + "0.0";
    auto [digits, exponent] = Decimal::shortest(bits & 0x7FFFFFFFu);
    const long long whole = static_cast<long long>(digits.size()) + exponent;
    digits.erase(digits.find_last_not_of('0') + 1);
    if (whole < -5 || whole > 13) {
        if (digits.size() > 1) digits.insert(1, 1, '.');
        return sign + digits + (whole > 0 ? "e+" : "e") + std::to_string(whole - 1);
    }
    if (whole <= 0) return sign + "0." + std::string(static_cast<std::size_t>(-whole), '0') + digits;
    const auto point = static_cast<std::size_t>(whole);
    if (digits.size() <= point) digits.resize(point + 1, '0');
    return sign + digits.insert(point, 1, '.');
}

}  // namespace usgraph::detail::saves

#endif
