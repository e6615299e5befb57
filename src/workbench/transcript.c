#include "workbench/transcript.h"

#include <string.h>

enum { TRANSCRIPT_BYTES = 16384, REPLY_BYTES = 2000 };

void transcript_add(Text *transcript, char mark, const char *text) {
    char shown[REPLY_BYTES];
    string_copy(shown, sizeof shown, text);
    for (const char *line = shown; *line; line = string_next_line(line))
        text_format(transcript, "%c %.*s\n", mark, (int)strcspn(line, "\n"), line);
    if (transcript->length <= TRANSCRIPT_BYTES) return;
    const char *kept = string_next_line(transcript->bytes + transcript->length - TRANSCRIPT_BYTES / 2);
    transcript->length = (int)strlen(kept);
    memmove(transcript->bytes, kept, (size_t)transcript->length + 1);
}
