#include "map/paths/lattice.h"

int lattice_girth(const Map *map, double radius) {
    return int_max(1, (int)ceil(2 * radius * map->detail - 1e-7));
}

// Closes the nodes at which the disc would overlap the cells from `left` up to `right` of a row. In half
// cells every distance is whole, and the girth is the radius.
static void close_round(Lattice *lattice, int left, int right, int row) {
    int girth = lattice->girth, odd = girth % 2, last_row = int_min(row + girth / 2, lattice->height - 1);
    for (int y = int_max(row - girth / 2, 0); y <= last_row; y++) {
        int gap = int_max(0, abs(2 * y + odd - (2 * row + 1)) - 1);
        if (gap >= girth) continue;
        int reach = (int)sqrt(girth * girth - gap * gap - 1);
        bits_fill(&lattice->closed, int_max(0, (2 * left - reach - odd + 1) / 2),
                  int_min((2 * right + reach - odd) / 2, lattice->width - 1), y, true);
    }
}

static void close_row(Lattice *lattice, const Map *map, int y) {
    const uint8_t *cells = &map->cells[(ptrdiff_t)y * map->width];
    for (int x = 0; x < map->width; x++) {
        int left = x;
        while (x < map->width && cells[x] != CELL_FLOOR)
            x++;
        if (x > left) close_round(lattice, left, x, y);
    }
}

static int root_of(IntList *regions, int run) {
    while (regions->items[run] != run)
        run = regions->items[run] = regions->items[regions->items[run]];
    return run;
}

static void mark_run(Lattice *lattice, int left, int right, int y) {
    (void)right;
    bits_fill(&lattice->run_starts, left, left, y, true);
}

// A new run joins those that it touches in the row above.
static void add_run(Lattice *lattice, int left, int right, int y) {
    int run = lattice->regions.count;
    LIST_PUSH(lattice->regions, run);
    for (int x = left; x < right; x++) {
        if (!lattice_is_open(lattice, x, y - 1)) continue;
        int above = root_of(&lattice->regions, bits_rank(&lattice->run_starts, x, y - 1) - 1);
        int own = root_of(&lattice->regions, run);
        lattice->regions.items[int_max(own, above)] = int_min(own, above);
        x += bits_steps_to_next(&lattice->closed, x, y - 1, 1);
    }
}

static void each_run(Lattice *lattice, void (*visit)(Lattice *, int left, int right, int y)) {
    for (int y = 0; y < lattice->height; y++) {
        for (int x = 0; x < lattice->width; x++) {
            if (!lattice_is_open(lattice, x, y)) continue;
            int left = x;
            x += bits_steps_to_next(&lattice->closed, x, y, 1);
            visit(lattice, left, x, y);
        }
    }
}

// With no corner cut, nodes that are joined at all are joined by straight steps.
static void find_regions(Lattice *lattice) {
    lattice->run_starts = bits_create(lattice->width, lattice->height, false);
    each_run(lattice, mark_run);
    bits_count(&lattice->run_starts);
    each_run(lattice, add_run);
    for (int run = 0; run < lattice->regions.count; run++)
        lattice->regions.items[run] = root_of(&lattice->regions, run);
}

Lattice lattice_create(const Map *map, int girth) {
    Lattice lattice = {.width = map->width, .height = map->height, .girth = girth};
    lattice.closed = bits_create(map->width, map->height, true);
    int before = girth / 2, after = (girth + 1) / 2;
    for (int y = before; y <= map->height - after; y++)
        bits_fill(&lattice.closed, before, map->width - after, y, false);
    for (int y = 0; y < map->height; y++)
        close_row(&lattice, map, y);
    find_regions(&lattice);
    return lattice;
}

void lattice_free(Lattice *lattice) {
    bits_free(&lattice->closed);
    bits_free(&lattice->run_starts);
    LIST_FREE(lattice->regions);
}
