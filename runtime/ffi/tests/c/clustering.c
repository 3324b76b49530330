/* Uses the clustering as a C program does. */
#include "expect.h"

static UsgraphVec3 at(double x) {
    UsgraphVec3 point = {x, 0, 0};
    return point;
}

static UsgraphClustering *along_x(const double *xs, size_t count) {
    UsgraphClusteringSettings settings = usgraph_clustering_default_settings();
    UsgraphClustering *clustering;
    OK(usgraph_clustering_new(&settings, &clustering));
    for (size_t i = 0; i < count; i++) {
        uint64_t entry;
        OK(usgraph_clustering_insert(clustering, USGRAPH_VICTIM, at(xs[i]), NULL, 1.0, &entry));
        EXPECT(entry == i);
    }
    return clustering;
}

static void a_removal_releases_a_member_and_reports_it(void) {
    UsgraphClustering *clustering = along_x((double[]){40, 280, 0, 280}, 4);
    UsgraphChanges changes;
    UsgraphCluster cluster;
    uint64_t members[2];
    size_t total;
    OK(usgraph_clustering_remove(clustering, 0));
    OK(usgraph_clustering_changes(clustering, &changes));
    EXPECT(changes.changed.count == 1 && changes.changed.ids[0] == 0 && changes.deleted.count == 0);
    EXPECT(changes.created.count == 1 && changes.created.ids[0] == 1 && changes.removed.ids[0] == 0);
    EXPECT(changes.inserted.count == 0 && changes.releases == 1 && changes.merges == 0 && changes.settled);
    OK(usgraph_clustering_cluster_of(clustering, 3, &cluster));
    EXPECT(cluster.id == 0 && cluster.count == 2 && cluster.centre.x == 280 && cluster.cost == 300);
    OK(usgraph_clustering_members(clustering, 0, members, 2, &total));
    EXPECT(total == 2 && members[0] == 1 && members[1] == 3);
    usgraph_clustering_free(clustering);
}

static void queries_answer_and_lists_stop_at_their_capacity(void) {
    UsgraphClustering *clustering = along_x((double[]){0, 0, 2000, 1000}, 4);
    UsgraphCluster found[2];
    size_t total;
    double cost;
    float danger;
    OK(usgraph_clustering_segment_cost(clustering, at(-500), at(500), &cost));
    OK(usgraph_clustering_danger(clustering, USGRAPH_VICTIM, at(100), &danger));
    EXPECT(cost == 650 + 350 * 300 && danger == 0.25f);
    OK(usgraph_clustering_clusters(clustering, USGRAPH_VICTIM, NULL, 0, &total));
    EXPECT(total == 3);
    OK(usgraph_clustering_near(clustering, USGRAPH_VICTIM, at(1400), INFINITY, found, 2, &total));
    EXPECT(total == 3 && found[0].id == 2 && found[1].id == 1 && found[0].radius == 175);
    usgraph_clustering_free(clustering);
}

static void settings_deaths_and_ageing(void) {
    UsgraphClusteringSettings settings = {10, 60, 5, (double[]){2, 3}, 2, 4};
    UsgraphVec3 victim = at(1), killer = at(2), facing = at(-9);
    UsgraphClustering *clustering;
    UsgraphClusteringInfo info;
    UsgraphCluster cluster;
    OK(usgraph_clustering_new(&settings, &clustering));
    OK(usgraph_clustering_report_death(clustering, &victim, &killer, &facing, 0));
    OK(usgraph_clustering_cluster(clustering, 1, &cluster));
    EXPECT(cluster.kind == USGRAPH_INSTIGATOR && cluster.direction.x == -1 && cluster.cost == 1);
    OK(usgraph_clustering_report_death(clustering, &victim, NULL, NULL, 30));
    OK(usgraph_clustering_expire(clustering, 60));
    OK(usgraph_clustering_info(clustering, &info));
    EXPECT(info.victims == 1 && info.instigators == 0 && info.time == 60);
    EXPECT(info.settings.costs[1] == 3 && info.settings.max_entries == 5 && info.settings.full_danger == 4);
    usgraph_clustering_free(clustering);
}

static void a_save_goes_on_identically_unless_damaged(void) {
    UsgraphClustering *both[2] = {along_x((double[]){300.1, 80.2, 0.3}, 3), NULL};
    UsgraphBytes save, after[2];
    OK(usgraph_clustering_save(both[0], &save));
    FAILS(DAMAGED_SAVE, usgraph_clustering_load(save.data, save.size - 1, &both[1]));
    EXPECT(both[1] == NULL);
    OK(usgraph_clustering_load(save.data, save.size, &both[1]));
    for (int i = 0; i < 2; i++) {
        OK(usgraph_clustering_insert(both[i], USGRAPH_VICTIM, at(100), NULL, 2.0, NULL));
        OK(usgraph_clustering_save(both[i], &after[i]));
        usgraph_clustering_free(both[i]);
    }
    SAME_BYTES(after[0], after[1]);
    save.data[4] = 9;
    FAILS(SAVE_VERSION, usgraph_clustering_load(save.data, save.size, &both[1]));
    usgraph_bytes_free(&after[0]);
    usgraph_bytes_free(&after[1]);
    usgraph_bytes_free(&save);
    usgraph_bytes_free(&save);
}

