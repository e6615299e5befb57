#include "cli/experiment.h"
#include "cli/output.h"
#include "cli/studies.h"

// A file outside lua/robots may hold either.
static bool is_scenario_file(const Invocation *invocation, const Lab *lab) {
    if (!string_ends_with(invocation->operands.items[0], ".lua")) return false;
    Runner runner = {0};
    Name name;
    Fault fault;
    bool loads = experiment_open(invocation, lab, &runner, &fault) && runner_probe(&runner, 1, &name, &fault);
    runner_free(&runner);
    return loads;
}

// A test loads its scenario with `require`, by the file's path below `lua/`.
static bool name_module(const Project *project, Data *brief, Fault *fault) {
    Text path = {0};
    const char *file = studies_module_file(project, project->main, &path);
    bool is_module = file && strcmp(file + strcspn(file, "."), ".lua") == 0;
    if (is_module) data_string(brief, "file", file);
    text_free(&path);
    return is_module || fault_set(fault, project->main, 0,
                                  "a test could not require this scenario; for --tests, keep it under lua/, "
                                  "with no dot in its name");
}

static int playtest(Invocation *invocation) {
    const char *operand = invocation->operands.items[0];
    Text robot = {0};
    Lab lab = experiment_lab(invocation);
    bool is_robot =
        studies_name_robot(operand, invocation->shipped, &robot) && !is_scenario_file(invocation, &lab);
    Runner runner = {0};
    Fault fault;
    if (!studies_open(invocation, &lab, is_robot ? "bout" : operand, &runner, &fault)) {
        runner_free(&runner);
        text_free(&robot);
        fault_set(&fault, "", 0, "'%s' is neither a robot in lua/robots nor a scenario", operand);
        return output_fault(&fault);
    }
    if (is_robot) runner_add_setting(&runner, "params.enemy", robot.bytes);
    runner_add_setting(&runner, "params.player", "playtester");
    runner_add_varied(&runner, "params.playtest");
    LIST_LAST(runner.settings).is_late = runner.is_playtest = true;
    Data brief = {0};
    data_string(&brief, "subject", is_robot ? robot.bytes : operand);
    data_string(&brief, "enemy", is_robot ? robot.bytes : NULL);
    data_string(&brief, "scenario", runner.scenario.bytes);
    text_free(&robot);
    if (!invocation->tests || name_module(&runner.project, &brief, &fault))
        return studies_run(invocation, "playtest", &runner, &brief);
    runner_free(&runner);
    data_free(&brief);
    return output_fault(&fault);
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
