#include "base/data.h"

#include <math.h>
#include <string.h>

// An item is a byte for its kind, its key with a NUL, and its value.
static void add_item(Data *data, DataKind kind, const char *key, const void *value, size_t size) {
    text_add_bytes(&data->bytes, &(char){(char)kind}, 1);
    text_add_bytes(&data->bytes, key ? key : "", key ? strlen(key) + 1 : 1);
    text_add_bytes(&data->bytes, value, size);
}

void data_flag(Data *data, const char *key, bool flag) {
    add_item(data, DATA_FLAG, key, &(int64_t){flag}, sizeof(int64_t));
}

void data_integer(Data *data, const char *key, int64_t integer) {
    add_item(data, DATA_INTEGER, key, &integer, sizeof integer);
}

void data_number(Data *data, const char *key, double number) {
    add_item(data, isfinite(number) ? DATA_NUMBER : DATA_NULL, key, &number,
             isfinite(number) ? sizeof number : 0);
}

void data_string(Data *data, const char *key, const char *string) {
    add_item(data, string ? DATA_STRING : DATA_NULL, key, string, string ? strlen(string) + 1 : 0);
}

void data_strings(Data *data, const char *key, const StringList *strings) {
    data_open(data, key, DATA_LIST);
    for (int i = 0; i < strings->count; i++)
        data_string(data, NULL, strings->items[i]);
    data_close(data);
}

void data_open(Data *data, const char *key, DataKind container) {
    add_item(data, container, key, NULL, 0);
}

void data_close(Data *data) {
    add_item(data, DATA_END, NULL, NULL, 0);
}

void data_begin_details(Data *data) {
    data_close(data);
}

void data_free(Data *data) {
    text_free(&data->bytes);
}

Datum data_read(const Data *data, int *at) {
    if (*at >= data->bytes.length) return (Datum){.kind = DATA_END, .key = "", .string = ""};
    const char *item = data->bytes.bytes + *at, *value = item + strlen(item + 1) + 2;
    Datum datum = {.kind = (DataKind)*item, .key = item + 1, .string = *item == DATA_STRING ? value : ""};
    size_t size = datum.kind == DATA_STRING ? strlen(value) + 1 : 0;
    if (datum.kind == DATA_FLAG || datum.kind == DATA_INTEGER) {
        memcpy(&datum.integer, value, size = sizeof datum.integer);
        datum.number = (double)datum.integer;
    }
    if (datum.kind == DATA_NUMBER) memcpy(&datum.number, value, size = sizeof datum.number);
    *at += (int)(value + size - item);
    return datum;
}
