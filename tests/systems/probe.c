// spar's core with no window, for systems on which the tests only compare fights.
//   probe SHIPPED run SEED SCENARIO[:SETTING]...    prints each with its hash
//   probe SHIPPED record SEED SCENARIO FILE
//   probe SHIPPED verify FILE...                    prints each with its last hash
#include <stdio.h>

#include "match/recording/recorder.h"
#include "match/recording/verify.h"

static Watchdog watchdog;
static Fault fault;

static bool fight(const char *shipped, const char *seed, const char *scenario, const char *record) {
    Name name = name_from(scenario);
    char *colon = strchr(name.text, ':');
    Settings settings = {0};
    if (colon) settings_add(&settings, colon + 1);
    if (colon) *colon = '\0';
    static Project project;
    Sources sources = {0};
    Host host = {
        .project = &project, .sources = &sources, .watchdog = &watchdog, .seed = strtoll(seed, NULL, 10)};
    MatchOptions options = {.script = {.host = host, .settings = &settings, .watched = record != NULL},
                            .explained = record != NULL};
    Match *match =
        project_for_scenario(&project, name.text, shipped, &fault) ? match_create(&options, &fault) : NULL;
    bool ended = false;
    bool ran = match && (record ? recorder_run(record, match, &ended, &fault, &fault) && ended
                                : match_run(match, &fault));
    if (ran) printf("%s %016llx\n", scenario, (unsigned long long)match_outcome(match)->hash);
    match_destroy(match);
    sources_free(&sources);
    return ran;
}

static bool verify(const char *shipped, const char *file) {
    Recording *recording = recording_open(file, &fault);
    bool matches = recording && verify_recording(recording, shipped, &watchdog, &fault);
    if (matches) printf("%s %016llx\n", file, (unsigned long long)recording->hash);
    recording_close(recording);
    return matches;
}

int main(int argc, char **argv) {
    if (argc < 4) return 2;
    const char *shipped = argv[1], *verb = argv[2];
    bool done = strcmp(verb, "record") != 0 || (argc == 6 && fight(shipped, argv[3], argv[4], argv[5]));
    for (int i = 4; done && strcmp(verb, "run") == 0 && i < argc; i++)
        done = fight(shipped, argv[3], argv[i], NULL);
    for (int i = 3; done && strcmp(verb, "verify") == 0 && i < argc; i++)
        done = verify(shipped, argv[i]);
    if (!done) fprintf(stderr, "%s:%d: %s\n", fault.file, fault.line, fault.message);
    return !done;
}
