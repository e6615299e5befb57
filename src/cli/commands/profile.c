#include "cli/experiment.h"
#include "cli/output.h"
#include "cli/studies.h"

static int profile(Invocation *invocation) {
    Lab lab = experiment_lab(invocation);
    Runner runner = {0};
    Data brief = {0};
    Fault fault;
    if (!studies_open_on_robot(invocation, &lab, "sparring", &runner, &brief, &fault))
        return output_fault(&fault);
    runner.is_playtest = true;
    runner_add_varied(&runner, "params.trial");
    return studies_run(invocation, "personality", &runner, &brief);
}

const Command PROFILE_COMMAND = {
    .name = "profile",
    .operands = "ROBOT",
    .fewest = 1,
    .most = 1,
    .options = OPTION_SEEDS | OPTION_HTML | OPTION_JSON | OPTION_JOBS | OPTION_SEED | OPTION_SET,
    .summary = "Show what each trait of a robot does, which of its numbers matter, and what is dead.",
    .example = "spar profile brute --html brute.html",
    .seeds = 60,
    .run = profile,
};
