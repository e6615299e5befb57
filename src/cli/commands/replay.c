#include <stdio.h>

#include "base/platform.h"
#include "cli/experiment.h"
#include "cli/output.h"
#include "cli/sharing.h"
#include "cli/window/opening.h"
#include "match/recording/verify.h"

static int verify(const Invocation *invocation, Recording *recording) {
    Fault fault;
    if (!verify_recording(recording, invocation->shipped, invocation->watchdog, &fault))
        return output_fault(&fault);
    printf("%s: all %lld ticks match; the last hash is %016llx\n", recording->path,
           (long long)recording->frame.tick, (unsigned long long)recording->hash);
    return EXIT_OK;
}

static int write_test(const Invocation *invocation, Recording *recording) {
    Text text = {0}, notes = {0};
    Fault fault;
    uint32_t last = recording->steps - 1;
    if (invocation->given & OPTION_SECONDS)
        last = (uint32_t)lesser(last, (double)ticks_from_seconds(invocation->seconds));
    bool written = verify_write_test(recording, last, invocation->tests, invocation->shipped,
                                     invocation->watchdog, &text, &notes, &fault) &&
                   output_write_tests(invocation->tests, &text, &fault);
    if (written)
        printf("%s passes. Delete the expectations that you do not care about.\n", invocation->tests);
    fflush(stdout);
    if (written) fputs(text_string(&notes), stderr);
    text_free(&text);
    text_free(&notes);
    return written ? EXIT_OK : output_fault(&fault);
}

static bool may_be_growing(const Recording *recording) {
    enum { FRESH_SECONDS = 5 };
    return !recording->finished && path_info(recording->path).age < FRESH_SECONDS;
}

static void warn_of_no_end(const Recording *recording) {
    fprintf(stderr, "%s: the recording is %scut off or damaged after tick %u; it is whole up to there\n",
            recording->path, may_be_growing(recording) ? "still being written, or is " : "",
            recording->steps - 1);
}

static const char *find_misuse(OptionFlag given) {
    if (given & OPTION_SCRIPTS && !(given & OPTION_HTML)) return "--scripts goes with --html";
    if (given & OPTION_TESTS && given & OPTION_FROM && !(given & OPTION_GIF))
        return "a test plays the fight from its start; --seconds ends it early";
    if (given & OPTION_SIZE && !(given & OPTION_GIF)) return "--size goes with --gif";
    if (given & OPTION_HTML && given & (OPTION_FROM | OPTION_SECONDS | OPTION_SPEED) && !(given & OPTION_GIF))
        return "a page holds the whole fight; to start it at a tick, end its address with #tick=600";
    return NULL;
}

static int replay(Invocation *invocation) {
    const char *misuse = find_misuse(invocation->given);
    if (misuse) return experiment_refuse(misuse);
    Fault fault;
    Recording *recording = recording_open(invocation->operands.items[0], &fault);
    if (!recording) return output_fault(&fault);
    if (!recording->finished) warn_of_no_end(recording);
    if (may_be_growing(recording) && !(invocation->given & (OPTION_FROM | OPTION_SECONDS | OPTION_GIF)))
        invocation->from = greater(0, seconds_from_ticks(recording->steps) - 1);
    if (!(invocation->given & (OPTION_VERIFY | OPTION_HTML | OPTION_GIF | OPTION_TESTS)))
        return opening_show(invocation, &(Subject){.recording = recording});
    Replay replay = {.recording = recording};
    int status = invocation->given & OPTION_VERIFY ? verify(invocation, recording) : EXIT_OK;
    if (status == EXIT_OK && invocation->tests) status = write_test(invocation, recording);
    if (status == EXIT_OK && ((invocation->html && !sharing_write_page(invocation, recording, &fault)) ||
                              (invocation->gif && !sharing_write_gif(invocation, &replay, &fault))))
        status = output_fault(&fault);
    replay_close(&replay);
    return status;
}

const Command REPLAY_COMMAND = {
    .name = "replay",
    .operands = "FILE",
    .fewest = 1,
    .most = 1,
    .options = OPTION_VERIFY | OPTION_SPEED | OPTION_SECONDS | OPTION_FROM | OPTION_HTML | OPTION_SCRIPTS |
               OPTION_GIF | OPTION_SIZE | OPTION_TESTS,
    .summary = "Watch a recording, share it, keep it as a test, or check that it still gives the same fight.",
    .example = "spar replay fight.spar --verify",
    .run = replay,
};
