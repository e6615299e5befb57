#include "lab/results/retyped.h"

#include "base/spelling.h"

// The rows that have one name.
typedef struct {
    const char *name;
    const Row *first;
    int rows;
    bool is_certain; // something else in the file spells it so
} Use;

static void count(Use *use, const Row *row) {
    if (use->rows++ == 0) use->first = row;
}

static void add_without_spaces(Text *out, const char *name) {
    for (; *name; name++)
        if (*name != ' ' && *name != '\t') text_add_bytes(out, name, 1);
}

static bool are_alike(const char *a, const char *b) {
    Text first = {0}, second = {0};
    add_without_spaces(&first, a);
    add_without_spaces(&second, b);
    bool alike = string_equal_caseless(text_string(&first), text_string(&second));
    text_free(&first);
    text_free(&second);
    return alike;
}

// The rarer spelling is blamed.
static bool refuse(const Results *results, const char *column, const Use *a, const Use *b, Fault *fault) {
    const Use *odd = a->rows < b->rows ? a : b, *usual = odd == a ? b : a;
    return fault_set(fault, results->files.items[odd->first->file], odd->first->line,
                     "'%.80s' in the column '%.80s' is spelt '%.80s' at %s:%d; spell them alike", odd->name,
                     column, usual->name, results->files.items[usual->first->file], usual->first->line);
}

static bool check_spellings(const Results *results, const char *column, const Use *uses, int count,
                            Fault *fault) {
    for (const Use *use = uses; use < uses + count; use++)
        for (const Use *other = uses; !use->is_certain && use->rows > 0 && other < uses + count; other++)
            if (other != use && other->rows > 0 && are_alike(use->name, other->name))
                return refuse(results, column, other, use, fault);
    return true;
}

// A team that has fought has columns. A script may also declare a winner that has none.
static void mark_fighting_teams(Results *results, Use *teams) {
    static const char METRIC[] = ".damage";
    for (int i = 0; i < results->columns.count; i++) {
        const Column *column = &results->columns.items[i];
        const char *title = word_at(&results->titles, i);
        Text team = {0};
        if (column->is_metric && string_ends_with(title, METRIC))
            text_add_bytes(&team, title, strlen(title) - strlen(METRIC));
        else if (!column->is_metric && column->observed.kind == OBSERVED_AGENTS)
            text_add(&team, column->observed.subject.text);
        int index = words_find(&results->teams, text_string(&team));
        if (index >= 0) teams[index].is_certain = true;
        text_free(&team);
    }
}

static void tell(const Results *results, const Use *winner, const char *what, const Use *team,
                 StringList *lines) {
    Text line = {0};
    text_format(&line, "%s:%d: the winner '%.80s' %s", results->files.items[winner->first->file],
                winner->first->line, winner->name, what);
    if (team) text_format(&line, " '%.80s'", team->name);
    LIST_PUSH(*lines, line.bytes);
}

// Returns the team that is meant.
static int settle_winner(const Results *results, Use *teams, int index, StringList *problems,
                         StringList *notes) {
    enum { LETTERS_LEAST = 3 }; // of a name in which one letter that differs looks like a slip
    Use *winner = &teams[index], *alike = NULL, *near = NULL;
    int alikes = 0, fighting = 0;
    for (Use *team = teams; team < teams + results->teams.list.count; team++) {
        if (!team->is_certain) continue;
        fighting++;
        if (are_alike(winner->name, team->name) && alikes++ == 0) alike = team;
        if (strlen(team->name) >= LETTERS_LEAST && spelling_edits(winner->name, team->name) <= 1) near = team;
    }
    if (alikes == 1) {
        tell(results, winner, "is taken for", alike, notes);
        winner->rows = 0;
        return (int)(alike - teams);
    }
    if (near)
        tell(results, winner, "is no team that fought, and may be a slip for", near, problems);
    else if (fighting > 1 && winner->rows == 1)
        tell(results, winner, "is no team that fought, and wins no other run", NULL, notes);
    return index;
}

