#include "cli/progress.h"

#include <stdio.h>

#include "base/platform.h"

enum { BAR_WIDTH = 24 };
static const double REDRAW_SECONDS = 0.1;

static double started_at, drawn_at;
static bool shown;

void progress_hide(void) {
    if (shown) fputs("\r\x1b[K", stderr);
    shown = false;
}

static void add_time_left(double seconds, Text *line) {
    if (seconds < 90)
        text_format(line, ", %.0f s left", seconds + 0.5);
    else if (seconds < 90 * 60)
        text_format(line, ", %.0f min left", seconds / 60);
    else
        text_format(line, ", %.1f h left", seconds / 3600);
}

void progress_show(void *context, const char *activity, int done, int total) {
    (void)context;
    double now = clock_seconds();
    if (done == 0) started_at = now;
    if (done == total) progress_hide();
    if (done == total || (done > 1 && now - drawn_at < REDRAW_SECONDS)) return;
    drawn_at = now;
    if (!process_errors_go_to_terminal()) return;
    Text line = {0};
    text_format(&line, "\r%s [", activity);
    for (int i = 0; i < BAR_WIDTH; i++)
        text_add(&line, i < (int64_t)done * BAR_WIDTH / total ? "#" : ".");
    text_format(&line, "] %d of %d", done, total);
    if (done > 0) add_time_left((now - started_at) / done * (total - done), &line);
    fprintf(stderr, "%s\x1b[K", line.bytes);
    shown = true;
    text_free(&line);
}
