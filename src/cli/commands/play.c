#include "cli/output.h"
#include "cli/window/opening.h"

static int play(Invocation *invocation) {
    const char *scenario = invocation->operands.count > 0 ? invocation->operands.items[0] : "demo";
    Project project;
    Fault fault;
    if (!project_for_scenario(&project, scenario, invocation->shipped, &fault)) return output_fault(&fault);
    Subject subject = {0};
    text_add(&subject.scenario, scenario);
    return opening_show(invocation, &subject);
}

const Command PLAY_COMMAND = {
    .name = "play",
    .operands = "[SCENARIO]",
    .most = 1,
    .options = OPTION_SECONDS | OPTION_TEST | OPTION_SPEED | OPTION_PAUSE_AT | OPTION_PAUSE_WHEN |
               OPTION_JSON | OPTION_RECORD | OPTION_SEED | OPTION_SET,
    .summary = "Watch a scenario in a window, and see each saved edit at once.",
    .example = "spar play demo --seed 7",
    .run = play,
};
