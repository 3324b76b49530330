// Feeds saves to a C++ game: to its compiled graph, and to an edit of that in the runner. Whatever loads must go on running.
#include "keeper.save.hpp"
#include "zoo.hpp"

namespace saves = usgraph::detail::saves;

static void require(bool holds) {
    if (!holds) std::abort();
}

/// Calls every member of a brain, and gives `take` the save after each turn.
template <class AnyBrain, class Take>
static void play(AnyBrain& brain, Blackboard& keys, const Take& take) {
    Zoo zoo;
    for (int turn = 0; turn < 7; ++turn) {
        if (turn == 2) zoo.pens = {{usgraph::Entity(1), 0.7f, true}, {usgraph::Entity(2), 0.9f, true}}, brain.rethink();
        if (turn == 3) brain.send_roar({1.0f, 2.0f, 3.0f}, 0.5f), brain.send_roar({}, 0.25f);
        if (turn == 5) zoo.pens.clear(), brain.abort(keys, zoo);
        brain.explain(keys, zoo, [&](const usgraph::Score& score) { zoo.calls += score.evaluator; });
        brain.tick(keys, zoo, turn == 1 ? 6.0f : 0.1f);
        if (turn % 4 == 0) brain.for_each_running([&](Task task, usgraph::Ticket ticket) { zoo.calls += NameOf(task), brain.finish(ticket, turn == 0); });
        take(turn);
    }
}

template <class AnyBrain>
static void load_and_play(std::string_view text) {
    AnyBrain brain(1);
    Blackboard keys;
    if (const usgraph::Loaded loaded = load(text, brain, keys); !loaded) return require(!loaded.message.empty());
    play(brain, keys, [&](int turn) {
        if (turn != 0) return;
        const std::string own = save(brain, keys);
        const usgraph::Loaded again = load(own, brain, keys);
        require(again && again.message.empty());
    });
}

/// Seeds the corpus, which is the first argument, with saves of both graphs.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    Reload::reloader().watch(EDITED);
    require(Reload::reloader().reloads() == 1);
    int seeds = 0;
    const auto seed = [&](auto brain, float hunger) {
        Blackboard keys;
        keys.hunger = hunger;
        play(brain, keys, [&](int) { std::ofstream((*arguments)[1] + ("/seed-" + std::to_string(seeds++))) << save(brain, keys); });
    };
    if (*count > 1) seed(Brain(), 0.0f), seed(Brain(), 1.0f), seed(Reload::Brain(), 0.0f);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    // The checksum is mended, as by someone who edits a save; otherwise it would hide all the code behind it.
    saves::SavedAgent agent;
    saves::Reader reader({bytes, size});
    reader.need("["), reader.read(agent.brain), reader.need(","), reader.read(agent.blackboard), reader.need("]");
    if (!reader.result) return load_and_play<Brain>({bytes, size}), 0;
    agent.brain.checksum = saves::Checksum::of(agent.brain);
    const std::string text = agent.text();
    load_and_play<Brain>(text);
    load_and_play<Reload::Brain>(text);
    require(Reload::reloader().problem().empty());
    return 0;
}
