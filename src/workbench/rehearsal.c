#include "workbench/rehearsal.h"

Rehearsal rehearsal_begin(const MatchOptions *options) {
    Rehearsal rehearsal = {.options = options};
    const Sources *run = options->script.host.sources;
    for (int i = 0; i < run->all.count; i++) {
        const Source *source = run->all.items[i];
        if (sources_find(run, source->path) != source) continue;
        Source *copy = sources_add_edit(&rehearsal.sources, source->path, &source->bytes, 0);
        copy->error = source->error;
        text_copy(&copy->compiled, &source->compiled);
    }
    return rehearsal;
}

void rehearsal_end(Rehearsal *rehearsal) {
    sources_free(&rehearsal->sources);
    text_free(&rehearsal->unsaved);
}

// A --set could hide what the file says. The params stay, since they may decide what the script defines.
static void keep_params(const Settings *given, const ValueEdit *edit, Settings *kept) {
    for (int i = 0; given && i < given->count; i++)
        if (string_starts_with(given->items[i].path, "params.") &&
            strcmp(given->items[i].path, edit->place.path) != 0)
            LIST_PUSH(*kept, given->items[i]);
}

static Host host_for(Rehearsal *rehearsal, int64_t seed) {
    const Host *run = &rehearsal->options->script.host;
    return (Host){
        .project = run->project, .sources = &rehearsal->sources, .watchdog = run->watchdog, .seed = seed};
}

static bool load_files(Rehearsal *rehearsal, const char *tweaks, LoadedFiles *loaded, Fault *fault) {
    Host host = host_for(rehearsal, rehearsal->options->script.host.seed);
    return loaded_files_open(loaded, &host, tweaks, rehearsal->files, fault);
}

bool rehearsal_load(Rehearsal *rehearsal, LoadedFiles *loaded, Fault *fault) {
    return load_files(rehearsal, text_string(&rehearsal->unsaved), loaded, fault);
}

static bool read_fight(Rehearsal *rehearsal, const ValueEdit *edit, const char *tweaks, Definitions *found,
                       Fault *fault) {
    Host host = host_for(rehearsal, edit->seed);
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

static bool load(Rehearsal *rehearsal, const ValueEdit *edit, const char *tweaks, Definitions *found,
                 Fault *fault) {
    if (!rehearsal->files) return read_fight(rehearsal, edit, tweaks, found, fault);
    LoadedFiles loaded;
    bool is_read = load_files(rehearsal, tweaks, &loaded, fault) &&
                   catalogue_read(loaded.script, &edit->place, found, fault);
    loaded_files_close(&loaded);
    return is_read;
}

bool rehearsal_aim(Rehearsal *rehearsal, const ValueEdit *edit, Definitions *wanted, Text *objection) {
    Text tweak = {0};
    Fault fault;
    text_format(&tweak, "%s%s\t%.17g\n", text_string(&rehearsal->unsaved), edit->place.key, edit->value);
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

// The texts stay in force until take_back.
static bool load_rewrites(Rehearsal *rehearsal, const ValueEdit *edit, const Rewrite *rewrites, int count,
                          Definitions *found, Fault *fault) {
    int revision = ++rehearsal->sources.revision;
    for (int i = 0; i < count; i++)
        sources_add_edit(&rehearsal->sources, rewrites[i].file, rewrites[i].bytes, revision);
    return load(rehearsal, edit, text_string(&rehearsal->unsaved), found, fault);
}

static void take_back(Rehearsal *rehearsal) {
    sources_drop_edits_after(&rehearsal->sources, --rehearsal->sources.revision);
}

double rehearsal_peek(Rehearsal *rehearsal, const ValueEdit *edit, Rewrite rewrite) {
    Definitions found = {0};
    Fault fault;
    double value = load_rewrites(rehearsal, edit, &rewrite, 1, &found, &fault) ? found.value : NAN;
    take_back(rehearsal);
    definitions_free(&found);
    return value;
}

bool rehearsal_try(Rehearsal *rehearsal, const ValueEdit *edit, const Definitions *wanted, Rewrite rewrite,
                   Text *objection) {
    return rehearsal_try_together(rehearsal, edit, wanted, &rewrite, 1, objection);
}

bool rehearsal_try_together(Rehearsal *rehearsal, const ValueEdit *edit, const Definitions *wanted,
                            const Rewrite *rewrites, int count, Text *objection) {
    Definitions found = {0};
    Fault fault;
    bool loaded = load_rewrites(rehearsal, edit, rewrites, count, &found, &fault);
    bool same = loaded && text_equal(&found.all.bytes, &wanted->all.bytes);
    for (int i = 0; i < count; i++)
        same = same && (!rewrites[i].may_be_shared || found.holdings == wanted->holdings);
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
