#include <stdio.h>

#include "base/platform.h"
#include "cli/output.h"
#include "cli/starter.h"

static void print_next_steps(const Invocation *invocation) {
    Text enter = {0}, program = {0}, in_full = {0};
    bool by_path = strchr(invocation->program, '/') && path_resolve(invocation->program, &in_full);
    escape_shell_program(&program, by_path ? in_full.bytes : invocation->program);
    shell_enter(&enter, invocation->operands.items[0]);
    printf("\nNext:\n  %s\n  %s play\n  %s test\n", enter.bytes, program.bytes, program.bytes);
    text_free(&enter);
    text_free(&program);
    text_free(&in_full);
}

static int create(Invocation *invocation) {
    StringList written = {0};
    Fault fault;
    if (!starter_write(invocation->shipped, invocation->operands.items[0], &written, &fault))
        return output_fault(&fault);
    for (int i = 0; i < written.count; i++)
        printf("wrote %s\n", written.items[i]);
    strings_free(&written);
    print_next_steps(invocation);
    return EXIT_OK;
}

const Command NEW_COMMAND = {
    .name = "new",
    .operands = "DIR",
    .fewest = 1,
    .most = 1,
    .summary = "Write a starter project: a robot, a scenario, a map and a test.",
    .example = "spar new my-game",
    .run = create,
};
