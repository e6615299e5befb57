// Where Tiled's tiles and objects lie on the ground, on which a tile is a square metre. Tiled shifts and
// turns things as they appear on screen, which for an isometric map is not the same.
#pragma once

#include "map/formats/tiled/tiled.h"
#include "map/outline.h"

// The way from an object's own pixels to the ground.
typedef struct {
    Affine to_screen; // from the pixels that it is measured in, to those that it is turned in
    Affine to_ground; // and on from those
} Placement;

Placement tiled_layer_placement(const Tiled *tiled, const TiledLayer *layer);
// For the collision shapes of the tile at (x, y) of a layer, and for those of a tile object.
Placement tiled_tile_placement(const Tiled *tiled, const TiledLayer *layer, int x, int y, TileRef tile);
Placement tiled_tile_object_placement(const Tiled *tiled, Placement layer, const TiledObject *object);

// These replace the outline. An object without extent gives its one point.
void tiled_object_outline(const Tiled *tiled, Placement placement, const TiledObject *object,
                          Outline *outline);
// `length` tiles of a layer, from (x, y) to the right.
void tiled_run_outline(const Tiled *tiled, const TiledLayer *layer, int x, int y, int length,
                       Outline *outline);
