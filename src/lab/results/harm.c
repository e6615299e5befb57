// KIND:ROBOT:ACTION:DAMAGE:KILLS:VICTIM, with an equals sign between two. Only a team's name can have either
// sign, so it comes last, and has its equals signs doubled.
#include "lab/results/harm.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const KIND_NAMES[HARM_KINDS] = {"team", "ally", "player"};

void harm_write(const HarmEntry *entry, Text *cell) {
    text_format(cell, "%s%s:%s:%s:%.12g:%.0f:", cell->length > 0 ? "=" : "", KIND_NAMES[entry->kind],
                entry->robot.text, entry->action.text, entry->damage, entry->kills);
    for (const char *at = entry->victim.text; *at; at++)
        text_add_bytes(cell, *at == '=' ? "==" : at, *at == '=' ? 2 : 1);
}

static bool read_name(const char **at, Name *name) {
    size_t length = strcspn(*at, ":");
    if (length >= NAME_SIZE || !(*at)[length]) return false;
    memcpy(name->text, *at, length);
    name->text[length] = '\0';
    *at += length + 1;
    return true;
}

static bool read_amount(const char **at, double *amount) {
    char *end = NULL;
    *amount = strtod(*at, &end);
    if (end == *at || *end != ':') return false;
    *at = end + 1;
    return *amount >= 0 && isfinite(*amount);
}

static bool read_victim(const char **at, Name *victim) {
    int length = 0;
    for (; **at && (**at != '=' || (*at)[1] == '='); *at += 1 + (**at == '=')) {
        if (length == NAME_SIZE - 1) return false;
        victim->text[length++] = **at;
    }
    victim->text[length] = '\0';
    return true;
}

bool harm_read(const char **cell, HarmEntry *entry) {
    const char *at = *cell;
    Name kind;
    if (!read_name(&at, &kind) || !read_name(&at, &entry->robot) || !read_name(&at, &entry->action) ||
        !read_amount(&at, &entry->damage) || !read_amount(&at, &entry->kills) ||
        !read_victim(&at, &entry->victim))
        return false;
    for (entry->kind = 0; entry->kind < HARM_KINDS; entry->kind++) {
        if (!string_equal_caseless(kind.text, KIND_NAMES[entry->kind])) continue;
        *cell = at + (*at != '\0');
        return true;
    }
    return false;
}

bool harm_is_sound(const char *cell) {
    HarmEntry entry;
    while (harm_read(&cell, &entry))
        continue;
    return !*cell;
}