static void bad_values_and_ids_are_errors(UsgraphClustering *clustering) {
    UsgraphClusteringSettings settings = usgraph_clustering_default_settings();
    UsgraphVec3 good = at(0), bad = at(NAN);
    UsgraphClustering *other;
    UsgraphCluster cluster;
    size_t total;
    settings.radius = 0;
    FAILS(BAD_ARGUMENT, usgraph_clustering_new(&settings, &other));
    FAILS(BAD_ARGUMENT, usgraph_clustering_insert(clustering, 2, good, NULL, 1, NULL));
    FAILS(BAD_ARGUMENT, usgraph_clustering_insert(clustering, USGRAPH_VICTIM, bad, NULL, 1, NULL));
    FAILS(BAD_ARGUMENT, usgraph_clustering_report_death(clustering, &good, &bad, NULL, 1));
    FAILS(BAD_ARGUMENT, usgraph_clustering_clusters(clustering, USGRAPH_VICTIM, &cluster, (size_t)-1, &total));
    FAILS(BAD_ARGUMENT, usgraph_clustering_expire(clustering, 0.5));
    EXPECT(strcmp(usgraph_last_error(), "time went backwards, from 1.0 to 0.5") == 0);
    FAILS(UNKNOWN_ID, usgraph_clustering_remove(clustering, 99));
    FAILS(UNKNOWN_ID, usgraph_clustering_cluster(clustering, 99, &cluster));
    FAILS(UNKNOWN_ID, usgraph_clustering_cluster_of(clustering, 99, &cluster));
    FAILS(UNKNOWN_ID, usgraph_clustering_members(clustering, 99, NULL, 0, &total));
}

static void nulls_are_errors(UsgraphClustering *clustering) {
    UsgraphClusteringSettings settings = usgraph_clustering_default_settings();
    UsgraphClustering *other;
    UsgraphVec3 point = at(0);
    size_t total;
    FAILS(NULL_POINTER, usgraph_clustering_new(NULL, &other));
    FAILS(NULL_POINTER, usgraph_clustering_new(&settings, NULL));
    settings.cost_count = 1;
    FAILS(NULL_POINTER, usgraph_clustering_new(&settings, &other));
    FAILS(NULL_POINTER, usgraph_clustering_load(NULL, 1, &other));
    FAILS(NULL_POINTER, usgraph_clustering_insert(NULL, USGRAPH_VICTIM, point, NULL, 1, NULL));
    FAILS(NULL_POINTER, usgraph_clustering_report_death(NULL, &point, NULL, NULL, 1));
    FAILS(NULL_POINTER, usgraph_clustering_report_death(clustering, NULL, NULL, NULL, 1));
    FAILS(NULL_POINTER, usgraph_clustering_remove(NULL, 0));
    FAILS(NULL_POINTER, usgraph_clustering_expire(NULL, 1));
    for (int i = 0; i < 2; i++) {
        UsgraphClustering *handle = i ? clustering : NULL;
        FAILS(NULL_POINTER, usgraph_clustering_changes(handle, NULL));
        FAILS(NULL_POINTER, usgraph_clustering_save(handle, NULL));
        FAILS(NULL_POINTER, usgraph_clustering_info(handle, NULL));
        FAILS(NULL_POINTER, usgraph_clustering_cluster(handle, 0, NULL));
        FAILS(NULL_POINTER, usgraph_clustering_cluster_of(handle, 0, NULL));
        FAILS(NULL_POINTER, usgraph_clustering_clusters(handle, USGRAPH_VICTIM, NULL, 1, &total));
        FAILS(NULL_POINTER, usgraph_clustering_near(handle, USGRAPH_VICTIM, point, 1, NULL, 0, NULL));
        FAILS(NULL_POINTER, usgraph_clustering_members(handle, 0, NULL, 1, &total));
        FAILS(NULL_POINTER, usgraph_clustering_danger(handle, USGRAPH_VICTIM, point, NULL));
        FAILS(NULL_POINTER, usgraph_clustering_segment_cost(handle, point, point, NULL));
    }
    usgraph_clustering_free(NULL);
    usgraph_bytes_free(NULL);
}

static void refused_calls_change_nothing(void) {
    UsgraphClustering *clustering = along_x((double[]){0}, 1);
    UsgraphBytes before, after;
    OK(usgraph_clustering_save(clustering, &before));
    bad_values_and_ids_are_errors(clustering);
    nulls_are_errors(clustering);
    OK(usgraph_clustering_save(clustering, &after));
    SAME_BYTES(before, after);
    usgraph_bytes_free(&before);
    usgraph_bytes_free(&after);
    usgraph_clustering_free(clustering);
}

int main(void) {
    EXPECT(usgraph_abi_version() == USGRAPH_ABI_VERSION && usgraph_last_error()[0] == 0);
    a_removal_releases_a_member_and_reports_it();
    queries_answer_and_lists_stop_at_their_capacity();
    settings_deaths_and_ageing();
    a_save_goes_on_identically_unless_damaged();
    refused_calls_change_nothing();
    return 0;
}
