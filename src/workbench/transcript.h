// The console's latest lines.
#pragma once

#include "base/text.h"

// Each line starts with one of these, and a space.
enum { LINE_TYPED = '>', LINE_SAID = '=', LINE_FAULT = '!' };

void transcript_add(Text *transcript, char mark, const char *text);
