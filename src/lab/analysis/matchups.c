// Robots against robots: what each run's two teams were made of, and which of them won.
#include "lab/analysis/sweep_summary.h"

enum { LINEUP_LIMIT = 40 };

typedef struct {
    int64_t seed;
    int lineups[2];
    int winner; // 0 or 1, or -1 for neither
} Meeting;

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

// Returns false unless the run had two teams, of different robots.
static bool read_meeting(const Results *results, const IntList *columns, const Row *row, Words *lineups,
                         Meeting *meeting) {
    const char *teams[3] = {0};
    Text robots[3] = {{0}};
    for (int i = 0; i < columns->count && !teams[2]; i++) {
        const Observation *spawns = &results->columns.items[columns->items[i]].observed;
        if (!(row_figure(row, columns->items[i]) > 0)) continue;
        int side = 0;
        while (side < 2 && teams[side] && strcmp(teams[side], spawns->subject.text) != 0)
            side++;
        teams[side] = spawns->subject.text;
        text_add(&robots[side], robots[side].length > 0 ? " + " : "");
        text_add(&robots[side], spawns->robot.text);
    }
    bool met = teams[0] && teams[1] && !teams[2] && !text_equal(&robots[0], &robots[1]);
    meeting->seed = row->seed;
    meeting->winner = -1;
    for (int side = 0; met && side < 2; side++) {
        meeting->lineups[side] = words_add(lineups, text_string(&robots[side]));
        if (row->winner != NO_TEAM && strcmp(word_at(&results->teams, row->winner), teams[side]) == 0)
            meeting->winner = side;
    }
    for (int side = 0; side < COUNT_OF(robots); side++)
        text_free(&robots[side]);
    return met;
}

static void count_meeting(Summary *summary, const Words *lineups, const Meeting *meeting) {
    int ranks[2];
    for (int side = 0; side < 2; side++)
        ranks[side] = strings_find(&summary->lineups, word_at(lineups, meeting->lineups[side]));
    for (int side = 0; side < 2; side++)
        pool_add(&summary->matchups.items[ranks[side] * summary->lineups.count + ranks[1 - side]],
                 meeting->seed, meeting->winner == side);
}

void summary_find_matchups(Summary *summary) {
    const Results *results = summary->results;
    IntList columns = {0};
    Words lineups = {0};
    LIST(Meeting) meetings = {0};
    find_spawn_columns(results, &columns);
    for (int i = 0; i < results->rows.count; i++) {
        Meeting meeting;
        if (read_meeting(results, &columns, summary->by_seed.items[i], &lineups, &meeting))
            LIST_PUSH(meetings, meeting);
    }
    if (lineups.list.count > LINEUP_LIMIT) {
        strings_add(&summary->notes, "the teams have too many lineups for a table of matchups");
    } else {
        for (int i = 0; i < lineups.list.count; i++)
            strings_add(&summary->lineups, word_at(&lineups, i));
        strings_sort(&summary->lineups);
        LIST_RESIZE(summary->matchups, lineups.list.count * lineups.list.count);
        for (int i = 0; i < meetings.count; i++)
            count_meeting(summary, &lineups, &meetings.items[i]);
    }
    LIST_FREE(meetings);
    LIST_FREE(columns);
    words_free(&lineups);
}