// `meant` has a team for each, and those that stand for another are dropped.
static void renumber_teams(Results *results, const int *meant) {
    Words kept = {0};
    for (int i = 0; i < results->teams.list.count; i++)
        if (meant[i] == i) words_add(&kept, word_at(&results->teams, i));
    for (int i = 0; i < results->rows.count; i++) {
        int *winner = &results->rows.items[i].winner;
        if (*winner != NO_TEAM) *winner = words_find(&kept, word_at(&results->teams, meant[*winner]));
    }
    words_free(&results->teams);
    results->teams = kept;
}

static bool settle_winners(Results *results, StringList *problems, StringList *notes, Fault *fault) {
    int team_count = results->teams.list.count;
    Use *teams = memory_new(((size_t)team_count + 1) * sizeof *teams);
    for (int i = 0; i < team_count; i++)
        teams[i].name = word_at(&results->teams, i);
    for (int i = 0; i < results->rows.count; i++)
        if (results->rows.items[i].winner != NO_TEAM)
            count(&teams[results->rows.items[i].winner], &results->rows.items[i]);
    mark_fighting_teams(results, teams);
    int *meant = memory_new(((size_t)team_count + 1) * sizeof *meant);
    for (int i = 0; i < team_count; i++)
        meant[i] =
            teams[i].is_certain || teams[i].rows == 0 ? i : settle_winner(results, teams, i, problems, notes);
    bool settled = check_spellings(results, FIELD_TITLES[FIELD_WINNER], teams, team_count, fault);
    renumber_teams(results, meant);
    memory_free(meant);
    memory_free(teams);
    return settled;
}

// A run's command spells its values, and equal numbers are one value already.
static bool check_values(const Results *results, int axis, Fault *fault) {
    const Axis *varied = &results->axes.items[axis];
    Use *values = memory_new(((size_t)varied->levels.count + 1) * sizeof *values);
    for (int i = 0; i < varied->levels.count; i++)
        values[i] = (Use){.name = varied->levels.items[i],
                          .is_certain = string_to_number(varied->levels.items[i], &(double){0})};
    for (int i = 0; i < results->rows.count; i++) {
        const Row *row = &results->rows.items[i];
        count(&values[row->levels[axis]], row);
        values[row->levels[axis]].is_certain |= row->command.length > 0;
    }
    bool agree = check_spellings(results, varied->path, values, varied->levels.count, fault);
    memory_free(values);
    return agree;
}

// NULL if no run has it.
static const Row *first_with(const Results *results, int column, int file) {
    for (const Row *row = results->rows.items; row < results->rows.items + results->rows.count; row++)
        if ((file < 0 || row->file == file) && !isnan(row_figure(row, column))) return row;
    return NULL;
}

// Two that one file has side by side are a script's own.
static bool check_titles(const Results *results, int column, int earlier, Fault *fault) {
    const char *title = word_at(&results->titles, column), *other = word_at(&results->titles, earlier);
    if (!string_equal_caseless(title, other)) return true;
    for (int file = 0; file < results->files.count; file++)
        if (first_with(results, column, file) && first_with(results, earlier, file)) return true;
    const Row *here = first_with(results, column, -1), *there = first_with(results, earlier, -1);
    return !here || !there ||
           fault_set(fault, results->files.items[here->file], here->line,
                     "this run's column '%.80s' is spelt '%.80s' in %s; spell them alike", title, other,
                     results->files.items[there->file]);
}

bool retyped_settle(Results *results, StringList *problems, StringList *notes, Fault *fault) {
    for (int column = 0; column < results->columns.count; column++)
        for (int earlier = 0; earlier < column; earlier++)
            if (!check_titles(results, column, earlier, fault)) return false;
    for (int axis = 0; axis < results->axes.count; axis++)
        if (!check_values(results, axis, fault)) return false;
    return settle_winners(results, problems, notes, fault);
}
