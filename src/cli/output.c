#include "cli/output.h"

#include <stdio.h>

#include "base/json.h"
#include "base/platform.h"
#include "cli/progress.h"
#include "lab/reports/reports.h"
#include "lab/runs/command_line.h"
#include "map/formats/reader.h"
#include "match/elsewhere.h"
#include "script/report.h"
#include "script/sources/maps.h"

static void write_line(FILE *stream, const char *line, size_t length) {
    progress_hide();
    fwrite(line, 1, length, stream);
    fflush(stream);
}

void output_print(void *context, const char *line, size_t length) {
    (void)context;
    write_line(stdout, line, length);
}

static void print_to_stderr(void *context, const char *line, size_t length) {
    (void)context;
    write_line(stderr, line, length);
}

MatchOptions output_match_options(Invocation *invocation, const Project *project, Sources *sources) {
    Host host = {.project = project,
                 .sources = sources,
                 .watchdog = invocation->watchdog,
                 .seed = invocation->seed,
                 .print = invocation->given & OPTION_JSON ? print_to_stderr : output_print};
    return (MatchOptions){
        .script = {.host = host, .settings = &invocation->settings, .tweaks = invocation->tweaks},
        .test = invocation->test,
        .has_length = (invocation->given & OPTION_SECONDS) != 0,
        .length = ticks_from_seconds(invocation->seconds)};
}

int output_fault(const Fault *fault) {
    Text text = {0};
    fault_describe(fault, &text);
    fflush(stdout);
    fputs(text.bytes, stderr);
    text_free(&text);
    return fault->in_command_line ? EXIT_USAGE : EXIT_FAILED;
}

void output_command_line(const Invocation *invocation, const char *command, const char *scenario,
                         const char *test, int64_t seed, Text *out) {
    command_line_write(
        &(CommandLine){invocation->program, command, scenario, test, seed, &invocation->settings}, out);
}

int output_fight_fault(const Invocation *invocation, const char *command, const char *scenario, int64_t seed,
                       const Fault *fault) {
    int status = output_fault(fault);
    if (fault->tick < 0) return status;
    Text line = {0};
    output_command_line(invocation, command, scenario, invocation->test, seed, &line);
    if (invocation->given & OPTION_SECONDS) text_format(&line, " --seconds %.14g", invocation->seconds);
    // Looks are read only where they are shown or recorded.
    const char *shown_in = invocation->screenshot ? invocation->screenshot : invocation->record;
    if (shown_in && strcmp(command, "run") == 0) {
        text_add(&line, invocation->screenshot ? " --screenshot=" : " --record=");
        escape_shell(&line, shown_in);
    }
    fprintf(stderr, "  to reproduce: %s\n", line.bytes);
    text_free(&line);
    return status;
}

void output_warn_of_wallless(const Sources *sources) {
    Text warning = {0};
    sources_describe_wallless(sources, &warning);
    fputs(text_string(&warning), stderr);
    text_free(&warning);
}

void output_notes(const Sources *sources) {
    fflush(stdout);
    fputs(text_string(&sources->notes), stderr);
}

bool output_all_matched(const Project *project, Watchdog *watchdog, Settings *settings) {
    elsewhere_seek(project, watchdog, settings);
    Text lines = {0};
    bool all = true;
    for (int i = 0; i < settings->count; i++) {
        const Setting *setting = &settings->items[i];
        setting_describe_if_unmatched("spar: ", setting, &lines);
        all &= setting->matched || *setting->elsewhere;
    }
    fflush(stdout);
    fputs(text_string(&lines), stderr);
    text_free(&lines);
    return all;
}

void output_text(Text *text) {
    fputs(text_string(text), stdout);
    text_free(text);
}

bool output_report(const Invocation *invocation, const char *form, Data *result, FILE *stream) {
    Text text = {0};
    Fault fault;
    bool made = true;
    if (stream == stdout && invocation->given & OPTION_JSON) {
        json_write(result, &text);
        text_add(&text, "\n");
    } else {
        made = report_render(invocation->shipped, form, result, &text, &fault);
    }
    if (!made) output_fault(&fault);
    fflush(stdout);
    fputs(text_string(&text), stream);
    text_free(&text);
    data_free(result);
    return made;
}

bool output_spares(const char *path) {
    if (!path || !ownership_has_content(path)) return false;
    fflush(stdout);
    fprintf(stderr, "spar: %s is left as it was\n", path);
    return true;
}

// An exploit that has been mended is no longer found, and its test is what keeps it from coming back.
static bool drops_no_test(const char *path, const Text *text, Fault *fault) {
    Text old = {0}, line = {0};
    bool is_kept = true;
    if (ownership_has_content(path)) file_read(path, &old);
    // The last line is its seal.
    for (const char *at = text_string(&old); is_kept && *string_next_line(at); at = string_next_line(at)) {
        text_clear(&line);
        text_add_bytes(&line, at, strcspn(at, "\r\n"));
        is_kept = strstr(text->bytes, text_string(&line)) != NULL;
    }
    text_free(&old);
    text_free(&line);
    return is_kept ||
           fault_set(
               fault, path, 0,
               "it has tests that the new file would drop; name another file, or delete that one first");
}

bool output_write_tests(const char *path, Text *text, Fault *fault) {
    if (!drops_no_test(path, text, fault)) return false;
    seal_text(OUTPUT_TESTS, text);
    return file_write(path, text->bytes, (size_t)text->length, fault);
}

bool output_report_file(const Invocation *invocation, const char *form, Data *result, OutputKind kind,
                        const char *path) {
    Text text = {0};
    Fault fault;
    bool written = report_render(invocation->shipped, form, result, &text, &fault);
    if (kind != OUTPUT_TESTS) seal_text(kind, &text);
    written = written && (kind == OUTPUT_TESTS ? output_write_tests(path, &text, &fault)
                                               : file_write(path, text.bytes, (size_t)text.length, &fault));
    if (!written) output_fault(&fault);
    text_free(&text);
    data_free(result);
    return written;
}

Conditions output_conditions(const Invocation *invocation) {
    Conditions conditions = {.are_known = true,
                             .has_seconds = (invocation->given & OPTION_SECONDS) != 0,
                             .seconds = invocation->seconds};
    for (int i = 0; i < invocation->settings.count; i++)
        conditions_set(&conditions, invocation->settings.items[i].path, invocation->settings.items[i].value);
    return conditions;
}

static void add_observed(Data *result, const Invocation *invocation, const Match *match, Observer *observer) {
    Observations seen = {0};
    Conditions conditions = output_conditions(invocation);
    observer_conclude(observer, match, &seen);
    report_behaviour(result, &seen, NULL);
    data_open(result, "basis", DATA_RECORD);
    report_conditions(result, &conditions, NULL);
    report_robots(result, "robots", &seen, NULL);
    data_close(result);
    conditions_free(&conditions);
    LIST_FREE(seen);
}

bool output_summary(const Invocation *invocation, Match *match, Observer *observer) {
    Data result = {0};
    report_outcome(&result, match_outcome(match));
    if (observer) add_observed(&result, invocation, match, observer);
    if (invocation->given & OPTION_PROFILE) report_profile(&result, match_options(match));
    return output_report(invocation, "run_text", &result, stdout);
}
