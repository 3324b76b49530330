// Names the state of a brain.
#ifndef USGRAPH_DETAIL_SAVE_STORE_HPP
#define USGRAPH_DETAIL_SAVE_STORE_HPP

#include "save_brain.hpp"

namespace usgraph::detail::saves {

struct Storer {
    const Layout& layout;
    const void* brain;

    /// Without its checksum.
    SavedBrain save() const {
        SavedBrain save;
        More& more = save.more.emplace(More());
        save.graph = layout.graph;
        for (const StrandRow& row : layout.strands) (&row == layout.strands.begin() ? save.first : more.arms.emplace_back()) = strand(row);
        if (layout.random != no_index) save.random = get(layout.random);
        for (const ChoiceRow& it : layout.choices) {
            if (it.last != no_index && it.original == it.first) save.choices.push_back({it.name, frame_name(it.last), entity_of(get(it.last_record))});
        }
        for (const EvaluatorRow& row : layout.evaluators) evaluator(row, save);
        for (const LevelRow& level : layout.levels) {
            const FrameRow* live = frame(level.frame);
            if (live && live->step != no_index) more.steps.push_back(step(live->step, scalars(live->locals, 0)));
        }
        for (const StrandRow& row : layout.strands) {
            if (get(row.step)) more.steps.push_back(step(get(row.step) - 1, {}));
        }
        for (const InboxRow& row : layout.inboxes) more.inboxes.push_back(inbox(row));
        for (const FrameRow& row : layout.frames) {
            if (row.event != no_index) more.listeners.push_back(row.name);
        }
        return save;
    }

private:
    std::uint64_t get(Slot slot, std::uint32_t row = 0) const { return std::uint64_t{slot} + row < layout.slots.size() ? layout.slots[slot + row].get(brain) : 0; }
    std::uint32_t low(Slot slot, std::uint32_t row = 0) const { return static_cast<std::uint32_t>(get(slot, row)); }
    const FrameRow* frame(Slot slot) const { return get(slot) ? &layout.frames[get(slot) - 1] : nullptr; }
    Name frame_name(Slot slot) const { return frame(slot) ? Name(frame(slot)->name) : std::nullopt; }

    std::vector<SavedScalar> scalars(Rows<ScalarRow> columns, std::uint32_t row) const {
        std::vector<SavedScalar> saved;
        for (const ScalarRow& column : columns) saved.push_back(save_scalar(column, get(column.slot, row)));
        return saved;
    }

    SavedStep step(std::uint64_t index, const std::vector<SavedScalar>& locals) const {
        return {layout.steps[index].path, {{}, layout.steps[index].mark}, locals};
    }

    SavedArm strand(const StrandRow& row) const {
        SavedArm arm{row.name, std::nullopt, std::nullopt, low(row.ticket), get(row.wait.slot), {}};
        if (get(row.step)) arm.step = layout.steps[get(row.step) - 1].path;
        if (get(row.finished)) arm.finished = get(row.finished) == 1;
        for (std::uint32_t at = row.first; at < row.end; ++at) {
            const LevelRow& it = layout.levels[at];
            arm.levels.push_back({frame_name(it.frame), get(it.due) != 0, get(it.timer.slot), get(it.elapsed), low(it.held), entity_of(get(it.record))});
        }
        return arm;
    }

    void evaluator(const EvaluatorRow& row, SavedBrain& save) const {
        SavedEvaluator own{layout.frames[row.frame].name, get(row.cooldown.slot), 0, Entity(), get(row.since)};
        for (std::uint32_t position = 0; position < row.bars.size(); ++position) {
            const SavedBar bar{own.name, position, get(row.bars[position].timer.slot), entity_of(get(row.bars[position].barred))};
            if (position == 0) own.retry = bar.retry, own.barred = bar.barred;
            else if (bar.retry || bar.barred) save.more->bars.push_back(bar);
        }
        if (own.cooldown || own.retry || own.barred || own.since) save.evaluators.push_back(own);
    }

    SavedInbox inbox(const InboxRow& it) const {
        SavedInbox saved{it.name, low(it.sent), {}};
        for (std::uint32_t row = 0; row < low(it.length); ++row) {
            saved.events.push_back({low(it.numbers, row), get(it.ages, row), get(it.taken, row) != 0, scalars(it.fields, row)});
        }
        return saved;
    }
};

}  // namespace usgraph::detail::saves

#endif
