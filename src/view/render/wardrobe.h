// Looks and images, read from a frame's artworks when they are first drawn, and then kept.
#pragma once

#include "match/frame/frame.h"
#include "view/render/images.h"

// Where a part is worn. Each is drawn in axes of its own, in body radii: x is forward, and y to the right.
typedef enum { MOUNT_FOOT, MOUNT_BODY, MOUNT_HEAD, MOUNT_RIGHT, MOUNT_LEFT, MOUNTS } Mount;
// How a hand holds its part.
typedef enum { GRIP_BARE, GRIP_WEAPON, GRIP_POLE, GRIP_AIMED, GRIP_SHIELD } Grip;
// Whose colour a piece has: its own, or a shade of its team's.
typedef enum { SHADE_OWN, SHADE_TEAM, SHADE_LIGHT, SHADE_DARK } Shade;

typedef struct {
    Shade shade;
    uint32_t rgb;
} Paint;

// A line through its points, the polygon that they make, or an image whose two points are its corners.
typedef struct {
    Paint paint;
    bool is_filled, is_flat; // a flat one has no outline
    uint32_t image;
    int quarter_turns; // clockwise, that make an image face forward; -1 for one that is only ever mirrored
    double width;
    int count;
    Vec2 points[CANVAS_CORNERS_MOST];
} Piece;

typedef struct {
    LIST(Piece) pieces;
    Grip grip;
    double length; // how far forward it reaches
} Part;

typedef struct {
    uint32_t key;
    Part parts[MOUNTS];
    Paint arms;
    double arm_width; // 0 for a figure with no arms
} Look;

typedef struct {
    uint32_t key;
    Image image;
} KeptImage;

// All zeros is empty.
typedef struct {
    LIST(Look) looks;
    LIST(KeptImage) images;
} Wardrobe;

// A robot that has no look, as in a recording of an early release, gets a plain one.
// Each result is good until the next call of the same function.
const Look *wardrobe_look(Wardrobe *wardrobe, const Frame *frame, int robot);
const Image *wardrobe_image(Wardrobe *wardrobe, const Frame *frame, uint32_t key);
void wardrobe_free(Wardrobe *wardrobe);
