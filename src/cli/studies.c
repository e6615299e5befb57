#include "cli/studies.h"

#include "cli/experiment.h"
#include "cli/output.h"
#include "lab/analysis/inquiry.h"

#define ROBOTS "lua/robots/"

bool studies_name_robot(const char *operand, const char *shipped, Text *name) {
    const char *folder = strstr(operand, ROBOTS);
    text_add(name, folder ? folder + strlen(ROBOTS) : operand);
    if (folder && string_ends_with(name->bytes, ".lua"))
        name->bytes[name->length -= (int)strlen(".lua")] = '\0';
    Project project;
    project_for_working_folder(&project, shipped);
    return !string_ends_with(name->bytes, ".lua") && project_find_module(&project, "robots", name->bytes);
}

bool studies_open(const Invocation *invocation, const Lab *lab, const char *scenario, Runner *runner,
                  Fault *fault) {
    Invocation staged = *invocation;
    staged.operands.items = (char *[]){(char *)scenario};
    return experiment_open(&staged, lab, runner, fault);
}

// To standard output if there is no path.
static bool write_form(const Invocation *invocation, const char *study, const char *kind, const Data *result,
                       const char *path) {
    char form[NAME_SIZE];
    snprintf(form, sizeof form, "%s_%s", study, kind);
    Data copy = {0};
    text_copy(&copy.bytes, &result->bytes);
    return path ? output_report_file(invocation, form, &copy, path)
                : output_report(invocation, form, &copy, stdout);
}

int studies_run(const Invocation *invocation, const char *study, Runner *runner, Data *brief) {
    data_integer(brief, "seed", invocation->seed);
    data_integer(brief, "seeds", invocation->seeds);
    Data result = {0};
    Fault fault;
    int status = EXIT_USAGE;
    if (!inquiry_run(runner, invocation->shipped, study, brief, &result, &fault)) {
        status = output_fault(&fault);
    } else if (experiment_all_matched(runner)) {
        bool written = write_form(invocation, study, "text", &result, NULL);
        if (invocation->html) written &= write_form(invocation, study, "html", &result, invocation->html);
        if (invocation->tests) written &= write_form(invocation, study, "tests", &result, invocation->tests);
        status = written ? EXIT_OK : EXIT_FAILED;
    }
    experiment_note_edits(runner);
    runner_free(runner);
    data_free(brief);
    data_free(&result);
    return status;
}
