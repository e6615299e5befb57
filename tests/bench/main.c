// The rows of docs/internals/performance.md: bench [--alone] [ROW...]
#include <stdio.h>

#include "bench.h"

static const struct {
    const char *name;
    Row *run;
} ROWS[] = {
    {"crossing", row_crossing},       // one to a line
    {"crush", row_crush},             //
    {"armies", row_armies},           //
    {"stampede", row_stampede},       //
    {"pedestrians", row_pedestrians}, //
    {"tree", row_tree},               //
    {"paths", row_paths},             //
    {"doors", row_doors},             //
    {"scaling", row_scaling},         //
    {"library", row_library},         //
    {"frozen", row_frozen},           //
    {"game", row_game},               //
    {"window", row_window},           //
    {"workbench", row_workbench},     //
    {"odds", row_odds},               //
    {"panels", row_panels},           //
};

static int find_row(const char *name) {
    for (int row = 0; row < COUNT_OF(ROWS); row++)
        if (strcmp(ROWS[row].name, name) == 0) return row;
    return -1;
}

static int refuse(const char *name) {
    fprintf(stderr, "There is no row '%s'.\nUsage: bench [--alone]", name);
    for (int row = 0; row < COUNT_OF(ROWS); row++)
        fprintf(stderr, " [%s]", ROWS[row].name);
    fputs("\n", stderr);
    return 2;
}

int main(int count, char **words) {
    Bench bench = {0};
    bool chosen[COUNT_OF(ROWS)] = {0}, all = true;
    for (int i = 1; i < count; i++) {
        if (strcmp(words[i], "--alone") == 0) {
            bench.alone = true;
            continue;
        }
        int row = find_row(words[i]);
        if (row < 0) return refuse(words[i]);
        chosen[row] = true;
        all = false;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (int row = 0; row < COUNT_OF(ROWS); row++) {
        if (!all && !chosen[row]) continue;
        puts(ROWS[row].name);
        ROWS[row].run(&bench);
    }
    return 0;
}
