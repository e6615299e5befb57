#include "cli/experiment.h"
#include "cli/output.h"
#include "cli/studies.h"

static int soak(Invocation *invocation) {
    const char *operand = invocation->operands.items[0];
    Text robot = {0};
    Lab lab = experiment_lab(invocation);
    lab.match.script.host.print = NULL; // thousands of fights would bury the findings
    Runner runner = {0};
    Data brief = {0};
    Fault fault;
    bool opened = studies_name_robot(operand, invocation->shipped, &robot)
                      ? studies_open(invocation, &lab, "soak", &runner, &fault)
                      : fault_set(&fault, "", 0, "'%s' is no robot's name, nor its file under lua/", operand);
    if (opened) {
        runner.seeks_failures = true;
        runner_add_setting(&runner, "params.robot", robot.bytes);
        runner_add_varied(&runner, "params.situation");
        data_string(&brief, "subject", robot.bytes);
    } else {
        runner_free(&runner);
    }
    text_free(&robot);
    return opened ? studies_run(invocation, "soak", &runner, &brief) : output_fault(&fault);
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
