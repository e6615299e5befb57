// The player's stick and buttons, for a hero whose controls are in Lua.
#include "library/guest.h"

typedef struct {
    Vec2 move;
    const char *buttons;
} Hands;

// Each name in `names` is followed by a space.
static bool has_name(const char *names, const char *name, size_t length) {
    for (; *names; names = strchr(names, ' ') + 1)
        if (strncmp(names, name, length) == 0 && names[length] == ' ') return true;
    return false;
}

static bool add_name(char *names, const char *name, size_t length) {
    size_t used = strlen(names);
    if (has_name(names, name, length)) return true;
    if (used + length + 2 > BUTTONS_SIZE) return false;
    memcpy(names + used, name, length);
    memcpy(names + used + length, " ", 2);
    return true;
}

// A press waits for the next step, even if the button is up again by then.
static bool set_input(SparWorld *world, void *job) {
    const Hands *hands = job;
    const Input *before = &match_world(world->match)->input;
    double length = vec_length(hands->move);
    if (!guest_can_go_on(world)) return false;
    if (!isfinite(length)) return guest_fail(world, SPAR_MISUSE, "a number is NaN or infinite");
    Input input = {.move = length > 1 ? vec_scale(hands->move, 1 / length) : hands->move};
    memcpy(input.pressed, before->pressed, BUTTONS_SIZE);
    for (const char *name = hands->buttons + strspn(hands->buttons, " "); *name; name += strspn(name, " ")) {
        size_t size = strcspn(name, " ");
        if (!add_name(input.held, name, size) ||
            !(has_name(before->held, name, size) || add_name(input.pressed, name, size)))
            return guest_fail(world, SPAR_MISUSE,
                              "the names of the buttons are too long; 94 bytes is the most");
        name += size;
    }
    if (strcmp(input.held, before->held) != 0 || input.move.x != before->move.x ||
        input.move.y != before->move.y)
        hosted_input(world->match, &input);
    return true;
}

bool spar_set_input(SparWorld *world, double x, double y, const char *buttons) {
    return guest_do(world, set_input, &(Hands){{x, y}, buttons ? buttons : ""});
}
