// Prints the hash of each scenario, through libspar alone: hashes SCENARIO[:SETTING]...
// It takes the user's locale, and runs the whole list on two threads at once, which must agree.
#include <locale.h>
#include <pthread.h>
#include <spar.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SCENARIOS_MOST = 64 };

typedef struct {
    char **names;
    uint64_t hashes[SCENARIOS_MOST];
} Run;

static uint64_t hash_of(const char *argument) {
    char name[SPAR_NAME_SIZE];
    const char *colon = strchr(argument, ':');
    snprintf(name, sizeof name, "%.*s", (int)strcspn(argument, ":"), argument);
    SparError error;
    SparWorld *world = spar_open(
        &(SparOptions){.scenario = name, .seed = 7, .set = colon ? colon + 1 : NULL, .time_limit = 600},
        &error);
    while (world && !spar_winner(world) && spar_step(world, &error)) {
    }
    uint64_t hash = spar_hash(world);
    spar_close(world);
    if (error.kind != SPAR_OK) fprintf(stderr, "%s\n", error.message);
    return hash;
}

static void *run_all(void *context) {
    Run *run = context;
    for (int i = 0; run->names[i]; i++)
        run->hashes[i] = hash_of(run->names[i]);
    return NULL;
}

int main(int argc, char **argv) {
    Run first = {argv + 1, {0}}, second = first;
    pthread_t thread;
    if (argc > SCENARIOS_MOST || !setlocale(LC_ALL, "") ||
        pthread_create(&thread, NULL, run_all, &second) != 0)
        return 2;
    run_all(&first);
    pthread_join(thread, NULL);
    // The locale is the game's own again.
    printf("%.1f\n", 0.5);
    for (int i = 1; i < argc; i++)
        printf("%s %016llx\n", argv[i], (unsigned long long)first.hashes[i - 1]);
    return memcmp(first.hashes, second.hashes, sizeof first.hashes) != 0;
}
