// A saved brain's checksum: 32-bit FNV-1a over its values.
#ifndef USGRAPH_DETAIL_SAVE_CHECKSUM_HPP
#define USGRAPH_DETAIL_SAVE_CHECKSUM_HPP

#include "save_brain.hpp"

namespace usgraph::detail::saves {

class Checksum {
public:
    static std::uint32_t of(const SavedBrain& save) {
        const SavedArm& first = save.first;
        Checksum sum;
        sum.all(save.graph, first.step, first.finished, first.ticket, first.wait, save.random.has_value(), save.random.value_or(0));
        sum.all(first.levels.size(), save.choices.size(), save.evaluators.size());
        for (const SavedLevel& level : first.levels) sum.add(level);
        for (const SavedChoice& it : save.choices) sum.all(it.name, it.last, it.target);
        for (const SavedEvaluator& it : save.evaluators) sum.all(it.name, it.cooldown, it.retry, it.barred, it.since);
        if (save.more) sum.all(save.more->steps, save.more->arms, save.more->bars, save.more->inboxes, save.more->listeners);
        return sum.value;
    }

private:
    template <class... Values>
    void all(const Values&... values) { (add(values), ...); }

    void byte(std::uint64_t low) { value = (value ^ static_cast<std::uint8_t>(low)) * 0x01000193u; }

    void add(std::uint64_t number) {
        for (int shift = 0; shift < 64; shift += 8) byte(number >> shift);
    }

    void add(const std::string& name) {
        add(name.size() + 1);
        for (const char c : name) byte(static_cast<unsigned char>(c));
    }

    template <class Item>
    void add(const std::vector<Item>& items) {
        add(items.size());
        for (const Item& item : items) add(item);
    }

    void add(Entity entity) { add(word_of(entity)); }
    void add(const Name& name) { name ? add(*name) : add(0u); }
    void add(const std::optional<bool>& finished) { add(finished ? (*finished ? 2u : 1u) : 0u); }
    void add(const SavedLevel& it) { all(it.branch, it.due, it.rethink, it.elapsed, it.held, it.target); }
    void add(const SavedArm& it) { all(it.name, it.step, it.finished, it.ticket, it.wait, it.levels); }
    void add(const SavedBar& it) { all(it.name, it.position, it.retry, it.barred); }
    void add(const SavedEvent& it) { all(it.number, it.age, it.taken, it.values); }
    void add(const SavedInbox& it) { all(it.name, it.sent, it.events); }

    void add(const SavedStep& step) {
        add(step.path);
        for (const std::uint32_t number : step.mark.numbers()) add(number);
        add(step.locals);
    }

    void add(const SavedScalar& it) {
        all(it.name, static_cast<std::uint64_t>(it.value.type.value_or(ScalarType::Count)));
        it.value.type == ScalarType::Enum ? add(it.value.variant) : add(it.value.word());
    }

    std::uint32_t value = 0x811c9dc5u;
};

}  // namespace usgraph::detail::saves

#endif
