// Edits keeper.usl under a running game. The test writes each version's machine file, under the name that is used here.
#include <random>
#include <thread>

#include "zoo.hpp"

#define EXPECT(condition) ((condition) ? void() : (std::fprintf(stderr, "line %d: %s\n", __LINE__, #condition), std::exit(1)))

static usgraph::Reloader& reloader = Reload::reloader();
static_assert(std::is_trivially_copyable_v<Reload::Brain>);

struct Keeper {
    Reload::Brain brain{7};
    Blackboard keys;
    Zoo zoo;

    std::string tick() {
        brain.tick(keys, zoo, 0.1f);
        return std::exchange(zoo.calls, "");
    }
};

static void edit(const std::string& version) { EXPECT(reloader.take(contents(version))); }

static bool refuses(const std::string& file, const char* cause) {
    const bool refused = !reloader.take(file);
    return refused && reloader.problem().find(cause) != std::string::npos;
}

static void agents_keep_their_place() {
    Keeper keeper;
    EXPECT(keeper.tick() == "eat1! ");
    const Keeper asleep = keeper;
    edit("compiled");
    EXPECT(reloader.reloads() == 0);
    edit("retuned");
    EXPECT(keeper.tick() == "eat2 " && keeper.brain.running() == Task::eat);
    EXPECT(keeper.brain.picked<Choice::day>() == Choice::day::lunch && !keeper.brain.picked<Choice::pens>());
    edit("retuned");
    EXPECT(reloader.reloads() == 1);
    Keeper loaded, drowsy = keeper;
    EXPECT(load(save(keeper.brain, keeper.keys), loaded.brain, loaded.keys) && loaded.tick() == "eat2 ");
    Brain plain;
    EXPECT(load(save(keeper.brain, keeper.keys), plain, loaded.keys) && plain.running() == Task::eat);

    // The old graph ends the pass, so its `finally` runs and its cooldown starts.
    edit("step_gone");
    EXPECT(keeper.tick() == "abort_eat sweep! " && keeper.keys.tidied == 1);
    edit("compiled");
    EXPECT(keeper.tick() == "sweep " && reloader.reloads() == 3);
    EXPECT(drowsy.tick() == "eat1 " && Keeper(asleep).tick() == "eat1 ");
}

static void declarations_are_found_by_name() {
    for (const char* version : {"compiled", "reordered", "version-1.machine"}) {
        edit(version);
        Keeper keeper;
        keeper.keys.temper = Enum::mood::cross;
        EXPECT(keeper.tick() == (version[0] == 'v' ? "eat3! " : "eat1! "));
        keeper.zoo.pens = {{usgraph::Entity(1), 0.9f, true}};
        keeper.brain.rethink();
        EXPECT(keeper.tick() == "abort_eat scold! " && keeper.keys.tidied == 1 && keeper.brain.running() == Task::soothe);
        keeper.brain.send_roar({0.0f, 4.0f, 0.0f}, 1.0f);
        EXPECT(keeper.tick() == "abort_soothe look4! " && keeper.keys.spot.y == 4.0f);
    }
    edit("deaf");
    Keeper keeper;
    keeper.tick();
    keeper.brain.send_roar({}, 1.0f);
    EXPECT(keeper.tick() == "eat1 ");
}

static void some_edits_need_a_rebuild() {
    edit("retuned");
    EXPECT(refuses(contents("new_task"), "the task `sing` is new, which takes a rebuild of the game"));
    EXPECT(refuses(contents("new_variant"), "the type of the key `temper` has changed"));
    EXPECT(refuses(contents("new_field"), "the field `size` is new"));
    EXPECT(refuses(contents("new_parameter"), "the parameters of the task `sweep` have changed"));
    EXPECT(refuses(contents("renamed"), "it holds the graph `warden`, and the game has `keeper`"));
    EXPECT(refuses(contents("grown"), "values of state and has room for"));
    EXPECT(Keeper().tick() == "eat2! ");
}

static void bad_files_are_refused() {
    const std::string whole = contents("reordered");
    for (std::size_t at = 1; at < whole.size(); at += at < 40 ? 1 : 37) {
        std::string damaged = whole;
        damaged[at] = static_cast<char>(damaged[at] ^ 4);
        EXPECT(refuses(whole.substr(0, at), "cut short") && !reloader.take(damaged));
    }
    EXPECT(refuses(whole + "x", "damaged") && refuses("", "empty") && refuses("graph keeper", "not a machine file"));
    EXPECT(refuses("usgraph machine 2\n" + whole.substr(18), "version 1"));
    EXPECT(refuses("usgraph machine 1\r\n" + whole.substr(18), "line breaks"));
    EXPECT(Keeper().tick() == "eat2! ");
}

static void a_file_is_watched() {
    reloader.watch("watched");
    EXPECT(reloader.problem().find("watched: there is no such file") == 0);
    Keeper keeper;
    EXPECT(keeper.tick() == "eat2! ");
    std::filesystem::copy_file("version-1.machine", "watched");
    for (int tries = 0; keeper.tick() != "eat3 "; ++tries) {
        EXPECT(tries < 5000);
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    EXPECT(reloader.problem().empty());
}

/// Damage that no checksum shows, as the fuzzer makes it.
static void no_file_crashes_or_hangs() {
    const std::string whole = contents("reordered");
    std::mt19937 random(1);
    int given_up = 0;
    for (int round = 0; round < 400; ++round) {
        std::string damaged = whole;
        damaged[random() % whole.size()] ^= static_cast<char>(1 << random() % 7);
        given_up += play_with(damaged) && !reloader.problem().empty();
    }
    EXPECT(given_up > 0);
}

int main() {
    agents_keep_their_place();
    declarations_are_found_by_name();
    some_edits_need_a_rebuild();
    bad_files_are_refused();
    a_file_is_watched();
    no_file_crashes_or_hangs();
}
