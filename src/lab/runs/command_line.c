#include "lab/runs/command_line.h"

#include "base/platform.h"

void command_line_add_setting(const Setting *setting, Text *out) {
    Text word = {0};
    text_format(&word, "%s=%s", setting->path, setting->value);
    text_add(out, string_starts_with(setting->path, "--") ? " --set=" : " --set ");
    escape_shell(out, word.bytes);
    text_free(&word);
}

void command_line_write(const CommandLine *line, Text *out) {
    escape_shell_program(out, line->program);
    text_format(out, " %s %s", line->command, *line->scenario == '-' ? "./" : "");
    escape_shell(out, line->scenario);
    if (line->test) {
        text_add(out, string_starts_with(line->test, "--") ? " --test=" : " --test ");
        escape_shell(out, line->test);
    }
    text_format(out, " --seed %lld", (long long)line->seed);
    for (int i = 0; i < line->settings->count; i++)
        command_line_add_setting(&line->settings->items[i], out);
}
