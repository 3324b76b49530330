// Turns a saved brain into a state that the graph, as it is now, can be in.
#ifndef USGRAPH_DETAIL_SAVE_LOAD_HPP
#define USGRAPH_DETAIL_SAVE_LOAD_HPP

#include "save_place.hpp"

namespace usgraph::detail::saves {

/// Writes into a brain that is all zeros.
struct Loader {
    const Layout& layout;
    const SavedBrain& save;
    void* brain;

    std::optional<Restart> load() const {
        // A graph that drew nothing kept no seed. The checksum at least differs between brains in different states.
        set(layout.random, save.random.value_or(save.checksum));
        for (const StrandRow& strand : layout.strands) {
            const SavedArm* saved = save.strand(strand.name);
            if (!saved) continue;
            set(strand.ticket, saved->ticket);
            start(strand.wait, saved->wait);
            for (std::size_t at = 0; at < least(strand.end - strand.first, saved->levels.size()); ++at) fill(layout.levels[strand.first + at], saved->levels[at]);
        }
        const std::vector<Place> places = Finder{layout, save}.places();
        for (const Place& place : places) resume(place);
        remember_picks();
        remember_timers();
        for (std::uint32_t inbox = 0; inbox < layout.inboxes.size(); ++inbox) refill(inbox, places);
        return places.empty() && save.first.step ? std::optional(restart()) : std::nullopt;
    }

private:
    void set(Slot slot, std::uint64_t word, std::uint32_t row = 0) const {
        if (std::uint64_t{slot} + row < layout.slots.size()) layout.slots[slot + row].set(brain, word);
    }

    /// A timer never has more left than its whole length, which an edit may have shortened.
    void start(const Timer& timer, std::uint64_t left) const { set(timer.slot, least(left, timer.longest)); }

    void fill(const LevelRow& level, const SavedLevel& saved) const {
        set(level.due, saved.due);
        start(level.timer, saved.rethink);
        set(level.elapsed, saved.elapsed);
        set(level.held, saved.held);
        set(level.record, word_of(saved.target));
    }

    Restart restart() const {
        Restart lost{*save.first.step, {}};
        const auto add = [&](const SavedArm& arm) {
            for (const SavedLevel& level : arm.levels) {
                if (level.branch) lost.branches.push_back(*level.branch);
            }
        };
        add(save.first);
        for (std::size_t at = 0; save.more && at < save.more->arms.size(); ++at) add(save.more->arms[at]);
        return lost;
    }

    void resume(const Place& place) const {
        const StepRow& step = layout.steps[place.step];
        set(place.strand->step, place.step + 1);
        if (step.action == StepRow::Wait) start(place.strand->wait, least(place.saved->wait, step.detail));
        if (step.action == StepRow::Task && place.saved->finished) set(place.strand->finished, *place.saved->finished ? 1 : 2);
        for (const Place::Local& local : place.locals) set(local.slot, local.word);
        for (const Place::Frame& frame : place.frames) enter(frame.index, *frame.saved);
    }

    void enter(std::uint32_t index, const SavedLevel& saved) const {
        const FrameRow& frame = layout.frames[index];
        const LevelRow& level = layout.levels[frame.level];
        fill(level, saved);
        set(level.frame, index + 1);
        // If its score was not kept, the least normal float keeps it eligible, and holds no rival off.
        const bool was_held = saved.held > 0 && saved.held <= 0x7F800000u;
        if (frame.commit && !was_held) set(level.held, 0x00800000u);
        start(level.timer, least(saved.rethink, frame.timer));
        if (frame.choice == no_index) return;
        const ChoiceRow& choice = layout.choices[frame.choice];
        if (index >= choice.first && index < choice.end) {
            // For a choice that has gained momentum. A saved last pick replaces this.
            set(choice.last, index - choice.first + choice.original + 1);
            set(choice.last_record, frame.each ? word_of(saved.target) : 0);
        }
    }

    void remember_picks() const {
        for (const SavedChoice& saved : save.choices) {
            const ChoiceRow* choice = first_of(layout.choices, [&](const ChoiceRow& it) { return saved.name == it.name; });
            if (!choice) continue;
            const auto is_last = [&](const FrameRow& it) { return saved.last == it.name && it.each == static_cast<bool>(saved.target); };
            std::uint32_t last = choice->first;
            while (last < choice->end && !is_last(layout.frames[last])) ++last;
            set(choice->last, last < choice->end ? last + 1 : 0);
            set(choice->last_record, last < choice->end ? word_of(saved.target) : 0);
        }
    }

    const EvaluatorRow* evaluator(const std::string& name) const {
        return first_of(layout.evaluators, [&](const EvaluatorRow& it) { return name == layout.frames[it.frame].name; });
    }

    void bar(const SavedBar& saved) const {
        const EvaluatorRow* row = evaluator(saved.name);
        if (!row || saved.position >= row->bars.size()) return;
        start(row->bars[saved.position].timer, saved.retry);
        set(row->bars[saved.position].barred, word_of(saved.barred));
    }

    void remember_timers() const {
        for (const SavedEvaluator& saved : save.evaluators) {
            if (const EvaluatorRow* row = evaluator(saved.name)) start(row->cooldown, saved.cooldown), set(row->since, saved.since);
            bar({saved.name, 0, saved.retry, saved.barred});
        }
        for (std::size_t at = 0; save.more && at < save.more->bars.size(); ++at) bar(save.more->bars[at]);
    }

    /// Restores as many of the newest events as the graph keeps, and those that a branch still holds.
    void refill(std::uint32_t index, const std::vector<Place>& places) const {
        const InboxRow& inbox = layout.inboxes[index];
        const SavedInbox* saved = save.more ? first_of(save.more->inboxes, [&](const SavedInbox& it) { return it.name == inbox.name; }) : nullptr;
        if (!saved) return;
        std::vector<Entity> held;
        for (const Place& place : places) {
            for (const Place::Frame& frame : place.frames) {
                if (layout.frames[frame.index].takes && layout.frames[frame.index].event == index) held.push_back(frame.saved->target);
            }
        }
        std::uint32_t row = 0, waiting = 0;
        for (const SavedEvent& event : saved->events) {
            const Entity* holder = first_of(held, [&](Entity target) { return target == Entity(event.number); });
            const bool taken = holder != nullptr;
            if (event.number == 0 || (!taken && (event.taken || waiting == inbox.most))) continue;
            if (taken) held.erase(held.begin() + (holder - held.data()));
            else ++waiting;
            set(inbox.numbers, event.number, row);
            set(inbox.ages, event.age, row);
            set(inbox.taken, taken, row);
            for (const ScalarRow& field : inbox.fields) set(field.slot, load_scalar(field, event.values).value_or(field.otherwise), row);
            ++row;
        }
        set(inbox.length, row);
        set(inbox.sent, saved->sent);
    }
};

}  // namespace usgraph::detail::saves

#endif
