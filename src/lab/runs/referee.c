#include "lab/runs/referee.h"

#include "sim/world/sides.h"

// A script that ends the run this soon after a round has the last word on who won that.
enum { LAST_WORD_TICKS = 1 };

static bool are_foes(const World *world, int a, int b) {
    return team_of(world, a)->alive > 0 && team_of(world, b)->alive > 0 &&
           relation_between(world, a, b) == RELATION_ENEMY;
}

static bool find_foes(const World *world, int foes[2]) {
    for (foes[0] = 0; foes[0] < world->teams.count; foes[0]++)
        for (foes[1] = foes[0] + 1; foes[1] < world->teams.count; foes[1]++)
            if (are_foes(world, foes[0], foes[1])) return true;
    return false;
}

static bool fights_for(const Referee *referee, const World *world, int side, int team) {
    return relation_between(world, team, referee->leaders[1 - side]) == RELATION_ENEMY;
}

// -1 for a team that fights both sides, or neither.
static int side_of(const Referee *referee, const World *world, int team) {
    bool is_first = fights_for(referee, world, 0, team), is_second = fights_for(referee, world, 1, team);
    return is_first == is_second ? -1 : is_second;
}

static bool has_two_sides(const Referee *referee, const World *world) {
    for (int a = 0; a < world->teams.count; a++) {
        int side = side_of(referee, world, a);
        for (int b = a + 1; b < world->teams.count; b++)
            if (are_foes(world, a, b) && (side < 0 || side_of(referee, world, b) != 1 - side)) return false;
    }
    return true;
}

// `lists` are the lineups or the joiners.
static void enlist(Referee *referee, const World *world, int slot, Words lists[2]) {
    const char *robot = robot_at(world, slot)->name.text;
    for (int side = 0; side < 2; side++)
        if (fights_for(referee, world, side, agent_at(world, slot)->team) &&
            words_find(&referee->lineups[side], robot) < 0)
            words_add(&lists[side], robot);
}

static void join_names(Words *robots, Text *out) {
    IntList order = {0};
    words_order(robots, &order);
    for (int i = 0; i < order.count; i++) {
        text_add(out, i > 0 ? NEXT_ROBOT : "");
        text_add(out, word_at(robots, order.items[i]));
    }
    LIST_FREE(order);
    words_free(robots);
    *robots = (Words){0};
}

static void write_down(Referee *referee, bool timed_out) {
    Round round = {.result = referee->is_melee            ? ROUND_MELEE
                             : referee->winning_side >= 0 ? ROUND_WIN
                             : timed_out                  ? ROUND_TIMEOUT
                                                          : ROUND_DRAW};
    for (int side = 0; side < 2; side++) {
        int place = referee->winning_side == 1 ? 1 - side : side;
        join_names(&referee->lineups[side], &round.lineups[place]);
        join_names(&referee->joiners[side], &round.joiners[place]);
    }
    Text written = {0};
    round_write(&round, &written);
    int kind = words_add(&referee->rounds, written.bytes);
    if (kind == referee->counts.count) LIST_PUSH(referee->counts, 0);
    referee->counts.items[kind]++;
    referee->state = REFEREE_WAITING;
    text_free(&written);
    round_free(&round);
}

static void begin_round(Referee *referee, const World *world, const int foes[2]) {
    if (referee->state == REFEREE_DECIDING) write_down(referee, false);
    referee->state = REFEREE_WATCHING;
    memcpy(referee->leaders, foes, sizeof referee->leaders);
    referee->is_melee = !has_two_sides(referee, world);
    for (int i = 0; !referee->is_melee && i < world->roster.count; i++)
        if (agent_at(world, world->roster.items[i])->alive)
            enlist(referee, world, world->roster.items[i], referee->lineups);
}

static void note_joiners(Referee *referee, const World *world) {
    for (int i = 0; i < world->events.count; i++) {
        const Event *event = &world->events.items[i];
        if (event->kind == EVENT_SPAWN && !referee->is_melee && agent_exists(world, event->agent))
            enlist(referee, world, event->agent.slot, referee->joiners);
    }
}

static void end_round(Referee *referee, const World *world) {
    int winner = NO_TEAM;
    world_is_decided(world, &winner);
    referee->state = REFEREE_DECIDING;
    referee->winning_side = side_of(referee, world, winner);
    referee->ended_at = world->tick;
}

void referee_watch(Referee *referee, const World *world) {
    bool is_on = referee->state == REFEREE_WATCHING;
    int foes[2];
    if (is_on) note_joiners(referee, world);
    if (is_on && are_foes(world, referee->leaders[0], referee->leaders[1])) return;
    if (find_foes(world, foes) == is_on) return;
    if (is_on)
        end_round(referee, world);
    else
        begin_round(referee, world, foes);
}

void referee_conclude(Referee *referee, const World *world, const Outcome *outcome, Text *rounds) {
    bool is_on = referee->state == REFEREE_WATCHING;
    if (is_on ||
        (referee->state == REFEREE_DECIDING && outcome->ticks - referee->ended_at <= LAST_WORD_TICKS))
        referee->winning_side = side_of(referee, world, world_find_team(world, outcome->winner.text));
    if (referee->state != REFEREE_WAITING) write_down(referee, is_on && outcome->timed_out);
    for (int i = 0; i < referee->counts.count; i++)
        text_format(rounds, "%s%d %s", i > 0 ? NEXT_ROUND : "", referee->counts.items[i],
                    word_at(&referee->rounds, i));
    if (referee->counts.count == 0) text_add(rounds, NO_ROUNDS);
}

void referee_free(Referee *referee) {
    for (int side = 0; side < 2; side++) {
        words_free(&referee->lineups[side]);
        words_free(&referee->joiners[side]);
    }
    words_free(&referee->rounds);
    LIST_FREE(referee->counts);
}
