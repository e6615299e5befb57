#include "lab/results/observation.h"

#include <string.h>

const char *const OBSERVED_NAMES[] = {"agents", "action",   "chosen",  "bystanders", "unfinished",
                                      "stuck",  "flipping", "starved", "stalemate"};

int observation_compare(const void *first, const void *second) {
    const Observation *a = first, *b = second;
    int order = strcmp(a->robot.text, b->robot.text);
    if (order == 0) order = (int)a->kind - (int)b->kind;
    return order != 0 ? order : strcmp(a->subject.text, b->subject.text);
}
