#include "match/history/history.h"

#include "sim/doors.h"

enum { YOUNG_TICKS = 10 * 60 * TICKS_PER_SECOND };

static void fill(Keyframe *keyframe, const World *world, const Script *script, const MatchState *state) {
    world_copy(keyframe->world, world);
    script_save(script, &keyframe->lua);
    keyframe->state = *state;
    keyframe->size = sizeof *keyframe + world_size(world) + keyframe->lua.size;
}

Keyframe *keyframe_take(const World *world, const Script *script, const MatchState *state) {
    Keyframe *keyframe = memory_new(sizeof *keyframe);
    keyframe->world = world_create(world->seed);
    fill(keyframe, world, script, state);
    return keyframe;
}

void keyframe_restore(const Keyframe *keyframe, World *world, Script *script, MatchState *state) {
    world_copy(world, keyframe->world);
    doors_restore(world);
    script_restore(script, &keyframe->lua);
    *state = keyframe->state;
}

void keyframe_destroy(Keyframe *keyframe) {
    world_destroy(keyframe->world);
    memory_free(keyframe->lua.bytes);
    memory_free(keyframe);
}

static Tick tick_at(const History *history, int index) {
    return history->keyframes.items[index]->world->tick;
}

static void drop(History *history, int index) {
    history->size -= history->keyframes.items[index]->size;
    keyframe_destroy(history->keyframes.items[index]);
    for (history->keyframes.count--; index < history->keyframes.count; index++)
        history->keyframes.items[index] = history->keyframes.items[index + 1];
}

// The one whose loss leaves the smallest gap for its age. The last few minutes count as equally young.
static int least_needed(const History *history) {
    int last = history->keyframes.count - 1, best = 1;
    double least = INFINITY;
    for (int i = 1; i < last; i++) {
        double gap = (double)(tick_at(history, i + 1) - tick_at(history, i - 1));
        double loss = gap / (double)(YOUNG_TICKS + tick_at(history, last) - tick_at(history, i));
        if (loss < least) {
            least = loss;
            best = i;
        }
    }
    return best;
}

void history_add(History *history, Keyframe *keyframe, size_t budget) {
    int last = history->keyframes.count - 1;
    // A seek runs all of a tick's commands, so an earlier keyframe of the same tick is of no further use.
    if (last > 0 && tick_at(history, last) == keyframe->world->tick) drop(history, last);
    LIST_PUSH(history->keyframes, keyframe);
    history->size += keyframe->size;
    while (history->size > budget && history->keyframes.count > 2)
        drop(history, least_needed(history));
}

const Keyframe *history_before(const History *history, Tick tick) {
    int index = history->keyframes.count - 1;
    while (index > 0 && tick_at(history, index) > tick)
        index--;
    return history->keyframes.items[index];
}

void history_drop_future(History *history, Tick tick, int commands_done) {
    while (history->keyframes.count > 1 &&
           (LIST_LAST(history->keyframes)->world->tick > tick ||
            LIST_LAST(history->keyframes)->state.commands_done > commands_done))
        drop(history, history->keyframes.count - 1);
}

void history_drop_first(History *history) {
    drop(history, 0);
}

void history_renew_first(History *history, const World *world, const Script *script,
                         const MatchState *state) {
    Keyframe *keyframe = history->keyframes.items[0];
    history->size -= keyframe->size;
    fill(keyframe, world, script, state);
    history->size += keyframe->size;
    for (int index = 1; index < history->keyframes.count; index++)
        history->keyframes.items[index - 1] = history->keyframes.items[index];
    LIST_LAST(history->keyframes) = keyframe;
}

void history_free(History *history) {
    while (history->keyframes.count > 0)
        drop(history, history->keyframes.count - 1);
    LIST_FREE(history->keyframes);
}
