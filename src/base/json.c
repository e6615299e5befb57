#include "base/json.h"

#include <string.h>

#include "base/escape.h"

enum { LINE_WIDTH = 100 };

typedef struct {
    const Data *data;
    int at;
    bool indented;
    Text *out;
} Writer;

// The items from `start` on have been written with a newline after each comma.
static void lay_out(Text *out, int start, bool on_one_line) {
    char *items = memory_copy_string(out->bytes + start);
    const char *gap = on_one_line ? "" : "\n  ";
    out->bytes[out->length = start] = '\0';
    for (const char *line = items; *line; gap = on_one_line ? " " : gap) {
        int length = (int)strcspn(line, "\n");
        text_format(out, "%s%.*s", gap, length, line);
        line += length + (line[length] == '\n');
    }
    text_add(out, on_one_line ? "" : "\n");
    memory_free(items);
}

static void write_container(Writer *writer, bool is_list);

static void write_value(Writer *writer, Datum datum) {
    switch (datum.kind) {
    case DATA_NULL: text_add(writer->out, "null"); break;
    case DATA_FLAG: text_add(writer->out, datum.integer ? "true" : "false"); break;
    case DATA_INTEGER: text_format(writer->out, "%lld", (long long)datum.integer); break;
    case DATA_NUMBER: text_add_number(writer->out, datum.number); break;
    case DATA_STRING: escape_json(writer->out, datum.string); break;
    default: write_container(writer, datum.kind == DATA_LIST);
    }
}

static void write_container(Writer *writer, bool is_list) {
    Text *out = writer->out;
    text_add(out, is_list ? "[" : "{");
    int start = out->length;
    for (Datum datum; (datum = data_read(writer->data, &writer->at)).kind != DATA_END;) {
        if (out->length > start) text_add(out, writer->indented ? ",\n" : ",");
        if (!is_list) escape_json(out, datum.key);
        if (!is_list) text_add(out, writer->indented ? ": " : ":");
        write_value(writer, datum);
    }
    if (writer->indented) lay_out(out, start, out->length - start <= LINE_WIDTH);
    text_add(out, is_list ? "]" : "}");
}

void json_write(const Data *data, Text *out) {
    write_container(&(Writer){data, 0, false, out}, false);
}

void json_write_indented(const Data *data, Text *out) {
    write_container(&(Writer){data, 0, true, out}, false);
    text_add(out, "\n");
}
