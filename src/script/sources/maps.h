// Finds maps by name, and makes them from the files in a store.
#pragma once

#include "map/formats/reader.h"
#include "script/sources/project.h"
#include "script/sources/sources.h"

// Gives the path of the map that a scenario would mean by `name`. If there is none, it says where it looked.
bool sources_find_map(Sources *sources, const Project *project, const char *name, Text *out);
// The file as a map, made once for each revision of it and of the files that it names. A path may go on into
// an LDtk project, as "world.ldtk/Cave" does. `walls` names further layers that are walls, and may be NULL.
const Map *sources_map(Sources *sources, const char *path, const StringList *walls, Fault *fault);
// The same for the text of a map that is in no file.
const Map *sources_typed_map(Sources *sources, const char *text, Fault *fault);
// Adds a line of advice for each Tiled map that has no walls, or no floor. In other formats that is no
// accident.
void sources_describe_wallless(const Sources *sources, Text *out);
