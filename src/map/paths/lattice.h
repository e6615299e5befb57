// Where a disc of one size can stand, a node for each cell, and which nodes are joined at all. The disc steps
// to its eight neighbours and cuts no corner. One that is an odd number of cells wide stands on the cells'
// centres, and any other on their corners, so that it passes every gap that is as wide as itself.
#pragma once

#include "map/map.h"
#include "map/paths/bits.h"

typedef struct {
    int x, y;
} Node;

typedef struct {
    int width, height;
    int girth; // the disc's diameter, in cells
    Bits closed;
    Bits run_starts; // of each row's runs of open nodes
    IntList regions; // by run
} Lattice;

// The least girth that holds a disc.
int lattice_girth(const Map *map, double radius);
// All closed, until it is surveyed.
Lattice lattice_create(const Map *map, int girth);
Lattice lattice_copy(const Lattice *lattice);
// Makes these rows of nodes agree with the map.
void lattice_survey(Lattice *lattice, const Map *map, Span rows);
void lattice_free(Lattice *lattice);

// In cells.
static inline Vec2 lattice_position(const Lattice *lattice, Node node) {
    double inset = lattice->girth % 2 * 0.5;
    return vec(node.x + inset, node.y + inset);
}

// For nodes up to one beyond the edge.
static inline bool lattice_is_open(const Lattice *lattice, int x, int y) {
    return !bits_get(&lattice->closed, x, y);
}

static inline bool lattice_holds(const Lattice *lattice, Node node) {
    return node.x >= 0 && node.y >= 0 && node.x < lattice->width && node.y < lattice->height &&
           lattice_is_open(lattice, node.x, node.y);
}

static inline bool lattice_can_step(const Lattice *lattice, Node from, int dx, int dy) {
    return lattice_is_open(lattice, from.x + dx, from.y + dy) &&
           lattice_is_open(lattice, from.x + dx, from.y) && lattice_is_open(lattice, from.x, from.y + dy);
}

// Open nodes share a region if and only if there is a way between them.
static inline int lattice_region(const Lattice *lattice, Node node) {
    return lattice->regions.items[bits_rank(&lattice->run_starts, node.x, node.y) - 1];
}
