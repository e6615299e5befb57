// The one writer of JSON. Bytes that are not UTF-8 become U+FFFD.
#pragma once

#include "base/data.h"

// One object on one line, without a newline.
void json_write(const Data *data, Text *out);
// For people to read: what is too long for a line gets a line for each of its items. Ends with a newline.
void json_write_indented(const Data *data, Text *out);
