#include "cli/experiment.h"
#include "cli/output.h"
#include "cli/studies.h"

static int playtest(Invocation *invocation) {
    const char *operand = invocation->operands.items[0];
    Text robot = {0};
    bool is_robot = studies_name_robot(operand, invocation->shipped, &robot);
    Name enemy = name_from(robot.bytes);
    text_free(&robot);
    Lab lab = experiment_lab(invocation);
    Runner runner = {0};
    Fault fault;
    if (!studies_open(invocation, &lab, is_robot ? "bout" : operand, &runner, &fault)) {
        runner_free(&runner);
        fault_set(&fault, "", 0, "'%s' is neither a robot in lua/robots nor a scenario", operand);
        return output_fault(&fault);
    }
    if (is_robot) runner_add_setting(&runner, "params.enemy", enemy.text);
    runner_add_setting(&runner, "params.player", "playtester");
    runner_add_varied(&runner, "params.playtest");
    Data brief = {0};
    data_string(&brief, "subject", is_robot ? enemy.text : operand);
    data_string(&brief, "enemy", is_robot ? enemy.text : NULL);
    data_string(&brief, "scenario", runner.scenario.bytes);
    return studies_run(invocation, "playtest", &runner, &brief);
}

const Command PLAYTEST_COMMAND = {
    .name = "playtest",
    .operands = "ROBOT",
    .fewest = 1,
    .most = 1,
    .options =
        OPTION_SEEDS | OPTION_TESTS | OPTION_HTML | OPTION_JSON | OPTION_JOBS | OPTION_SEED | OPTION_SET,
    .summary = "Have model players fight a robot or a scenario, and look for unfair attacks and exploits.",
    .example = "spar playtest guardian --html guardian.html",
    .seeds = 40,
    .run = playtest,
};
