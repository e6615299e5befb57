#include "lab/analysis/matchups.h"

#include "lab/results/rounds.h"

typedef struct {
    Matchups *matchups;
    Words lineups;
    LIST(Words) joiners; // of each lineup, in any of its rounds
    Lookup places;
    Round round;
} Tally;

static void add_robots(Words *robots, const char *joined) {
    for (const char *at = joined; *at;) {
        Text robot = {0};
        text_add_bytes(&robot, at, strcspn(at, NEXT_ROBOT));
        words_add(robots, text_string(&robot));
        at += robot.length + (at[robot.length] != '\0');
        text_free(&robot);
    }
}

static int note_lineup(Tally *tally, int side) {
    int lineup = words_add(&tally->lineups, text_string(&tally->round.lineups[side]));
    if (lineup == tally->joiners.count) LIST_PUSH(tally->joiners, (Words){0});
    add_robots(&tally->joiners.items[lineup], text_string(&tally->round.joiners[side]));
    return lineup;
}

static Matchup *matchup_of(Tally *tally, const Row *row, int a, int b) {
    int low = int_min(a, b), high = int_max(a, b);
    int *place = lookup_place(&tally->places, hash_int(hash_int(0, low), high));
    if (*place < 0) {
        *place = LIST_PUSH(tally->matchups->all, (Matchup){.lineups = {low, high}});
        memcpy(LIST_LAST(tally->matchups->all).levels, row->levels, sizeof row->levels);
    }
    Matchup *matchup = &tally->matchups->all.items[*place];
    for (unsigned axis = 0; axis < AXIS_LIMIT; axis++)
        matchup->pooled |= (unsigned)(matchup->levels[axis] != row->levels[axis]) << axis;
    return matchup;
}

static void count_round(Tally *tally, const Row *row, int times) {
    const Round *round = &tally->round;
    if (round->result == ROUND_MELEE) tally->matchups->melees += times;
    if (round->result == ROUND_MELEE || text_equal(&round->lineups[0], &round->lineups[1])) return;
    int first = note_lineup(tally, 0), second = note_lineup(tally, 1);
    Matchup *matchup = matchup_of(tally, row, first, second);
    for (int time = 0; time < times; time++) {
        for (int side = 0; side < 2; side++)
            pool_add(&matchup->wins[side], row->seed,
                     round->result == ROUND_WIN && matchup->lineups[side] == first);
        if (row->knows_ending) pool_add(&matchup->timeouts, row->seed, round->result == ROUND_TIMEOUT);
    }
}

// The columns that count a robot's agents in a team, in the order of the robots' names.
static void find_spawn_columns(const Results *results, IntList *columns) {
    int kept = 0;
    words_order(&results->titles, columns);
    for (int i = 0; i < columns->count; i++) {
        const Column *column = &results->columns.items[columns->items[i]];
        if (!column->is_metric && column->observed.kind == OBSERVED_AGENTS && *column->observed.subject.text)
            columns->items[kept++] = columns->items[i];
    }
    columns->count = kept;
}

static bool is_from_old_file(const Row *row) {
    return row->ok && row->rounds.length == 0;
}

// An old file says only who had spawned by the end. Those are the lineups if every run with the same values
// had them, since the outcome has then had no say in it.
static bool old_lineups_are_fixed(const Results *results, const IntList *columns) {
    Lookup firsts = {0};
    bool are_fixed = true;
    for (int i = 0; are_fixed && i < results->rows.count; i++) {
        const Row *row = &results->rows.items[i];
        if (!is_from_old_file(row)) continue;
        int *first = lookup_place(&firsts, row_combination(row));
        if (*first < 0) *first = i;
        const Row *other = &results->rows.items[*first];
        for (int j = 0; j < columns->count; j++)
            are_fixed &=
                (row_figure(row, columns->items[j]) > 0) == (row_figure(other, columns->items[j]) > 0);
    }
    lookup_free(&firsts);
    return are_fixed;
}

// Returns false unless the run had two teams.
static bool read_old_round(const Results *results, const IntList *columns, const Row *row, Round *round) {
    const char *winner = row->winner == NO_TEAM ? NULL : word_at(&results->teams, row->winner);
    const char *teams[3] = {0};
    round_free(round);
    for (int i = 0; i < columns->count && !teams[2]; i++) {
        const Observation *spawns = &results->columns.items[columns->items[i]].observed;
        if (!(row_figure(row, columns->items[i]) > 0)) continue;
        int side = 0;
        while (side < 2 && teams[side] && strcmp(teams[side], spawns->subject.text) != 0)
            side++;
        teams[side] = spawns->subject.text;
        if (side < 2)
            text_format(&round->lineups[side], "%s%s", round->lineups[side].length > 0 ? NEXT_ROBOT : "",
                        spawns->robot.text);
    }
    if (!teams[1] || teams[2]) return false;
    bool first_won = winner && strcmp(winner, teams[0]) == 0,
         second_won = winner && strcmp(winner, teams[1]) == 0;
    RoundResult result = first_won || second_won ? ROUND_WIN : row->timed_out ? ROUND_TIMEOUT : ROUND_DRAW;
    *round = (Round){result, {round->lineups[second_won], round->lineups[!second_won]}, {{0}}};
    return true;
}

static void list_robots(const Words *robots, const char *before, Text *out) {
    IntList order = {0};
    words_order(robots, &order);
    for (int i = 0; i < order.count; i++)
        text_format(out, "%s%s", i > 0 ? " + " : before, word_at(robots, order.items[i]));
    LIST_FREE(order);
}

// Who joins later depends on how a round goes, so it only adds to the name that all those rounds share.
static void name_lineups(Tally *tally) {
    for (int i = 0; i < tally->lineups.list.count; i++) {
        Text name = {0};
        for (const char *at = word_at(&tally->lineups, i); *at; at++)
            text_add_bytes(&name, *at == *NEXT_ROBOT ? " + " : at, *at == *NEXT_ROBOT ? strlen(" + ") : 1);
        list_robots(&tally->joiners.items[i], ", joined by ", &name);
        strings_add(&tally->matchups->lineups, text_string(&name));
        text_free(&name);
        words_free(&tally->joiners.items[i]);
    }
}

void matchups_find(Matchups *matchups, const Results *results, const Row *const *by_seed) {
    Tally tally = {.matchups = matchups};
    IntList columns = {0};
    find_spawn_columns(results, &columns);
    matchups->lacks_waves = !old_lineups_are_fixed(results, &columns);
    for (int i = 0; i < results->rows.count; i++) {
        const Row *row = by_seed[i];
        const char *cell = text_string(&row->rounds);
        for (int times = 0; (times = round_read(&cell, &tally.round)) > 0;)
            count_round(&tally, row, times);
        if (is_from_old_file(row) && !matchups->lacks_waves &&
            read_old_round(results, &columns, row, &tally.round))
            count_round(&tally, row, 1);
    }
    name_lineups(&tally);
    round_free(&tally.round);
    lookup_free(&tally.places);
    words_free(&tally.lineups);
    LIST_FREE(tally.joiners);
    LIST_FREE(columns);
}

void matchups_free(Matchups *matchups) {
    strings_free(&matchups->lineups);
    LIST_FREE(matchups->all);
}
