// The player's sticks, pointer and buttons, for a hero whose controls are in Lua.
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

static bool read_stick(SparWorld *world, Vec2 given, Vec2 *stick) {
    double length = vec_length(given);
    *stick = length > 1 ? vec_scale(given, 1 / length) : given;
    return isfinite(length) || guest_fail(world, SPAR_MISUSE, "a number is NaN or infinite");
}

// Only a change is worth a command.
static bool give(SparWorld *world, const Input *input) {
    const Input *before = &match_world(world->match)->input;
    if (!input_has_same_grip(input, before) || !input_has_same_pointer(input, before))
        hosted_input(world->match, input);
    return true;
}

// A press waits for the next step, even if the button is up again by then.
static bool set_input(SparWorld *world, void *job) {
    const Hands *hands = job;
    const Input *before = &match_world(world->match)->input;
    Input input = *before;
    input.held[0] = '\0';
    if (!guest_can_go_on(world) || !read_stick(world, hands->move, &input.move)) return false;
    for (const char *name = hands->buttons + strspn(hands->buttons, " "); *name; name += strspn(name, " ")) {
        size_t size = strcspn(name, " ");
        if (!add_name(input.held, name, size) ||
            !(has_name(before->held, name, size) || add_name(input.pressed, name, size)))
            return guest_fail(world, SPAR_MISUSE,
                              "the names of the buttons are too long; 94 bytes is the most");
        name += size;
    }
    return give(world, &input);
}

bool spar_set_input(SparWorld *world, double x, double y, const char *buttons) {
    return guest_do(world, set_input, &(Hands){{x, y}, buttons ? buttons : ""});
}

static bool set_right_stick(SparWorld *world, void *job) {
    Input input = match_world(world->match)->input;
    return guest_can_go_on(world) && read_stick(world, *(Vec2 *)job, &input.right_stick) &&
           give(world, &input);
}

bool spar_set_right_stick(SparWorld *world, double x, double y) {
    return guest_do(world, set_right_stick, &(Vec2){x, y});
}

static bool set_pointer(SparWorld *world, void *job) {
    const Vec2 *at = job;
    Input input = match_world(world->match)->input;
    input.points = !isnan(at->x) && !isnan(at->y);
    input.pointer = input.points ? *at : vec(0, 0);
    if (!guest_can_go_on(world)) return false;
    if (fabs(input.pointer.x) > WORLD_EXTENT || fabs(input.pointer.y) > WORLD_EXTENT)
        return guest_fail(world, SPAR_MISUSE, "the pointer lies outside the world");
    return give(world, &input);
}

bool spar_set_pointer(SparWorld *world, double x, double y) {
    return guest_do(world, set_pointer, &(Vec2){x, y});
}
