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

// A run is a row's open nodes from one closed node to the next.
static void find_runs(Lattice *lattice, int y) {
    bits_fill(&lattice->run_starts, 0, lattice->width - 1, y, false);
    for (int x = 0; (x = bits_find(&lattice->closed, x, y, lattice->width, false)) < lattice->width;) {
        bits_fill(&lattice->run_starts, x, x, y, true);
        x += bits_steps_to_next(&lattice->closed, x, y, 1);
    }
}

// A new run joins those that it touches in the row above.
static void add_run(Lattice *lattice, int left, int y) {
    int own = lattice->regions.count;
    LIST_PUSH(lattice->regions, own);
    int right = left + bits_steps_to_next(&lattice->closed, left, y, 1);
    for (int x = left; (x = bits_find(&lattice->closed, x, y - 1, right, false)) < right;) {
        int above = root_of(&lattice->regions, bits_rank(&lattice->run_starts, x, y - 1) - 1);
        lattice->regions.items[int_max(own, above)] = int_min(own, above);
        own = int_min(own, above);
        x += bits_steps_to_next(&lattice->closed, x, y - 1, 1);
    }
}

// With no corner cut, nodes that are joined at all are joined by straight steps.
static void find_regions(Lattice *lattice) {
    bits_count(&lattice->run_starts);
    lattice->regions.count = 0;
    for (int y = 0; y < lattice->height; y++)
        for (int x = 0; (x = bits_find(&lattice->run_starts, x, y, lattice->width, true)) < lattice->width;
             x++)
            add_run(lattice, x, y);
    // A run's root comes before it.
    for (int run = 0; run < lattice->regions.count; run++)
        lattice->regions.items[run] = lattice->regions.items[lattice->regions.items[run]];
}

Lattice lattice_create(const Map *map, int girth) {
    return (Lattice){.width = map->width,
                     .height = map->height,
                     .girth = girth,
                     .closed = bits_create(map->width, map->height, true),
                     .run_starts = bits_create(map->width, map->height, false)};
}

Lattice lattice_copy(const Lattice *lattice) {
    Lattice copy = {lattice->width,
                    lattice->height,
                    lattice->girth,
                    bits_copy(&lattice->closed),
                    bits_copy(&lattice->run_starts),
                    {0}};
    bits_count(&copy.run_starts);
    LIST_COPY(copy.regions, lattice->regions);
    return copy;
}

void lattice_survey(Lattice *lattice, const Map *map, Span rows) {
    int before = lattice->girth / 2, after = (lattice->girth + 1) / 2;
    for (int y = int_max(rows.first, before); y < rows.end && y <= map->height - after; y++)
        bits_fill(&lattice->closed, before, map->width - after, y, false);
    for (int y = int_max(rows.first - before, 0); y < int_min(rows.end + before, map->height); y++)
        close_row(lattice, map, y);
    for (int y = rows.first; y < rows.end; y++)
        find_runs(lattice, y);
    find_regions(lattice);
}

void lattice_free(Lattice *lattice) {
    bits_free(&lattice->closed);
    bits_free(&lattice->run_starts);
    LIST_FREE(lattice->regions);
}
