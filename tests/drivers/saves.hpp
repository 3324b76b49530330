// Loads each text from standard input into the graph that it names, and prints a line on what came of it.
// An input is a graph's number, a space, the text's length, a line end, and the text.
#pragma once

#include <clocale>
#include <cstdio>
#include <cstring>
#include <string>
#include <vector>

#include "usgraph/loaded.hpp"

namespace driver {

/// The members' bytes, as numbers. It knows nothing of the tables under test.
template <class... Members>
void print(const Members&... members) {
    [[maybe_unused]] const auto one = [](const void* member, std::size_t size) {
        unsigned long long word = 0;
        std::memcpy(&word, member, size);
        std::printf("%llu ", word);
    };
    (one(&members, sizeof(members)), ...);
}

/// The agent outlives the call, so that each load replaces an earlier one.
template <class Brain, class Blackboard, class State, class Print>
void load_one(std::string_view text, Print print_members) {
    static Brain brain(99);
    static Blackboard blackboard;
    const std::string before = save(brain, blackboard);
    const usgraph::Loaded loaded = load(text, brain, blackboard);
    if (!loaded) {
        std::printf("%s %d %s\n", save(brain, blackboard) == before ? "refused" : "changed", static_cast<int>(*loaded.error), loaded.message.c_str());
        return;
    }
    State state;
    std::memcpy(static_cast<void*>(&state), &brain, sizeof(state));
    print_members(state, blackboard);
    std::printf("%s", save(brain, blackboard).c_str());
    if (loaded.restart) std::printf(" restarts %zu", loaded.restart->branches.size());
    std::printf("\t%s\n", loaded.message.c_str());
}

template <class Load>
void load_each(Load load) {
    std::setlocale(LC_ALL, "");
    for (std::size_t graph = 0, length = 0; std::scanf("%zu %zu", &graph, &length) == 2;) {
        // With no byte to spare, so that the sanitizer sees a read past the end.
        std::vector<char> text(length);
        if (std::getchar() != '\n' || (length > 0 && std::fread(text.data(), 1, length, stdin) != length)) return;
        load(graph, std::string_view(text.data(), length));
    }
}

}  // namespace driver
