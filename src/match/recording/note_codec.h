// One step's notes as bytes. Its decisions go into the reel, and the others into a chunk of their own.
#pragma once

#include "base/wire.h"
#include "match/notes.h"

void codec_put_notes(const Notes *notes, Text *reel, Text *others);
void codec_read_notes(Wire *reel, Wire *others, Notes *notes);
