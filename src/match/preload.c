#include "match/preload.h"

#include "match/parts.h"

static void checkpoint_free(Checkpoint *checkpoint) {
    if (checkpoint->keyframe) keyframe_destroy(checkpoint->keyframe);
    LIST_FREE(checkpoint->asked);
    *checkpoint = (Checkpoint){0};
}

// What a run has printed, the next one would have to print too.
static void checkpoint_take(Checkpoint *checkpoint, Match *match) {
    if (match->has_printed || script_has_used_seed(match->script)) return;
    script_prepare_for_many_runs(match->script);
    checkpoint->keyframe = keyframe_take(match->world, match->script, &match->state);
    for (int i = 0; i < match->sources->all.count; i++)
        if (match->sources->all.items[i]->asked) LIST_PUSH(checkpoint->asked, i);
}

static void checkpoint_restore(const Checkpoint *checkpoint, Match *match, const MatchOptions *options) {
    keyframe_restore(checkpoint->keyframe, match->world, match->script, &match->state);
    script_reseed(match->script, options->script.host.seed);
    match->options = *options;
    match->frontier = match->played_until = 0;
    match->has_ended = match->has_printed = false;
    match->on_opening = NULL;
    for (int i = 0; i < checkpoint->asked.count; i++)
        match->sources->all.items[checkpoint->asked.items[i]]->asked = true;
}

static void drop_if_another_file(Preload *preload, const ScriptOptions *options) {
    Text key = {0};
    text_add_bytes(&key, options->host.project->main, strlen(options->host.project->main) + 1);
    for (int i = 0; options->settings && i < options->settings->count; i++)
        if (!options->settings->items[i].is_late)
            text_add_bytes(&key, options->settings->items[i].value,
                           strlen(options->settings->items[i].value) + 1);
    if (!preload->loaded.keyframe || !text_equal(&key, &preload->key)) preload_free(preload);
    text_copy(&preload->key, &key);
    text_free(&key);
}

Script *preload_script(Preload *preload, const MatchOptions *options, Fault *fault) {
    drop_if_another_file(preload, &options->script);
    if (preload->match) {
        checkpoint_restore(&preload->loaded, preload->match, options);
    } else {
        preload->match = match_load(options, fault);
        if (preload->match) checkpoint_take(&preload->loaded, preload->match);
    }
    return preload->match ? preload->match->script : NULL;
}

static void keep_opening(void *context) {
    Preload *preload = context;
    checkpoint_take(&preload->opening, preload->match);
}

Match *preload_match(Preload *preload, const MatchOptions *options, Fault *fault) {
    const char *test = options->test ? options->test : "";
    drop_if_another_file(preload, &options->script);
    if (preload->opening.keyframe && strcmp(test, text_string(&preload->test)) == 0) {
        checkpoint_restore(&preload->opening, preload->match, options);
        return preload->match;
    }
    checkpoint_free(&preload->opening);
    Script *script = preload_script(preload, options, fault);
    if (!script || !script_choose(script, options->test, fault)) return NULL;
    text_clear(&preload->test);
    text_add(&preload->test, test);
    preload->match->on_opening = options->is_last_seed ? NULL : keep_opening;
    preload->match->opening_context = preload;
    return preload->match;
}

void preload_free(Preload *preload) {
    checkpoint_free(&preload->loaded);
    checkpoint_free(&preload->opening);
    match_destroy(preload->match);
    text_free(&preload->key);
    text_free(&preload->test);
    *preload = (Preload){0};
}
