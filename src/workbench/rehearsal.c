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

static bool gives_wanted(Rehearsal *rehearsal, const ValueEdit *edit, const Definitions *wanted,
                         Text *objection) {
    Definitions found = {0};
    Fault fault;
    bool loaded = load(rehearsal, edit, NULL, &found, &fault);
    bool same = loaded && text_equal(&found.all.bytes, &wanted->all.bytes);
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

bool rehearsal_try(Rehearsal *rehearsal, const ValueEdit *edit, const Definitions *wanted, const char *file,
                   const Text *bytes, Text *objection) {
    Sources *sources = &rehearsal->sources;
    sources_add_edit(sources, file, bytes, ++sources->revision);
    bool passed = gives_wanted(rehearsal, edit, wanted, objection);
    if (!passed) sources_drop_edits_after(sources, --sources->revision);
    return passed;
}
