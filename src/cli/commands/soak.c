#include "cli/experiment.h"
#include "cli/output.h"
#include "cli/studies.h"

static int soak(Invocation *invocation) {
    Lab lab = experiment_lab(invocation);
    lab.match.script.host.print = NULL; // thousands of fights would bury the findings
    Runner runner = {0};
    Data brief = {0};
    Fault fault;
    if (!studies_open_on_robot(invocation, &lab, "soak", &runner, &brief, &fault))
        return output_fault(&fault);
    runner.seeks_failures = true;
    runner_add_varied(&runner, "params.situation");
    return studies_run(invocation, "soak", &runner, &brief);
}

const Command SOAK_COMMAND = {
    .name = "soak",
    .operands = "ROBOT",
    .fewest = 1,
    .most = 1,
    .options = OPTION_SEEDS | OPTION_TESTS | OPTION_JSON | OPTION_JOBS | OPTION_SEED | OPTION_SET,
    .summary = "Put a robot in thousands of random situations, and shrink those in which it goes wrong.",
    .example = "spar soak guardian --tests tests/guardian_soak_test.lua",
    .seeds = 2000,
    .run = soak,
};
