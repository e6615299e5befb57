// Writes users' text into other formats so that it stays text.
#pragma once

#include "base/text.h"

// With its quotes. Bytes that are not UTF-8 become U+FFFD.
void escape_json(Text *out, const char *string);
// For an element or a quoted attribute. What XML 1.0 cannot hold becomes U+FFFD.
void escape_xml(Text *out, const char *string);
// Only replaces the bytes that are not UTF-8.
void escape_utf8(Text *out, const char *string);
// For one line of a terminal or a table: control characters and bytes that are not UTF-8 become U+FFFD.
void escape_plain(Text *out, const char *string);
// Any bytes at all, as letters and digits.
void escape_base64(Text *out, const void *bytes, size_t length);
// One cell, quoted only if it must be. What a spreadsheet would run as a formula gets an apostrophe first.
void escape_csv(Text *out, const char *string);
// The cell without that apostrophe.
const char *unescape_csv(const char *cell);
