// What loading a save reports. A graph's GRAPH.save.hpp includes this.
#ifndef USGRAPH_LOADED_HPP
#define USGRAPH_LOADED_HPP

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace usgraph {

/// Why a save was refused. A later release may add causes.
enum class LoadError : std::uint8_t {
    /// The text is cut short, or is not the JSON of a save.
    Unreadable,
    /// It is in a version of the format that this release does not know.
    Version,
    /// It belongs to another graph.
    OtherGraph,
    /// The brain's contents do not match its checksum.
    Damaged,
};

/// The graph no longer has the place where a brain was saved, so the brain starts a new pass at its next tick.
struct Restart {
    /// The step that was running, such as `shift.flee/walk#0`.
    std::string step;
    /// The branches that held it, outermost first. Their `finally` has not run.
    std::vector<std::string> branches;
};

/// The result of `load`. A later release may add members at the end.
struct [[nodiscard]] Loaded {
    /// Set if the save was refused, and nothing has changed.
    std::optional<LoadError> error;
    /// Set if the save was loaded but its pass was given up.
    std::optional<Restart> restart;
    /// The keys that took their defaults because the saved value no longer fits their type.
    std::vector<std::string> reset_keys;
    /// All of the above in words, in UTF-8. It is empty if the agent is just as it was saved.
    std::string message;

    /// Whether the save was loaded.
    explicit operator bool() const { return !error; }
};

}  // namespace usgraph

#endif
