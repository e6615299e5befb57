#include "workbench/rehearsal.h"

Rehearsal rehearsal_begin(const MatchOptions *options) {
    Rehearsal rehearsal = {.options = options};
    const Sources *run = options->script.host.sources;
    for (int i = 0; i < run->all.count; i++) {
        const Source *source = run->all.items[i];
        if (sources_find(run, source->path) == source)
            sources_add_edit(&rehearsal.sources, source->path, &source->bytes, 0)->error = source->error;
    }
    return rehearsal;
}

void rehearsal_end(Rehearsal *rehearsal) {
    sources_free(&rehearsal->sources);
}

// A --set could hide what the file says. The params stay, since they may decide what the script defines.
static void keep_params(const Settings *given, const ValueEdit *edit, Settings *kept) {
    for (int i = 0; given && i < given->count; i++)
        if (string_starts_with(given->items[i].path, "params.") &&
            strcmp(given->items[i].path, edit->place.path) != 0)
            LIST_PUSH(*kept, given->items[i]);
}

static bool load(Rehearsal *rehearsal, const ValueEdit *edit, const char *tweaks, Definitions *found,
                 Fault *fault) {
    const Host *run = &rehearsal->options->script.host;
    Host host = {.project = run->project,
                 .sources = &rehearsal->sources,
                 .watchdog = run->watchdog,
                 .seed = edit->seed};
    Settings settings = {0};
    keep_params(rehearsal->options->script.settings, edit, &settings);
    MatchOptions options = {
        .script = {.host = host, .settings = &settings, .tweaks = tweaks, .watched = true},
        .test = rehearsal->options->test,
        .has_length = true,
        .length = edit->tick + 1};
    Match *match = match_create(&options, fault);
    MatchStatus status = match ? MATCH_RUNNING : MATCH_FAILED;
    while (status != MATCH_FAILED) {
        if (!catalogue_read(match_script(match), &edit->place, found, fault)) status = MATCH_FAILED;
        if (status != MATCH_RUNNING || found->has_field) break;
        status = match_step(match, fault);
    }
    match_destroy(match);
    LIST_FREE(settings);
    return status != MATCH_FAILED;
}

bool rehearsal_aim(Rehearsal *rehearsal, const ValueEdit *edit, Definitions *wanted, Text *objection) {
    Text tweak = {0};
    Fault fault;
    text_format(&tweak, "%s\t%.17g\n", edit->place.key, edit->value);
    bool loaded = load(rehearsal, edit, tweak.bytes, wanted, &fault);
    text_free(&tweak);
    if (loaded && wanted->is_tweaked) return true;
    text_add(objection, "it could not be checked, because ");
    if (loaded)
        text_add(objection, "a fresh run does not make this definition");
    else
        text_format(objection, "a fresh run fails at %s:%d: %s", fault.file, fault.line, fault.message);
    return false;
}

// The text stays in force until take_back.
static bool load_rewrite(Rehearsal *rehearsal, const ValueEdit *edit, Rewrite rewrite, Definitions *found,
                         Fault *fault) {
    sources_add_edit(&rehearsal->sources, rewrite.file, rewrite.bytes, ++rehearsal->sources.revision);
    return load(rehearsal, edit, NULL, found, fault);
}

static void take_back(Rehearsal *rehearsal) {
    sources_drop_edits_after(&rehearsal->sources, --rehearsal->sources.revision);
}

double rehearsal_peek(Rehearsal *rehearsal, const ValueEdit *edit, Rewrite rewrite) {
    Definitions found = {0};
    Fault fault;
    double value = load_rewrite(rehearsal, edit, rewrite, &found, &fault) ? found.value : NAN;
    take_back(rehearsal);
    definitions_free(&found);
    return value;
}

bool rehearsal_try(Rehearsal *rehearsal, const ValueEdit *edit, const Definitions *wanted, Rewrite rewrite,
                   Text *objection) {
    Definitions found = {0};
    Fault fault;
    bool loaded = load_rewrite(rehearsal, edit, rewrite, &found, &fault);
    bool same = loaded && text_equal(&found.all.bytes, &wanted->all.bytes) &&
                (!rewrite.may_be_shared || found.holdings == wanted->holdings);
    if (!same) take_back(rehearsal);
    if (!loaded)
        text_format(objection, "it would keep the project from loading: %.*s",
                    (int)strcspn(fault.message, "\n"), fault.message);
    else if (isfinite(found.value) && found.value != wanted->value)
        text_format(objection, "it would give %.15g instead", found.value);
    else if (!same)
        text_add(objection, "it would change other values too");
    definitions_free(&found);
    return same;
}
