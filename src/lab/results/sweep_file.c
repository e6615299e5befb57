#include "lab/results/sweep_file.h"

#include <errno.h>

#include "base/platform.h"
#include "lab/results/csv.h"
#include "lab/results/results_csv.h"

static bool check_write(const Ledger *ledger, int error, Fault *fault) {
    return !error || fault_set(fault, ledger->path, 0, "cannot write: %s", strerror(error));
}

static bool has_room(const Ledger *ledger, int length, Fault *fault) {
    return length <= SHEET_MEGABYTES << 20 ||
           fault_set(fault, ledger->path, 0,
                     "a file of results holds up to %d MB; split the sweep with --shard", SHEET_MEGABYTES);
}

static bool take_file(Ledger *ledger, Fault *fault) {
    if (ledger->is_open) locked_close(ledger->file);
    int error = locked_open(&ledger->file, ledger->path);
    ledger->is_open = !error;
    if (error == EBUSY) return fault_set(fault, ledger->path, 0, "another sweep is writing this file");
    return check_write(ledger, error, fault);
}

bool ledger_open(Ledger *ledger, Text *bytes, Fault *fault) {
    if (!ledger->path) return true;
    ledger->is_stream = path_is_stream(ledger->path);
    if (ledger->is_stream) return true;
    if (!take_file(ledger, fault)) return false;
    int error = locked_read(ledger->file, SHEET_MEGABYTES << 20, bytes);
    return !error || fault_set(fault, ledger->path, 0, "cannot read: %s", strerror(error));
}

static bool write_table(Ledger *ledger, Fault *fault) {
    Text table = {0};
    results_write(ledger->results, &table);
    bool written = has_room(ledger, table.length, fault) &&
                   file_write(ledger->path, table.bytes, (size_t)table.length, fault);
    ledger->length = table.length;
    text_free(&table);
    return written;
}

bool ledger_rewrite(Ledger *ledger, Fault *fault) {
    if (!ledger->is_open) return true;
    words_order(&ledger->results->titles, &ledger->order);
    return write_table(ledger, fault) && take_file(ledger, fault);
}

bool ledger_append(Ledger *ledger, Fault *fault) {
    const Results *results = ledger->results;
    if (!ledger->is_open) return true;
    // A metric that no run has had before needs a column in every row.
    if (ledger->order.count < results->columns.count) return ledger_rewrite(ledger, fault);
    Text *row = &ledger->row;
    text_clear(row);
    results_write_row(results, &ledger->order, &LIST_LAST(results->rows), row);
    if (!has_room(ledger, ledger->length + row->length, fault)) return false;
    if (!check_write(ledger, locked_append(ledger->file, row, ledger->length), fault)) return false;
    ledger->length += row->length;
    return true;
}

bool ledger_finish(Ledger *ledger, Fault *fault) {
    Results *results = ledger->results;
    bool in_order = true;
    for (int i = 1; i < results->rows.count; i++)
        in_order &= results->rows.items[i - 1].run < results->rows.items[i].run;
    if (!in_order) results_sort_by_run(results);
    if (ledger->is_stream) return write_table(ledger, fault);
    if (!in_order && !ledger_rewrite(ledger, fault)) return false;
    // A network file system tells of a full disk only now.
    return !ledger->is_open || check_write(ledger, locked_sync(ledger->file), fault);
}

void ledger_close(Ledger *ledger) {
    if (ledger->is_open) locked_close(ledger->file);
    ledger->is_open = false;
    LIST_FREE(ledger->order);
    text_free(&ledger->row);
}
