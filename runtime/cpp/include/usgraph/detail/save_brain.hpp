// A brain as it is stored, by the names in its graph. Each struct is the one of the same name in Rust's saves.
#ifndef USGRAPH_DETAIL_SAVE_BRAIN_HPP
#define USGRAPH_DETAIL_SAVE_BRAIN_HPP

#include "save_scalar.hpp"

namespace usgraph::detail::saves {

using Name = std::optional<std::string>;

struct SavedLevel {
    Name branch;
    bool due = false;
    std::uint64_t rethink = 0, elapsed = 0;
    /// The bits of a float.
    std::uint32_t held = 0;
    Entity target;

    template <class Field>
    void fields(const Field& field) {
        field("branch", branch), field("due", due), field("rethink", rethink), field("elapsed", elapsed);
        field("held", held), field("target", target);
    }
};

struct SavedChoice {
    std::string name;
    Name last;
    Entity target;

    template <class Field>
    void fields(const Field& field) { field("name", name), field("last", last), field("target", target); }
};

struct SavedEvaluator {
    std::string name;
    std::uint64_t cooldown = 0, retry = 0;
    Entity barred;
    std::uint64_t since = 0;

    template <class Field>
    void fields(const Field& field) {
        field("name", name), field("cooldown", cooldown), field("retry", retry), field("barred", barred), field("since", since);
    }
};


/// Seven numbers.
struct SavedMark : OwnForm {
    Mark mark{};

    std::vector<std::uint32_t> numbers() const { return {mark.twins, mark.shape, mark.arguments, mark.before, mark.after, mark.alike, mark.same}; }

    void write(Writer& writer) const {
        std::vector<std::uint32_t> all = numbers();
        writer.write(all);
    }

    void read(Reader& reader) {
        std::vector<std::uint32_t> all;
        reader.read(all);
        if (all.size() == 7) mark = {all[0], all[1], all[2], all[3], all[4], all[5], all[6]};
        else reader.fail("a mark needs seven numbers");
    }
};

struct SavedStep {
    std::string path;
    SavedMark mark;
    std::vector<SavedScalar> locals;

    template <class Field>
    void fields(const Field& field) { field("path", path), field("mark", mark), field("locals", locals); }
};

/// A strand.
struct SavedArm {
    std::string name;
    Name step;
    std::optional<bool> finished;
    std::uint32_t ticket = 0;
    std::uint64_t wait = 0;
    std::vector<SavedLevel> levels;

    template <class Field>
    void fields(const Field& field) {
        field("name", name), field("step", step), field("finished", finished), field("ticket", ticket), field("wait", wait);
        field("levels", levels);
    }
};

struct SavedBar {
    std::string name;
    std::uint32_t position = 0;
    std::uint64_t retry = 0;
    Entity barred;

    template <class Field>
    void fields(const Field& field) { field("name", name), field("position", position), field("retry", retry), field("barred", barred); }
};

struct SavedEvent {
    std::uint32_t number = 0;
    std::uint64_t age = 0;
    bool taken = false;
    std::vector<SavedScalar> values;

    template <class Field>
    void fields(const Field& field) { field("number", number), field("age", age), field("taken", taken), field("fields", values); }
};

struct SavedInbox {
    std::string name;
    std::uint32_t sent = 0;
    std::vector<SavedEvent> events;

    template <class Field>
    void fields(const Field& field) { field("name", name), field("sent", sent), field("events", events); }
};

/// What version 1 lacks.
struct More {
    std::vector<SavedStep> steps;
    std::vector<SavedArm> arms;
    std::vector<SavedBar> bars;
    std::vector<SavedInbox> inboxes;
    /// The evaluators whose targets are the numbers of events, and not entities.
    std::vector<std::string> listeners;

    template <class Field>
    void fields(const Field& field) {
        field("steps", steps), field("arms", arms), field("bars", bars), field("inboxes", inboxes), field("listeners", listeners);
    }
};

struct SavedBrain {
    Version version{2};
    std::string graph;
    /// The strand outside any arm.
    SavedArm first;
    std::optional<std::uint64_t> random;
    std::vector<SavedChoice> choices;
    std::vector<SavedEvaluator> evaluators;
    std::uint32_t checksum = 0;
    std::optional<More> more;

    template <class Field>
    void fields(const Field& field) {
        field("version", version), field("graph", graph), field("step", first.step), field("finished", first.finished);
        field("ticket", first.ticket), field("wait", first.wait), field("random", random), field("levels", first.levels);
        field("choices", choices), field("evaluators", evaluators), field("checksum", checksum), field("more", more);
    }

    const SavedArm* strand(const char* name) const {
        if (*name == '\0') return &first;
        return more ? first_of(more->arms, [&](const SavedArm& arm) { return arm.name == name; }) : nullptr;
    }

    const SavedStep* step_at(const std::string& path) const {
        return more ? first_of(more->steps, [&](const SavedStep& step) { return step.path == path; }) : nullptr;
    }

    template <class Visit>
    void entities(const Visit& visit) {
        const auto record = [&](const Name& owner, Entity& entity) {
            if (!more || !first_of(more->listeners, [&](const std::string& name) { return owner == name; })) visit(entity);
        };
        const auto levels = [&](SavedArm& arm) { for (SavedLevel& level : arm.levels) record(level.branch, level.target); };
        const auto values = [&](std::vector<SavedScalar>& all) { for (SavedScalar& it : all) visit(it.value.entity); };
        levels(first);
        for (SavedChoice& choice : choices) record(choice.last, choice.target);
        for (SavedEvaluator& evaluator : evaluators) record(evaluator.name, evaluator.barred);
        if (!more) return;
        for (SavedArm& arm : more->arms) levels(arm);
        for (SavedBar& bar : more->bars) record(bar.name, bar.barred);
        for (SavedStep& step : more->steps) values(step.locals);
        for (SavedInbox& inbox : more->inboxes) {
            for (SavedEvent& event : inbox.events) values(event.values);
        }
    }
};

}  // namespace usgraph::detail::saves

#endif
