// The other end of workbench/errand.h: the spar that the window starts for its odds, tests and studies.
#include "workbench/errand.h"

#include "cli/experiment.h"
#include "cli/output.h"
#include "lab/reports/reports.h"

static const double PROGRESS_SECONDS = 0.05; // between two messages of it

static const Command *const COMMISSIONS[] = {&TEST_COMMAND, &PLAYTEST_COMMAND, &PROFILE_COMMAND};

// A process has one parent, and a Lab's progress is given no context of ours.
static FILE *to_window;

static void send_all(Text *messages) {
    fwrite(messages->bytes, 1, (size_t)messages->length, to_window);
    fflush(to_window);
    text_free(messages);
}

static void send(MessageKind kind, const void *bytes, size_t length) {
    Text message = {0};
    message_add(&message, kind, bytes, length);
    send_all(&message);
}

static void send_progress(void *context, const char *activity, int done, int total) {
    (void)context;
    static double sent_at;
    if (done > 1 && done < total && clock_seconds() < sent_at + PROGRESS_SECONDS) return;
    sent_at = clock_seconds();
    send(MESSAGE_PROGRESS, &(Headway){name_from(activity), done, total}, sizeof(Headway));
}

static void send_look(void *context, const Look *look) {
    (void)context;
    Data report = {0};
    report_odds(&report, look);
    send(MESSAGE_REPORT, report.bytes.bytes, (size_t)report.bytes.length);
    data_free(&report);
}

static void send_file(void *context, const Source *file) {
    (void)context;
    Text message = {0};
    edition_pack_file(file, &message);
    send_all(&message);
}

static void send_runs(void *context, int side, const Text *runs) {
    (void)context;
    send(side == SIDE_NOW ? MESSAGE_RUNS : MESSAGE_RUNS_BEFORE, runs->bytes, (size_t)runs->length);
}

static int reckon(Invocation *invocation, Edition editions[SIDES]) {
    Lab lab = experiment_lab(invocation);
    Fault fault;
    return odds_reckon(&lab, editions, &(OddsListener){send_look, send_file, send_runs, NULL}, &fault)
               ? EXIT_OK
               : output_fault(&fault);
}

static int carry_out(Invocation *invocation, const char *name, Edition editions[SIDES]) {
    if (strcmp(name, "odds") == 0 && edition_is_set(&editions[SIDE_NOW])) return reckon(invocation, editions);
    for (int i = 0; i < COUNT_OF(COMMISSIONS) && invocation->operands.count == 1; i++) {
        if (strcmp(name, COMMISSIONS[i]->name) != 0) continue;
        invocation->seeds = COMMISSIONS[i]->seeds;
        invocation->tweaks = editions[SIDE_NOW].tweaks.bytes;
        invocation->settings = editions[SIDE_NOW].settings;
        editions[SIDE_NOW].settings = (Settings){0};
        return COMMISSIONS[i]->run(invocation);
    }
    return experiment_refuse(ERRAND_COMMAND " is only for spar's own window");
}

static int errand(Invocation *invocation) {
    to_window = process_become_child();
    if (!to_window) return EXIT_FAILED;
    Text brief = {0};
    char chunk[1 << 15];
    while (!feof(stdin) && !ferror(stdin))
        text_add_bytes(&brief, chunk, fread(chunk, 1, sizeof chunk, stdin));
    Edition editions[SIDES] = {0};
    const char *name = "";
    Message message;
    for (int at = 0, side = SIDE_NOW; message_read(&brief, &at, &message);) {
        if (message.kind == MESSAGE_COMMAND) name = message.body.bytes;
        if (message.kind == MESSAGE_OPERAND) strings_add(&invocation->operands, message.body.bytes);
        if (message.kind == MESSAGE_BEFORE) side = SIDE_BEFORE;
        edition_unpack(&editions[side], &message);
    }
    invocation->on_progress = send_progress;
    int status = carry_out(invocation, name, editions);
    fflush(stdout);
    if (*name) send(MESSAGE_STATUS, &status, sizeof status);
    for (int side = 0; side < SIDES; side++)
        edition_free(&editions[side]);
    text_free(&brief);
    return status;
}

const Command ERRAND_RUNNER = {.name = ERRAND_COMMAND, .operands = "its standard input", .run = errand};
