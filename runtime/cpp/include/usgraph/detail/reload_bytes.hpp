// The numbers, texts and rows that a machine file is made of, and the head that seals them.
#ifndef USGRAPH_DETAIL_RELOAD_BYTES_HPP
#define USGRAPH_DETAIL_RELOAD_BYTES_HPP

#include <string_view>

#include "reload_code.hpp"

namespace usgraph::detail::reload {

inline constexpr std::size_t largest_file = std::size_t{64} << 20;

/// 32-bit FNV-1a.
inline std::uint32_t checksum(std::string_view bytes) {
    std::uint32_t sum = 0x811c9dc5u;
    for (const char byte : bytes) sum = (sum ^ static_cast<unsigned char>(byte)) * 0x01000193u;
    return sum;
}

/// Takes the head off a file. Gives why it is refused, or null.
inline const char* unseal(std::string_view& file) {
    constexpr std::string_view magic = "usgraph machine ", line = "usgraph machine 1\n";
    if (file.size() > largest_file) return "it is larger than 64 MiB";
    if (file.empty()) return "it is empty";
    if (file.substr(0, magic.size()) != magic.substr(0, file.size())) return "it is not a machine file";
    if (file.substr(0, line.size()) == "usgraph machine 1\r") return "it is spoilt, since its line breaks were changed as if it were text";
    if (file.substr(0, line.size()) != line.substr(0, file.size())) return "it is not in version 1 of the format, which this game reads";
    std::uint32_t head[2];
    if (file.size() < line.size() + sizeof head) return "it is cut short";
    std::memcpy(head, file.data() + line.size(), sizeof head);
    file.remove_prefix(line.size() + sizeof head);
    if (file.size() < head[0]) return "it is cut short";
    return file.size() == head[0] && checksum(file) == head[1] ? nullptr : "it is damaged: its contents do not match its checksum";
}

/// After a fault it gives only zeros and empty rows.
struct Cursor {
    std::string_view rest;
    Version& owner;
    bool sound = true;

    void require(bool condition) { sound = sound && condition; }

    /// LEB128.
    std::uint64_t number() {
        std::uint64_t value = 0;
        for (int shift = 0; sound && shift < 64 && !rest.empty(); shift += 7) {
            const std::uint64_t byte = static_cast<unsigned char>(rest.front());
            rest.remove_prefix(1);
            value |= (byte & 0x7F) << shift;
            if (byte < 0x80) return value;
        }
        sound = false;
        return 0;
    }

    std::uint32_t below(std::uint64_t count) {
        const std::uint64_t value = number();
        require(value < count);
        return sound ? static_cast<std::uint32_t>(value) : 0;
    }

    std::uint32_t whole() { return below(std::uint64_t{1} << 32); }
    bool truth() { return below(2) != 0; }
    /// An index, or `no_index`.
    std::uint32_t optional(std::uint64_t count) { return below(count + 1) - 1; }

    const char* text() {
        std::size_t length = whole();
        require(length <= rest.size());
        if (!sound) return "";
        const auto kept = std::make_shared<std::string>(rest.substr(0, length));
        rest.remove_prefix(length);
        keep(kept, length);
        return kept->c_str();
    }

    template <class Read>
    auto rows(std::size_t count, const Read& read) {
        using Row = decltype(read());
        if (count == 0) return Rows<Row>();
        const auto kept = std::make_shared<std::vector<Row>>();
        while (sound && kept->size() < count) kept->push_back(read());
        keep(kept, kept->capacity() * sizeof(Row));
        return Rows<Row>(kept->data(), kept->size());
    }

    template <class Read>
    auto rows(const Read& read) { return rows(whole(), read); }

    Rows<const char*> texts() { return rows([&] { return text(); }); }

private:
    void keep(std::shared_ptr<const void> block, std::size_t size) {
        owner.owned.push_back(std::move(block));
        owner.size += size + 64;
    }
};

}  // namespace usgraph::detail::reload

#endif
