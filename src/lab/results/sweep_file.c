#include "lab/results/sweep_file.h"

#include <errno.h>

#include "base/platform.h"
#include "lab/results/csv.h"
#include "lab/results/results_csv.h"

static bool check_write(const SweepFile *file, int error, Fault *fault) {
    return !error || fault_set(fault, file->path, 0, "cannot write: %s", file_explain(error));
}

static bool has_room(const SweepFile *file, int length, Fault *fault) {
    return length <= CSV_MEGABYTES << 20 ||
           fault_set(fault, file->path, 0,
                     "a file of results holds up to %d MB; split the sweep with --shard", CSV_MEGABYTES);
}

static bool take_file(SweepFile *file, Fault *fault) {
    int error = locked_open(&file->lock, file->path);
    file->is_open = !error;
    if (error == EAGAIN) return fault_set(fault, file->path, 0, "another sweep is writing this file");
    return check_write(file, error, fault);
}

bool sweep_file_open(SweepFile *file, Text *bytes, Fault *fault) {
    if (!file->path) return true;
    file->is_stream = path_is_stream(file->path);
    if (file->is_stream) return true;
    if (!take_file(file, fault)) return false;
    int error = locked_read(file->lock, CSV_MEGABYTES << 20, bytes);
    return !error || fault_set(fault, file->path, 0, "cannot read: %s", strerror(error));
}

static bool write_table(SweepFile *file, Fault *fault) {
    Text table = {0};
    results_write(file->results, &table);
    bool written = has_room(file, table.length, fault);
    if (written) {
        Draft draft = draft_begin(file->path);
        draft_add(&draft, table.bytes, (size_t)table.length);
        // Windows will not replace a file that is held for writing.
        if (file->is_open) locked_close(file->lock);
        file->is_open = false;
        written = draft_finish(&draft, file->path, fault);
    }
    file->length = table.length;
    text_free(&table);
    return written;
}

// A full disk is better learnt of before the runs.
static bool try_writing(const SweepFile *file, Fault *fault) {
    Text table = {0};
    results_write(file->results, &table);
    Draft draft = draft_begin(file->path);
    draft_add(&draft, table.bytes, (size_t)table.length);
    text_free(&table);
    return check_write(file, draft_drop(&draft), fault);
}

bool sweep_file_rewrite(SweepFile *file, Fault *fault) {
    if (!file->is_open) return true;
    if (file->keeps_old) return file->results->rows.count > 0 || try_writing(file, fault);
    words_order(&file->results->titles, &file->order);
    return write_table(file, fault) && take_file(file, fault);
}

bool sweep_file_drop_old(SweepFile *file, Fault *fault) {
    file->keeps_old = false;
    return sweep_file_rewrite(file, fault);
}

bool sweep_file_append(SweepFile *file, Fault *fault) {
    const Results *results = file->results;
    if (!file->is_open) return true;
    if (file->keeps_old) return true;
    // A metric that no run has had before needs a column in every row.
    if (file->order.count < results->columns.count) return sweep_file_rewrite(file, fault);
    Text *row = &file->row;
    text_clear(row);
    results_write_row(results, &file->order, &LIST_LAST(results->rows), row);
    if (!has_room(file, file->length + row->length, fault)) return false;
    if (!check_write(file, locked_append(file->lock, row, file->length), fault)) return false;
    file->length += row->length;
    return true;
}

bool sweep_file_finish(SweepFile *file, Fault *fault) {
    Results *results = file->results;
    bool in_order = true;
    for (int i = 1; i < results->rows.count; i++)
        in_order &= results->rows.items[i - 1].run < results->rows.items[i].run;
    if (!in_order) results_sort_by_run(results);
    if (file->is_stream) return write_table(file, fault);
    if (!in_order && !sweep_file_rewrite(file, fault)) return false;
    // A network file system tells of a full disk only now.
    return !file->is_open || check_write(file, locked_sync(file->lock), fault);
}

void sweep_file_close(SweepFile *file) {
    if (file->is_open) locked_close(file->lock);
    file->is_open = false;
    LIST_FREE(file->order);
    text_free(&file->row);
}
