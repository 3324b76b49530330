/* Uses the immune network as a C program does. */
#include "expect.h"

static const uint8_t RAIDER[9] = {80, 70, 10, 60, 10, 20, 20, 20, 10};
static const uint8_t ACCOMPLICE[9] = {60, 60, 20, 50, 20, 20, 30, 20, 20};
static const uint8_t MINER[9] = {10, 20, 70, 10, 60, 80, 20, 20, 10};

static UsgraphVec2 at(float x, float y) {
    UsgraphVec2 point = {x, y};
    return point;
}

static double affinity(double squared_distance) {
    return 1 / (1 + sqrt(squared_distance) / 140);
}

static UsgraphImmunity *three_characters(void) {
    UsgraphImmunity *immunity;
    OK(usgraph_immunity_new(7, &immunity));
    OK(usgraph_immunity_spawn_with(immunity, 1, at(0, 0), RAIDER, 9));
    OK(usgraph_immunity_spawn_with(immunity, 2, at(3, 3), ACCOMPLICE, 9));
    OK(usgraph_immunity_spawn_with(immunity, 3, at(5, 0), MINER, 9));
    return immunity;
}

static void classes_and_neighbours_follow_the_traits(void) {
    UsgraphImmunity *immunity = three_characters();
    UsgraphImmunityInfo info;
    UsgraphCharacter raider;
    UsgraphNeighbour near[2];
    size_t total;
    float alike;
    OK(usgraph_immunity_info(immunity, &info));
    OK(usgraph_immunity_character(immunity, 1, &raider));
    EXPECT(info.trait_count == 9 && info.class_count == 6 && info.characters == 3 && info.trait_max == 100);
    EXPECT(strcmp(info.class_names[raider.class_index], "robber") == 0 && info.class_names[6] == NULL);
    EXPECT(memcmp(raider.traits, RAIDER, 9) == 0 && raider.memory_affinity == 0);
    CLOSE(raider.class_affinities[0], affinity(4400));
    OK(usgraph_immunity_affinity(immunity, 1, 2, &alike));
    CLOSE(alike, affinity(2600));
    OK(usgraph_immunity_refresh_neighbours(immunity));
    OK(usgraph_immunity_neighbours(immunity, 1, near, 2, &total));
    EXPECT(total == 2 && near[0].id == 3 && near[0].distance == 5 && !near[0].interact && near[1].interact);
    EXPECT(strcmp(info.class_names[near[0].class_index], "worker") == 0);
    usgraph_immunity_free(immunity);
}

static void characters_come_move_change_and_go(void) {
    UsgraphImmunity *immunity = three_characters();
    UsgraphCharacter character;
    uint64_t ids[3];
    size_t total;
    int points = 0;
    OK(usgraph_immunity_respawn(immunity, 1, at(1, 1)));
    OK(usgraph_immunity_set_position(immunity, 1, at(8, 9)));
    OK(usgraph_immunity_character(immunity, 1, &character));
    for (int i = 0; i < USGRAPH_MAX_TRAITS; i++) points += character.traits[i];
    EXPECT(points == 300 && memcmp(character.traits, RAIDER, 9) != 0 && character.position.y == 9);
    OK(usgraph_immunity_set_traits(immunity, 1, MINER, 9));
    OK(usgraph_immunity_character(immunity, 1, &character));
    EXPECT(character.class_index == 2);
    OK(usgraph_immunity_remove(immunity, 2));
    OK(usgraph_immunity_characters(immunity, ids, 3, &total));
    EXPECT(total == 2 && ids[0] + ids[1] == 1 + 3);
    usgraph_immunity_free(immunity);
}

static void a_generation_spread_over_calls_and_a_save_gives_the_same_result(void) {
    UsgraphImmunity *whole = three_characters(), *spread;
    UsgraphBytes save;
    bool finished = false;
    int calls = 0;
    for (uint64_t id = 4; id < 100; id++) OK(usgraph_immunity_spawn(whole, id, at((float)(id % 7), (float)id)));
    OK(usgraph_immunity_save(whole, &save));
    OK(usgraph_immunity_generation(whole));
    FAILS(DAMAGED_SAVE, usgraph_immunity_load(save.data, save.size - 1, &spread));
    OK(usgraph_immunity_load(save.data, save.size, &spread));
    for (; !finished; calls++) OK(usgraph_immunity_advance_generation(spread, 10, &finished));
    EXPECT(calls > 5);
    for (uint64_t id = 1; id < 100; id++) {
        UsgraphCharacter a, b;
        OK(usgraph_immunity_character(whole, id, &a));
        OK(usgraph_immunity_character(spread, id, &b));
        EXPECT(a.class_index == b.class_index && a.memory_affinity > 0 && a.memory_affinity == b.memory_affinity);
        EXPECT(memcmp(a.memory, b.memory, sizeof a.memory) == 0);
    }
    usgraph_bytes_free(&save);
    usgraph_immunity_free(whole);
    usgraph_immunity_free(spread);
}

