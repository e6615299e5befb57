// Numbers as spreadsheets write them in different countries: 1234.5, 1234,5, 1,234.5, 1.234,5 and 1 234,5.
#pragma once

#include <stdbool.h>

// `mark` is the decimal mark, a point or a comma. The other may group thousands, as may spaces and
// apostrophes.
bool numeral_read(const char *text, char mark, double *number);
