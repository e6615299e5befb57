#include "lab/results/reader.h"

#include "lab/results/numerals.h"

void reader_note(const Reader *reader, const Record *record, const char *what, const char *name) {
    Text line = {0};
    text_format(&line, "%s:%d: passed over %s", reader->path, record->line, what);
    if (name) text_format(&line, " '%.80s'", name);
    LIST_PUSH(*reader->notes, line.bytes);
}

bool reader_sees_cut(const Reader *reader, const Record *record) {
    int last = reader->header->count - 1;
    return !record->ended && (record->count <= last || (reader->fields[FIELD_FORMAT] == last &&
                                                        !*field_of(reader, record, FIELD_FORMAT)));
}

// Totals and remarks that were typed under the table have neither a seed nor a status.
bool reader_sees_run(const Reader *reader, const Record *record) {
    const char *status = field_of(reader, record, FIELD_STATUS), *seed = field_of(reader, record, FIELD_SEED);
    double number = 0;
    return !reader_sees_cut(reader, record) &&
           (string_equal_caseless(status, "ok") || string_equal_caseless(status, "error") ||
            numeral_read(seed, '.', &number) || numeral_read(seed, ',', &number));
}
