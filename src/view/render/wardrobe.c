#include "view/render/wardrobe.h"

static const char PLAIN_LOOK[] = "arms dark 260\n"
                                 "on foot bare\nline dark 300 -100 0 150 0\n"
                                 "on body bare\nline team 1000 0 -400 0 400\n"
                                 "on head bare\nline e9edf3 240 500 0\nline e9edf3 800 0 0\n"
                                 "on right bare\nline light 360 0 0\n"
                                 "on left bare\nline light 360 0 0\n";

static const char *const MOUNT_NAMES[] = {"foot", "body", "head", "right", "left", NULL};
static const char *const GRIP_NAMES[] = {"bare", "weapon", "pole", "aimed", "shield", NULL};
static const char *const SHADE_NAMES[] = {"own", "team", "light", "dark", NULL};

// Of all the images that are kept. Past it they are decoded afresh, which drops those that edits replaced.
enum { PIXELS_KEPT = 160 << 20 };
static const double FURTHEST = 100; // body radii from its mount that a point may lie

static bool take_word(const char **at, const char *word) {
    if (!string_starts_with(*at, word) || !strchr(" \n", (*at)[strlen(word)])) return false;
    *at += strlen(word) + ((*at)[strlen(word)] == ' ');
    return true;
}

// 0 if it is none of them.
static int take_one_of(const char **at, const char *const *words) {
    for (int i = 0; words[i]; i++)
        if (take_word(at, words[i])) return i;
    return 0;
}

static int64_t take_number(const char **at, int base) {
    char *end = NULL;
    int64_t number = **at == '\n' ? 0 : strtoll(*at, &end, base);
    if (end) *at = end + (*end == ' ');
    return number;
}

static double take_length(const char **at) {
    return clamp((double)take_number(at, 10) / 1000, -FURTHEST, FURTHEST);
}

static Paint take_paint(const char **at) {
    Shade shade = (Shade)take_one_of(at, SHADE_NAMES);
    return (Paint){shade, shade == SHADE_OWN ? (uint32_t)take_number(at, 16) & 0xffffffU : 0};
}

static void add_piece(Part *part, Piece piece, const char *at) {
    for (; piece.count < CANVAS_CORNERS_MOST && *at && *at != '\n'; piece.count++) {
        Vec2 *point = &piece.points[piece.count];
        point->x = take_length(&at);
        point->y = take_length(&at);
        part->length = greater(part->length, point->x + piece.width / 2);
    }
    if (piece.count > 0) LIST_PUSH(part->pieces, piece);
}

// Returns the part that the next line is about. A line that this version does not know is skipped.
static Part *read_line(Look *look, Part *part, const char *at) {
    Piece piece = {.is_flat = take_word(&at, "flat")};
    if (take_word(&at, "on")) {
        part = &look->parts[take_one_of(&at, MOUNT_NAMES)];
        part->grip = (Grip)take_one_of(&at, GRIP_NAMES);
    } else if (take_word(&at, "arms")) {
        look->arms = take_paint(&at);
        look->arm_width = take_length(&at);
    } else if (take_word(&at, "image")) {
        piece.image = (uint32_t)take_number(&at, 10);
        piece.quarter_turns = (int)(take_number(&at, 10) % 4);
        add_piece(part, piece, at);
    } else if ((piece.is_filled = take_word(&at, "polygon")) || take_word(&at, "line")) {
        piece.paint = take_paint(&at);
        piece.width = fabs(take_length(&at));
        add_piece(part, piece, at);
    }
    return part;
}

const Look *wardrobe_look(Wardrobe *wardrobe, const Frame *frame, int robot) {
    uint32_t key = robot >= 0 && robot < frame->robots.count ? frame->robots.items[robot].look : 0;
    for (int i = wardrobe->looks.count - 1; i >= 0; i--)
        if (wardrobe->looks.items[i].key == key) return &wardrobe->looks.items[i];
    const Text *text = artworks_find(frame->artworks, key);
    Look look = {.key = key};
    Part *part = &look.parts[MOUNT_BODY];
    for (const char *line = text ? text_string(text) : PLAIN_LOOK; *line; line = string_next_line(line))
        part = read_line(&look, part, line);
    LIST_PUSH(wardrobe->looks, look);
    return &LIST_LAST(wardrobe->looks);
}

static void drop_images(Wardrobe *wardrobe) {
    for (int i = 0; i < wardrobe->images.count; i++)
        image_free(&wardrobe->images.items[i].image);
    LIST_FREE(wardrobe->images);
}

const Image *wardrobe_image(Wardrobe *wardrobe, const Frame *frame, uint32_t key) {
    int64_t pixels = 0;
    for (int i = 0; i < wardrobe->images.count; i++) {
        const Image *image = &wardrobe->images.items[i].image;
        if (wardrobe->images.items[i].key == key) return image;
        pixels += image->count > 0 ? (int64_t)image->items[0].width * image->items[0].height : 0;
    }
    if (pixels > PIXELS_KEPT) drop_images(wardrobe);
    const Text *png = artworks_find(frame->artworks, key);
    KeptImage kept = {key, png ? image_decode(png) : (Image){0}};
    LIST_PUSH(wardrobe->images, kept);
    return &LIST_LAST(wardrobe->images).image;
}

void wardrobe_free(Wardrobe *wardrobe) {
    for (int i = 0; i < wardrobe->looks.count; i++)
        for (int mount = 0; mount < MOUNTS; mount++)
            LIST_FREE(wardrobe->looks.items[i].parts[mount].pieces);
    LIST_FREE(wardrobe->looks);
    drop_images(wardrobe);
}
