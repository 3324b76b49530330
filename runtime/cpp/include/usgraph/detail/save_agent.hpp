// A brain and its blackboard as one text: `[BRAIN, BLACKBOARD]`.
#ifndef USGRAPH_DETAIL_SAVE_AGENT_HPP
#define USGRAPH_DETAIL_SAVE_AGENT_HPP

#include "save_checksum.hpp"
#include "save_keys.hpp"
#include "save_load.hpp"
#include "save_store.hpp"

namespace usgraph::detail::saves {

struct SameEntity {
    Entity operator()(Entity entity) const { return entity; }
};

struct SavedAgent {
    SavedBrain brain;
    SavedBlackboard blackboard;

    /// It also makes the checksum fit.
    template <class Map>
    void map_entities(Map& map) {
        const auto visit = [&](Entity& entity) { if (entity) entity = map(entity); };
        brain.entities(visit);
        blackboard.entities(visit);
        brain.checksum = Checksum::of(brain);
    }

    /// Shows every name to a map that asks for them.
    template <class Map, class = typename Map::sees_names>
    void show_names(Map& map, int) const {
        const auto values = [&](const std::vector<SavedScalar>& all) {
            for (std::size_t at = 1; at < all.size(); ++at) {
                const bool is_name = all[at].name.find(".high") != std::string::npos;
                if (is_name) map.see(usgraph::Name::from_parts(all[at - 1].value.whole, all[at].value.whole));
            }
        };
        for (const SavedKeys::Entry& entry : blackboard.keys.entries) {
            if (entry.value.type == KeyType::Name) map.see(usgraph::Name(entry.value.variant));
        }
        if (!brain.more) return;
        for (const SavedStep& step : brain.more->steps) values(step.locals);
        for (const SavedInbox& inbox : brain.more->inboxes) {
            for (const SavedEvent& event : inbox.events) values(event.values);
        }
    }

    template <class Map>
    void show_names(Map&, long) const {}

    std::string text() {
        Writer writer{"["};
        writer.write(brain);
        writer.text += ',';
        writer.write(blackboard);
        return writer.text + ']';
    }

    Loaded read(std::string_view text, const char* of_brain, const char* of_keys) {
        Reader reader(text);
        const auto own = [&](const std::string& saved, const char* graph) {
            if (saved != graph) reader.refuse(LoadError::OtherGraph, "the save is of the graph " + quoted_name(saved) + ", not of " + quoted_name(graph));
        };
        reader.need("[");
        reader.read(brain);
        if (brain.checksum != Checksum::of(brain)) reader.refuse(LoadError::Damaged, "the save is damaged: its contents do not match its checksum");
        own(brain.graph, of_brain);
        reader.need(",");
        reader.read(blackboard);
        own(blackboard.graph, of_keys);
        reader.need("]");
        reader.end();
        return reader.result;
    }

    Loaded load(const Layout& layout, void* zeros, void* defaults) const {
        Loaded loaded{std::nullopt, Loader{layout, brain, zeros}.load(), load_blackboard(layout, blackboard, defaults), ""};
        const auto say = [&](const std::string& more) { loaded.message += (loaded.message.empty() ? "" : "; ") + more; };
        if (loaded.restart) say("the graph no longer has the step " + quoted_name(loaded.restart->step) + " where it was running, so the pass restarts");
        for (const std::string& key : loaded.reset_keys) say("the saved " + quoted_name(key) + " no longer fits its type, so it takes its default");
        return loaded;
    }
};

template <class Map>
std::string save_agent(const Layout& layout, const void* brain, const void* blackboard, Map& map) {
    SavedAgent agent{Storer{layout, brain}.save(), save_blackboard(layout, blackboard)};
    agent.map_entities(map);
    agent.show_names(map, 0);
    return agent.text();
}

template <class Brain, class Blackboard, class Map>
Loaded load_agent(const Layout& layout, std::string_view text, Brain& brain, Blackboard& blackboard, Map& map) {
    SavedAgent agent;
    if (Loaded refused = agent.read(text, layout.graph, layout.owner_of_keys()); !refused) return refused;
    agent.map_entities(map);
    brain = Brain();
    blackboard = Blackboard();
    return agent.load(layout, &brain, &blackboard);
}

}  // namespace usgraph::detail::saves

#endif
