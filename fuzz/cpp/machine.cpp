// Feeds machine files to a running C++ game.
#include "zoo.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    play_with(std::string(bytes, size));
    return 0;
}
