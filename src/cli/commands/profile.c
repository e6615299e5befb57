#include "cli/experiment.h"
#include "cli/output.h"
#include "cli/studies.h"

static int profile(Invocation *invocation) {
    const char *operand = invocation->operands.items[0];
    Text robot = {0};
    Lab lab = experiment_lab(invocation);
    Runner runner = {0};
    Data brief = {0};
    Fault fault;
    bool opened = studies_name_robot(operand, invocation->shipped, &robot)
                      ? studies_open(invocation, &lab, "sparring", &runner, &fault)
                      : fault_set(&fault, "", 0, "'%s' is no robot's name, nor its file under lua/", operand);
    if (opened) {
        runner_add_setting(&runner, "params.robot", robot.bytes);
        runner_add_varied(&runner, "params.trial");
        runner.is_playtest = true;
        data_string(&brief, "subject", robot.bytes);
    } else {
        runner_free(&runner);
    }
    text_free(&robot);
    return opened ? studies_run(invocation, "personality", &runner, &brief) : output_fault(&fault);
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
