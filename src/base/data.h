// Plain data: a record of numbers, strings, lists and further records, kept in the order that it was written.
// A result is worked out once in this form, and then becomes JSON, a report or a panel's table.
#pragma once

#include "base/text.h"

typedef enum {
    DATA_END, // of a container, or of everything
    DATA_NULL,
    DATA_FLAG,
    DATA_INTEGER,
    DATA_NUMBER,
    DATA_STRING,
    DATA_LIST,
    DATA_RECORD,
    DATA_DICTIONARY, // a record whose keys are users' names, and whose order a report follows
} DataKind;

// All zeros is an empty record.
typedef struct {
    Text bytes;
} Data;

typedef struct {
    DataKind kind;
    const char *key, *string; // these point into the data
    int64_t integer;          // also a flag
    double number;            // also an integer
} Datum;

// Each adds to the innermost container that is open. In a list, `key` is NULL.
void data_flag(Data *data, const char *key, bool flag);
void data_integer(Data *data, const char *key, int64_t integer);
// Null unless it is finite.
void data_number(Data *data, const char *key, double number);
// Null for NULL.
void data_string(Data *data, const char *key, const char *string);
void data_strings(Data *data, const char *key, const StringList *strings);
void data_open(Data *data, const char *key, DataKind container);
void data_close(Data *data);
// What is added from here on is for reports alone. JSON leaves it out.
void data_begin_details(Data *data);
void data_free(Data *data);

// The item at byte `*at`, which starts at 0 and is moved on. A container's own items follow it.
Datum data_read(const Data *data, int *at);