static void a_game_defines_its_own_model(void) {
    const char *toml = "traits = { courage = 2, greed = 1 }\n"
                       "classes = { knight = { courage = 100 }, thief = { greed = 100 } }\n"
                       "settings = { points = 100 }\n";
    UsgraphImmunity *immunity;
    UsgraphImmunityInfo info;
    FAILS(BAD_ARGUMENT, usgraph_immunity_new_from_toml(toml, 20, 0, &immunity));
    OK(usgraph_immunity_new_from_toml(toml, strlen(toml), 0, &immunity));
    OK(usgraph_immunity_info(immunity, &info));
    EXPECT(info.trait_count == 2 && strcmp(info.trait_names[1], "greed") == 0);
    usgraph_immunity_free(immunity);
}

static void nulls_are_errors(UsgraphImmunity *immunity) {
    UsgraphImmunity *other;
    FAILS(NULL_POINTER, usgraph_immunity_new(0, NULL));
    FAILS(NULL_POINTER, usgraph_immunity_new_from_toml(NULL, 1, 0, &other));
    FAILS(NULL_POINTER, usgraph_immunity_load(NULL, 1, &other));
    FAILS(NULL_POINTER, usgraph_immunity_spawn(NULL, 9, at(0, 0)));
    FAILS(NULL_POINTER, usgraph_immunity_respawn(NULL, 1, at(0, 0)));
    FAILS(NULL_POINTER, usgraph_immunity_remove(NULL, 1));
    FAILS(NULL_POINTER, usgraph_immunity_set_position(NULL, 1, at(0, 0)));
    FAILS(NULL_POINTER, usgraph_immunity_generation(NULL));
    FAILS(NULL_POINTER, usgraph_immunity_refresh_neighbours(NULL));
    for (int i = 0; i < 2; i++) {
        UsgraphImmunity *handle = i ? immunity : NULL;
        FAILS(NULL_POINTER, usgraph_immunity_spawn_with(handle, 9, at(0, 0), NULL, 9));
        FAILS(NULL_POINTER, usgraph_immunity_set_traits(handle, 1, NULL, 9));
        FAILS(NULL_POINTER, usgraph_immunity_advance_generation(handle, 100, NULL));
        FAILS(NULL_POINTER, usgraph_immunity_save(handle, NULL));
        FAILS(NULL_POINTER, usgraph_immunity_info(handle, NULL));
        FAILS(NULL_POINTER, usgraph_immunity_characters(handle, NULL, 0, NULL));
        FAILS(NULL_POINTER, usgraph_immunity_character(handle, 1, NULL));
        FAILS(NULL_POINTER, usgraph_immunity_neighbours(handle, 1, NULL, 0, NULL));
        FAILS(NULL_POINTER, usgraph_immunity_affinity(handle, 1, 2, NULL));
    }
    usgraph_immunity_free(NULL);
}

static void refused_calls_change_nothing(void) {
    UsgraphImmunity *immunity = three_characters();
    UsgraphCharacter character;
    UsgraphBytes before, after;
    OK(usgraph_immunity_save(immunity, &before));
    nulls_are_errors(immunity);
    FAILS(DUPLICATE_ID, usgraph_immunity_spawn(immunity, 1, at(0, 0)));
    FAILS(UNKNOWN_ID, usgraph_immunity_remove(immunity, 9));
    FAILS(UNKNOWN_ID, usgraph_immunity_character(immunity, 9, &character));
    FAILS(BAD_ARGUMENT, usgraph_immunity_set_position(immunity, 1, at(NAN, 0)));
    FAILS(BAD_ARGUMENT, usgraph_immunity_set_traits(immunity, 1, MINER, 8));
    FAILS(BAD_ARGUMENT, usgraph_immunity_set_traits(immunity, 1, (uint8_t[9]){101}, 9));
    EXPECT(strstr(usgraph_last_error(), "aggression") != NULL);
    OK(usgraph_immunity_save(immunity, &after));
    SAME_BYTES(before, after);
    usgraph_bytes_free(&before);
    usgraph_bytes_free(&after);
    usgraph_immunity_free(immunity);
}

int main(void) {
    classes_and_neighbours_follow_the_traits();
    characters_come_move_change_and_go();
    a_generation_spread_over_calls_and_a_save_gives_the_same_result();
    a_game_defines_its_own_model();
    refused_calls_change_nothing();
    return 0;
}
