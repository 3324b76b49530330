// Finds a saved step and its branches in a graph, and proves that control can get there.
#ifndef USGRAPH_DETAIL_SAVE_PLACE_HPP
#define USGRAPH_DETAIL_SAVE_PLACE_HPP

#include "save_mark.hpp"

namespace usgraph::detail::saves {

/// Where one strand is.
struct Place {
    struct Frame {
        std::uint32_t index;
        const SavedLevel* saved;
    };

    struct Local {
        Slot slot;
        std::uint64_t word;
    };

    const StrandRow* strand;
    const SavedArm* saved;
    std::uint32_t step;
    /// Outermost first.
    std::vector<Frame> frames;
    std::vector<Local> locals;
};

struct Finder {
    const Layout& layout;
    const SavedBrain& save;

    /// The place of every strand that was running; or none, unless the graph still has them all.
    std::vector<Place> places() const {
        std::vector<Place> found;
        for (std::vector<ArmRow> pending{{0, layout.root}}; !pending.empty();) {
            const StrandRow& strand = layout.strands[pending.back().strand];
            Place place{&strand, save.strand(strand.name), 0, {}, {}};
            if (found.size() == layout.strands.size() || !find(place, pending.back().start)) return {};
            pending.pop_back();
            const StepRow& step = layout.steps[place.step];
            std::size_t running = 0;
            for (const ArmRow& arm : step.arms) {
                const SavedArm* saved = save.strand(layout.strands[arm.strand].name);
                if (saved && saved->step) pending.push_back(arm), ++running;
            }
            if (step.action == StepRow::Race ? running < step.arms.size() : step.action == StepRow::All && running == 0) return {};
            found.push_back(place);
        }
        return found;
    }

private:
    bool find(Place& place, Next from) const {
        const auto never = [](const auto&) { return false; };
        for (const SavedLevel& level : place.saved->levels) {
            if (!level.branch) continue;
            const Name name = path_now(level.branch);
            const std::uint32_t index = search(from, never, [&](const FrameRow& it) { return name == it.name; });
            if (index == no_index || (layout.frames[index].each && !level.target)) return false;
            const SavedStep* owner = save.step_at(*level.branch);
            for (const ScalarRow& local : layout.frames[index].locals) {
                const std::optional<std::uint64_t> word = owner ? load_scalar(local, owner->locals) : load_scalar(local, {});
                if (!word) return false;
                place.locals.push_back({local.slot, *word});
            }
            from = layout.frames[index].start;
            place.frames.push_back({index, &level});
        }
        const Name path = path_now(place.saved->step);
        place.step = search(from, [&](const StepRow& it) { return path == it.path; }, never);
        return place.step != no_index;
    }

    /// What a saved step is called now. A branch keeps its name, and so does a step that was saved without a mark.
    Name path_now(const Name& path) const {
        const SavedStep* saved = path ? save.step_at(*path) : nullptr;
        if (!saved) return path;
        const StepRow* now = follow(layout, *saved);
        return now ? Name(now->path) : std::nullopt;
    }

    /// Searches the steps that can keep running, and the frames that can open, from `from` within one frame.
    template <class IsStep, class IsFrame>
    std::uint32_t search(Next from, const IsStep& is_step, const IsFrame& is_frame) const {
        std::vector<Next> pending{from};
        std::vector<bool> seen(layout.steps.size());
        while (!pending.empty()) {
            const Next next = pending.back();
            pending.pop_back();
            if (next.kind == Next::ToStep && !seen[next.index]) {
                seen[next.index] = true;
                const StepRow& step = layout.steps[next.index];
                const bool lasts = step.action == StepRow::Wait ? step.detail > 0 : step.action != StepRow::Instant && step.action != StepRow::Do;
                if (lasts && is_step(step)) return next.index;
                if (step.action == StepRow::Do && is_frame(layout.frames[step.detail])) return static_cast<std::uint32_t>(step.detail);
                for (const Next after : step.next) pending.push_back(after);
            } else if (next.kind == Next::ToChoice) {
                const ChoiceRow& choice = layout.choices[next.index];
                for (std::uint32_t frame = choice.first; frame < choice.end; ++frame) {
                    if (is_frame(layout.frames[frame])) return frame;
                }
                if (choice.fallback != no_index && is_frame(layout.frames[choice.fallback])) return choice.fallback;
            }
        }
        return no_index;
    }
};

}  // namespace usgraph::detail::saves

#endif
