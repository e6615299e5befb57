// Closing or opening a door, against loading the map. Each is followed by a way through it, since that is
// when the graph of the map is made or mended.
#include "sim/doors.h"
#include "bench.h"
#include "map/formats/reader.h"
#include "sim/setup.h"

enum { SIDE = 512 }; // metres of the map
enum { ROOM = 16 };  // metres a side
enum { ROUNDS = 30 };

// Rooms with a gap in each wall. One gap in the middle of the map is the door.
static void write_rooms(Text *text) {
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            bool is_wall = (x % ROOM == 0 && y % ROOM / 2 != 4) || (y % ROOM == 0 && x % ROOM / 2 != 4);
            text_add(text, is_wall ? "#" : x == SIDE / 2 && y / ROOM == SIDE / ROOM / 2 ? "D" : ".");
        }
        text_add(text, "\n");
    }
}

static void find_a_way(World *world) {
    path_find(&world->scratch.finder, world->map, vec(250, 259), vec(262, 259), 0.4, &world->scratch.path);
}

void row_doors(const Bench *bench) {
    (void)bench;
    Text text = {0};
    write_rooms(&text);
    Samples loads = {0}, firsts = {0}, changes = {0};
    for (int round = 0; round < ROUNDS; round++) {
        Fault fault;
        World *world = world_create(1);
        double start = thread_seconds();
        Map *map = map_read("rooms.txt", &text, &(MapOptions){0}, &fault);
        if (!map) give_up(&fault);
        world_set_map(world, map);
        find_a_way(world);
        LIST_PUSH(loads, thread_seconds() - start);
        for (int change = 0; change < 4; change++) {
            Samples *samples = change == 0 ? &firsts : &changes;
            start = thread_seconds();
            doors_set(world, "D", change % 2 == 0);
            find_a_way(world);
            LIST_PUSH(*samples, thread_seconds() - start);
        }
        world_destroy(world);
        map_destroy(map);
    }
    double load = take_median(&loads), first = take_median(&firsts), change = take_median(&changes);
    report("loading takes %.2f ms, the first change %.3f ms, and a later one %.3f ms", load * 1e3,
           first * 1e3, change * 1e3);
    report_figure("the first change over loading", first / load);
    report_figure("a later change over loading", change / load);
    text_free(&text);
}
