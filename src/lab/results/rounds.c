#include "lab/results/rounds.h"

#include <stdlib.h>
#include <string.h>

enum { ROUNDS_MOST = 100000 }; // of one kind, in one run

static const char *const RESULT_NAMES[ROUND_RESULTS] = {"win", "draw", "timeout", "melee"};

void round_write(const Round *round, Text *out) {
    const Text *parts[] = {&round->lineups[0], &round->lineups[1], &round->joiners[0], &round->joiners[1]};
    int count = COUNT_OF(parts);
    while (count > 0 && parts[count - 1]->length == 0)
        count--;
    text_add(out, RESULT_NAMES[round->result]);
    for (int i = 0; i < count; i++) {
        text_add(out, NEXT_LINEUP);
        text_add(out, text_string(parts[i]));
    }
}

int round_read(const char **cell, Round *round) {
    char *at = NULL;
    long count = strtol(*cell, &at, 10);
    if (count < 1 || count > ROUNDS_MOST || *at++ != ' ') return 0;
    RoundResult result = 0;
    while (result < ROUND_RESULTS && !string_starts_with_caseless(at, RESULT_NAMES[result]))
        result++;
    if (result == ROUND_RESULTS) return 0;
    round->result = result;
    at += strlen(RESULT_NAMES[result]);
    Text *parts[] = {&round->lineups[0], &round->lineups[1], &round->joiners[0], &round->joiners[1]};
    for (int i = 0; i < COUNT_OF(parts); i++) {
        text_clear(parts[i]);
        if (*at != *NEXT_LINEUP) continue;
        size_t length = strcspn(++at, NEXT_LINEUP NEXT_ROUND);
        text_add_bytes(parts[i], at, length);
        at += length;
    }
    bool has_lineups = round->lineups[0].length > 0 && round->lineups[1].length > 0;
    if (has_lineups == (result == ROUND_MELEE) || (*at && *at != *NEXT_ROUND)) return 0;
    *cell = at + (*at != '\0');
    return (int)count;
}

bool rounds_are_sound(const char *cell) {
    if (string_equal_caseless(cell, NO_ROUNDS)) return true;
    Round round = {0};
    while (round_read(&cell, &round) > 0)
        continue;
    round_free(&round);
    return !*cell;
}

void round_free(Round *round) {
    for (int side = 0; side < 2; side++) {
        text_free(&round->lineups[side]);
        text_free(&round->joiners[side]);
    }
}
