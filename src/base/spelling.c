#include "base/spelling.h"

#include <ctype.h>
#include <string.h>

#include "base/vec.h"

enum { LONGEST = 63 };

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

int spelling_edits(const char *a, const char *b) {
    int rows = (int)string_length_up_to(a, LONGEST), columns = (int)string_length_up_to(b, LONGEST);
    int cost[LONGEST + 1][LONGEST + 1] = {{0}};
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            int best = i + j;
            if (i > 0 && j > 0) {
                best = int_min(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = int_min(best, cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            }
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
                best = int_min(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

// "aggression" for "aggressiveness": a long shared start says more than the number of edits.
static bool share_a_stem(const char *a, const char *b) {
    size_t shared = 0;
    while (a[shared] && same_letter(a[shared], b[shared]))
        shared++;
    return shared >= 5 || (shared >= 3 && (!a[shared] || !b[shared]));
}

Spelling spelling_of(const char *typed) {
    return (Spelling){.typed = typed};
}

void spelling_offer(Spelling *spelling, const char *name) {
    // In half edits, so that a shared stem can halve the distance.
    int distance = spelling_edits(spelling->typed, name) * (share_a_stem(spelling->typed, name) ? 1 : 2);
    if (!spelling->nearest || distance < spelling->distance ||
        (distance == spelling->distance && strcmp(name, spelling->nearest) < 0)) {
        spelling->nearest = name;
        spelling->distance = distance;
    }
}

bool spelling_is_close(const Spelling *spelling) {
    return spelling->nearest && spelling->distance <= 2 * int_max(1, ((int)strlen(spelling->typed) + 1) / 3);
}
