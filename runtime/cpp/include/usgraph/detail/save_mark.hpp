// Tells apart the steps in which one owner runs the same thing, after steps have been added, removed or retuned.
#ifndef USGRAPH_DETAIL_SAVE_MARK_HPP
#define USGRAPH_DETAIL_SAVE_MARK_HPP

#include "save_brain.hpp"

namespace usgraph::detail::saves {

/// A path without its numbers, which twins share.
inline std::string kin(std::string_view path) {
    std::string shared;
    bool in_number = false;
    for (const char c : path) {
        in_number = c == '#' || (in_number && c != '/');
        if (!in_number) shared += c;
    }
    return shared;
}

/// The step that a saved one is now. Null if it has gone, or if that is in doubt.
inline const StepRow* follow(const Layout& layout, const SavedStep& step) {
    const Mark& saved = step.mark.mark;
    const std::string own = kin(step.path), owner = step.path.substr(0, step.path.find('#'));
    std::vector<const StepRow*> twins;
    for (const StepRow& row : layout.steps) {
        const std::string_view path = row.path;
        if (path.substr(0, owner.size()) != owner || kin(path) != own) continue;
        // Each copy of the owner has them all.
        if (!first_of(twins, [&](const StepRow* twin) { return path == twin->path; })) twins.push_back(&row);
    }
    const auto only = [&](const auto& fits) {
        const StepRow* found = nullptr;
        std::size_t count = 0;
        for (const StepRow* twin : twins) {
            if (fits(twin->mark)) found = twin, ++count;
        }
        return count == 1 ? found : nullptr;
    };
    const bool as_many = twins.size() == saved.twins;
    if (as_many && saved.twins == 1) return twins[0];
    const auto is_alike = [&](const Mark& mark) { return mark.arguments == saved.arguments; };
    const StepRow* by_arguments = saved.alike == 1 ? only(is_alike) : nullptr;
    const StepRow* const* in_place = first_of(twins, [&](const StepRow* twin) { return as_many && step.path == twin->path; });
    // Only arguments have changed. If its own have gone to a twin, the two may have changed places.
    if (in_place && (*in_place)->mark.shape == saved.shape) return !by_arguments || by_arguments == *in_place ? *in_place : nullptr;
    if (by_arguments) return by_arguments;

    const bool retuned = as_many && !first_of(twins, [&](const StepRow* twin) { return is_alike(twin->mark); });
    const auto shared = [&](const Mark& mark) { return retuned || is_alike(mark) ? (mark.before == saved.before) + (mark.after == saved.after) : 0; };
    const StepRow* by_neighbours = only([&](const Mark& mark) { return shared(mark) == 2; });
    if (by_neighbours && saved.same == 1) return by_neighbours;
    return in_place && only([&](const Mark& mark) { return shared(mark) > 0; }) == *in_place ? *in_place : nullptr;
}

}  // namespace usgraph::detail::saves

#endif
