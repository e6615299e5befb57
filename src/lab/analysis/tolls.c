#include "lab/analysis/tolls.h"

#include "lab/results/harm.h"

// What one entry of a row adds to one toll.
typedef struct {
    int row, toll;
    double damage, kills;
} Part;

typedef struct {
    Tolls *tolls;
    Lookup places;
    LIST(Part) parts; // row by row
} Ledger;

static void add_part(Ledger *ledger, int row, const HarmEntry *entry, TollScope scope, bool is_total) {
    const char *victim = scope <= TOLL_ON_TEAM ? entry->victim.text : "",
               *action = is_total ? "" : entry->action.text;
    uint64_t key = hash_string(hash_int(hash_int(0, scope), is_total), victim);
    int *place = lookup_place(&ledger->places, hash_string(hash_string(key, entry->robot.text), action));
    if (*place < 0)
        *place = LIST_PUSH(*ledger->tolls, (Toll){.scope = scope,
                                                  .victim = name_from(victim),
                                                  .robot = entry->robot,
                                                  .action = name_from(action),
                                                  .is_total = is_total});
    LIST_PUSH(ledger->parts, (Part){row, *place, entry->damage, entry->kills});
}

static void add_entries(Ledger *ledger, int row, const char *cell) {
    for (HarmEntry entry = {0}; harm_read(&cell, &entry);) {
        if (entry.kind != HARM_TO_PLAYER)
            add_part(ledger, row, &entry, entry.kind == HARM_TO_TEAM ? TOLL_ON_OTHERS : TOLL_ON_ALLIES,
                     false);
        for (int is_total = 0; entry.kind != HARM_TO_ALLIES && is_total < 2; is_total++)
            add_part(ledger, row, &entry, entry.kind == HARM_TO_TEAM ? TOLL_ON_TEAM : TOLL_ON_PLAYER,
                     is_total);
    }
}

static void pool_rows(const Ledger *ledger, const Row *const *by_seed, int rows) {
    Tolls *tolls = ledger->tolls;
    Part *sums = memory_new(((size_t)tolls->count + 1) * sizeof *sums);
    for (int row = 0, next = 0; row < rows; row++) {
        for (; next < ledger->parts.count && ledger->parts.items[next].row == row; next++) {
            const Part *part = &ledger->parts.items[next];
            sums[part->toll].damage += part->damage;
            sums[part->toll].kills += part->kills;
        }
        for (int i = 0; by_seed[row]->rounds.length > 0 && i < tolls->count; i++) {
            pool_add(&tolls->items[i].damage, by_seed[row]->seed, sums[i].damage);
            pool_add(&tolls->items[i].kills, by_seed[row]->seed, sums[i].kills);
            sums[i] = (Part){0};
        }
    }
    memory_free(sums);
}

static int compare_falling(double a, double b) {
    return (a < b) - (a > b);
}

static int compare_tolls(const void *first, const void *second) {
    const Toll *a = first, *b = second;
    int order = (int)a->scope - (int)b->scope;
    if (order == 0) order = strcmp(a->victim.text, b->victim.text);
    if (order == 0) order = b->is_total - a->is_total;
    if (order == 0) order = compare_falling(a->damage.all.sum, b->damage.all.sum);
    if (order == 0) order = compare_falling(a->kills.all.sum, b->kills.all.sum);
    if (order == 0) order = strcmp(a->robot.text, b->robot.text);
    return order != 0 ? order : strcmp(a->action.text, b->action.text);
}

void tolls_find(Tolls *tolls, const Results *results, const Row *const *by_seed) {
    Ledger ledger = {.tolls = tolls};
    for (int i = 0; i < results->rows.count; i++)
        if (by_seed[i]->rounds.length > 0) add_entries(&ledger, i, text_string(&by_seed[i]->harm));
    pool_rows(&ledger, by_seed, results->rows.count);
    LIST_SORT(*tolls, compare_tolls);
    LIST_FREE(ledger.parts);
    lookup_free(&ledger.places);
}
