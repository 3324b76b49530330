// Reads the layout of a brain from a machine file, and checks each index in it.
#ifndef USGRAPH_DETAIL_RELOAD_LAYOUT_HPP
#define USGRAPH_DETAIL_RELOAD_LAYOUT_HPP

#include "reload_bytes.hpp"

namespace usgraph::detail::reload {

/// Braces evaluate their parts in order, which is that of the file.
class LayoutReader {
public:
    /// The brain has a word a slot.
    static saves::Layout read(Cursor& from, std::size_t slot_count, const saves::Layout& compiled) {
        return LayoutReader(from, slot_count).layout(compiled);
    }

private:
    LayoutReader(Cursor& from, std::size_t slot_count)
        : in(from), slots(slot_count), steps(in.whole()), frames(in.whole()), choices(in.whole()), levels(in.whole()), strands(in.whole()) {}

    saves::Layout layout(const saves::Layout& compiled) {
        std::size_t word = 0;
        const saves::Layout all{
            compiled.graph,
            in.rows(slots, [&] { return Member{8 * word++, 8}; }),
            next(),
            in.rows(steps, [&] { return step(); }),
            in.rows(frames, [&] { return frame(); }),
            in.rows(choices, [&] { return choice(); }),
            in.rows([&] { return saves::EvaluatorRow{in.below(frames), timer(), in.rows([&] { return saves::BarRow{timer(), slot()}; }), slot()}; }),
            in.rows(levels, [&] { return saves::LevelRow{slot(), slot(), timer(), slot(), slot(), slot()}; }),
            in.rows(strands, [&] { return strand(); }),
            in.rows([&] { return saves::InboxRow{in.text(), in.whole(), slot(), slot(), slot(), slot(), slot(), scalars()}; }),
            slot(),
            compiled.keys,
            compiled.family,
        };
        in.require(all.strands.size() > 0 && all.strands[0].name[0] == '\0');
        return all;
    }

    saves::Slot slot() { return in.optional(slots); }
    saves::Timer timer() { return {slot(), in.number()}; }

    saves::Next next() {
        const auto kind = static_cast<saves::Next::Kind>(in.below(saves::Next::ToEnd + 1));
        return {kind, in.below(kind == saves::Next::ToStep ? steps : kind == saves::Next::ToChoice ? choices : 1)};
    }

    saves::StepRow step() {
        const saves::StepRow row{
            in.text(),
            {in.whole(), in.whole(), in.whole(), in.whole(), in.whole(), in.whole(), in.whole()},
            static_cast<saves::StepRow::Action>(in.below(saves::StepRow::Race + 1)),
            in.number(),
            in.rows([&] { return saves::ArmRow{in.below(strands), next()}; }),
            {next(), next()},
        };
        in.require(row.action != saves::StepRow::Do || row.detail < frames);
        return row;
    }

    Rows<saves::ScalarRow> scalars() {
        constexpr std::uint64_t types = static_cast<std::uint64_t>(saves::ScalarType::Count) + 1;
        return in.rows([&] {
            return saves::ScalarRow{in.text(), slot(), static_cast<saves::ScalarType>(in.below(types)), in.texts(), in.number(), in.number()};
        });
    }

    saves::FrameRow frame() {
        return {in.text(), in.below(levels), next(), in.optional(choices), in.optional(steps), in.optional(no_index),
                in.number(), in.truth(), in.truth(), in.truth(), scalars()};
    }

    saves::ChoiceRow choice() {
        const saves::ChoiceRow row{in.text(), in.whole(), in.whole(), in.whole(), in.optional(frames), slot(), slot()};
        in.require(row.first <= row.end && row.end <= frames);
        return row;
    }

    saves::StrandRow strand() {
        const saves::StrandRow row{in.text(), in.whole(), in.whole(), slot(), slot(), slot(), timer()};
        in.require(row.first <= row.end && row.end <= levels);
        return row;
    }

    Cursor& in;
    std::size_t slots, steps, frames, choices, levels, strands;
};

/// Whether every step, frame and event that these words name is there, without which they cannot be saved.
inline bool can_save(const saves::Layout& layout, const std::uint64_t* words) {
    bool sound = true;
    const auto within = [&](saves::Slot slot, std::size_t count) { sound = sound && (slot == no_index || words[slot] <= count); };
    for (const saves::StrandRow& strand : layout.strands) within(strand.step, layout.steps.size());
    for (const saves::LevelRow& level : layout.levels) within(level.frame, layout.frames.size());
    for (const saves::ChoiceRow& choice : layout.choices) within(choice.last, layout.frames.size());
    for (const saves::InboxRow& inbox : layout.inboxes) within(inbox.length, layout.slots.size());
    return sound;
}

}  // namespace usgraph::detail::reload

#endif
