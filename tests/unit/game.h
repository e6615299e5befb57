// A game for the tests of libspar: its files are in memory, and its allocator counts and can be made to fail.
#pragma once

#include <string.h>
#include <unistd.h>

#include "library/spar.h"
#include "match/recording/verify.h"
#include "unit.h"

enum { GAME_FILES = 8 };

typedef struct {
    const char *paths[GAME_FILES], *texts[GAME_FILES];
    size_t bytes, most_bytes;
    long allocations, fails_at; // never, at 0
    char log[4096];
    SparWorld *world;
} Game;

static const SparAgent NOBODY = {0};

// Blocks are handed out at an odd address, since spar promises to need no alignment.
static inline void *game_allocate(void *context, size_t size) {
    Game *game = context;
    if (++game->allocations == game->fails_at) return NULL;
    game->bytes += size;
    game->most_bytes = game->bytes > game->most_bytes ? game->bytes : game->most_bytes;
    char *block = malloc(size + 1);
    return block + 1;
}

static inline void game_release(void *context, void *block, size_t size) {
    ((Game *)context)->bytes -= size;
    free((char *)block - 1);
}

static inline const void *game_read_file(void *context, const char *path, size_t *size) {
    const Game *game = context;
    for (int i = 0; i < GAME_FILES && game->paths[i]; i++) {
        *size = strlen(game->texts[i]);
        if (strcmp(game->paths[i], path) == 0) return game->texts[i];
    }
    return NULL;
}

static inline void game_log(void *context, const char *line) {
    Game *game = context;
    size_t used = strlen(game->log);
    snprintf(game->log + used, sizeof game->log - used, "%s\n", line);
}

static inline SparWorld *game_try_to_open(Game *game, SparOptions options, SparError *error) {
    options.context = game;
    options.allocate = game_allocate;
    options.release = game_release;
    options.load = game_read_file;
    options.log = options.log ? options.log : game_log;
    return game->world = spar_open(&options, error);
}

static inline SparWorld *game_open(Game *game, SparOptions options) {
    SparError error;
    if (!game_try_to_open(game, options, &error)) fail_msg("%s", error.message);
    return game->world;
}

static inline void game_close(Game *game) {
    spar_close(game->world);
    assert_int_equal(game->bytes, 0);
}

static inline bool recording_verifies(const char *path, uint64_t *hash) {
    Fault fault;
    Recording *recording = recording_open(path, &fault);
    bool verifies = recording && verify_recording(recording, SPAR_SHIPPED, NULL, &fault);
    if (!verifies) print_error("%s\n", fault.message);
    if (verifies && hash) *hash = recording->hash;
    recording_close(recording);
    return verifies;
}

static inline void make_scratch_file(char *path) {
    close(mkstemp(path));
}

#define OK(call) game_check(world, (call), __LINE__)
#define FAILS(call, wanted) (assert_false(call), assert_int_equal(spar_last_error(world)->kind, wanted))
#define SAYS(words) game_check_message(world, words, __LINE__)

static inline void game_check(const SparWorld *world, bool succeeded, int line) {
    if (!succeeded) fail_msg("line %d: %s", line, spar_last_error(world)->message);
}

static inline void game_check_message(const SparWorld *world, const char *words, int line) {
    if (!strstr(spar_last_error(world)->message, words))
        fail_msg("line %d: expected '%s' in: %s", line, words, spar_last_error(world)->message);
}

static inline void step(SparWorld *world, int ticks) {
    while (ticks-- > 0)
        OK(spar_step(world, NULL));
}

static inline SparAgentState state_of(SparWorld *world, SparAgent agent) {
    SparAgentState state;
    OK(spar_get_agent(world, agent, &state));
    return state;
}

// A boolean's is 0 or 1.
static inline double lua_number(SparWorld *world, SparAgent it, const char *code) {
    SparValue result;
    if (!spar_run_lua(world, it, code, NULL, &result))
        fail_msg("%s: %s", code, spar_last_error(world)->message);
    return result.number;
}

static inline void set_time_scale(SparWorld *world, SparAgent agent, double scale) {
    OK(spar_set(world, agent, "time_scale", &(SparValue){.kind = SPAR_NUMBER, .number = scale}));
}
