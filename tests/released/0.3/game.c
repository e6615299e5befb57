// A game for the terminal, in which the game moves the player and spar runs the enemies.
//
//     cc game.c $(pkg-config --cflags --libs spar) -o game && ./game [ROBOT]
//
// Type some keys, and press Enter. Each takes a quarter of a second: w, a, s and d walk, j strikes, k strikes
// hard, and anything else waits.
#include <math.h>
#include <spar.h>
#include <stdio.h>
#include <string.h>

enum { WIDTH = 16, TICKS_PER_KEY = 15 };

static const double SPEED = 4;
static const char GRID[] = "################\n"
                           "#..............#\n"
                           "#......##......#\n"
                           "#......##......#\n"
                           "#......##......#\n"
                           "#..............#\n"
                           "################\n";

typedef struct {
    SparWorld *world;
    SparAgent player, enemy;
    double x, y; // the player's place is the game's own
} Game;

static int cell_at(double x, double y) {
    return (int)y * (WIDTH + 1) + (int)x;
}

static void print_line(void *context, const char *line) {
    (void)context;
    puts(line);
}

static void draw(const Game *game) {
    char screen[sizeof GRID];
    memcpy(screen, GRID, sizeof GRID);
    int count = 0;
    const SparAgent *agents = spar_get_agents(game->world, &count);
    for (int i = 0; i < count; i++) {
        SparAgentState state;
        spar_get_agent(game->world, agents[i], &state);
        screen[cell_at(state.x, state.y)] = (char)(agents[i].id == game->player.id ? '@' : *state.robot);
        printf("%s has %.0f health%s%s\n", state.robot, state.health,
               state.phase == SPAR_STARTUP ? ", and winds up: " : "",
               state.phase == SPAR_STARTUP ? state.action : "");
    }
    fputs(screen, stdout);
}

static void tell_events(const Game *game) {
    int count = 0;
    const SparEvent *events = spar_get_events(game->world, &count);
    for (const SparEvent *event = events; event < events + count; event++) {
        const char *who = event->agent.id == game->player.id ? "you" : "the enemy";
        if (event->kind == SPAR_EVENT_HIT)
            printf("%s landed %s, for %.0f\n", who, event->action, event->amount);
        if (event->kind == SPAR_EVENT_DODGE) printf("%s dodged\n", who);
    }
}

// The wish has the lunge of an attack and the knockback of a blow. The game adds the walk, and the walls.
static void move_player(Game *game, int key) {
    SparAgentState state;
    if (!spar_get_agent(game->world, game->player, &state)) return;
    double speed = state.phase == SPAR_IDLE ? SPEED : 0;
    double x = game->x + (state.wish_x + speed * ((key == 'd') - (key == 'a'))) / SPAR_TICKS_PER_SECOND;
    double y = game->y + (state.wish_y + speed * ((key == 's') - (key == 'w'))) / SPAR_TICKS_PER_SECOND;
    if (GRID[cell_at(x, game->y)] == '.') game->x = x;
    if (GRID[cell_at(game->x, y)] == '.') game->y = y;
    spar_set_pose(game->world, game->player, game->x, game->y, NAN);
}

static bool play_key(Game *game, int key) {
    const char *move = key == 'j' ? "actions.hero.light" : key == 'k' ? "actions.hero.heavy" : NULL;
    if (move && !spar_act(game->world, game->player, move, game->enemy))
        printf("you cannot: %s\n", spar_last_error(game->world)->message);
    for (int tick = 0; tick < TICKS_PER_KEY; tick++) {
        move_player(game, key);
        if (!spar_step(game->world, NULL)) return false;
        tell_events(game);
    }
    return true;
}

static bool play(Game *game, const char *robot) {
    game->player = spar_spawn(game->world, "robots.hero", "blue", game->x, game->y);
    game->enemy = spar_spawn(game->world, robot, "red", 13.5, 3.5);
    if (!game->enemy.id || !spar_set_host_moved(game->world, game->player, true)) return false;
    draw(game);
    for (int key = getchar(); key != EOF; key = getchar()) {
        if (key == '\n') draw(game);
        if (key != '\n' && !play_key(game, key)) return false;
        bool has_won = !spar_get_agent(game->world, game->enemy, NULL);
        if (!has_won && spar_get_agent(game->world, game->player, NULL)) continue;
        puts(has_won ? "You win." : "You lose.");
        break;
    }
    return true;
}

int main(int argc, char **argv) {
    SparError error;
    Game game = {.x = 2.5, .y = 3.5};
    game.world = spar_open(&(SparOptions){.project = ".", .grid = GRID, .log = print_line}, &error);
    bool played = game.world && play(&game, argc > 1 ? argv[1] : "robots.coward");
    if (!played) fprintf(stderr, "%s\n", game.world ? spar_last_error(game.world)->message : error.message);
    spar_close(game.world);
    return played ? 0 : 1;
}
