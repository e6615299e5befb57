// Finds a level in an LDtk project, and the project of a level that is saved in a file of its own.
#include <string.h>

#include "base/spelling.h"
#include "map/formats/tiled/tiled.h"

// A name that an earlier world has taken gets its own world's before it.
static void add_levels(const Element *world, Elements *levels, StringList *names) {
    int first = levels->count;
    element_find_children(world, "levels", levels);
    for (int i = first; i < levels->count; i++) {
        const char *own = tiled_string(levels->items[i], "identifier", "");
        Text name = {0};
        if (strings_find(names, own) >= 0) text_format(&name, "%s.", tiled_string(world, "identifier", ""));
        text_add(&name, own);
        strings_add(names, text_string(&name));
        text_free(&name);
    }
}

static Elements levels_of(const Element *project, StringList *names) {
    Elements levels = {0};
    add_levels(project, &levels, names);
    for (int i = 0; i < project->children.count; i++)
        if (element_is(project->children.items[i], "worlds"))
            add_levels(project->children.items[i], &levels, names);
    return levels;
}

static void refuse_level(Tiled *tiled, const Element *root, const char *wanted) {
    const StringList *names = &tiled->map->tiled.levels;
    Spelling spelling = spelling_of(wanted);
    for (int i = 0; i < names->count; i++)
        spelling_offer(&spelling, names->items[i]);
    if (names->count == 0)
        tiled_refuse(tiled, root, "the project has no levels");
    else if (spelling_is_close(&spelling))
        tiled_refuse(tiled, root, "there is no level named '%s'; did you mean '%s'?", wanted,
                     spelling.nearest);
    else
        tiled_refuse(tiled, root, "there is no level named '%s'; spar map lists the levels", wanted);
}

// NULL after a fault.
static const Element *choose_level(Tiled *tiled, const Element *project) {
    const char *wanted = tiled->options->level ? tiled->options->level : "";
    TiledFacts *facts = &tiled->map->tiled;
    Elements levels = levels_of(project, &facts->levels);
    facts->level = *wanted ? strings_find(&facts->levels, wanted) : 0;
    const Element *level =
        facts->level >= 0 && facts->level < levels.count ? levels.items[facts->level] : NULL;
    LIST_FREE(levels);
    if (!level) refuse_level(tiled, project, wanted);
    const char *apart = element_attribute(level, "externalRelPath");
    const TiledFile *file = apart ? tiled_file(tiled, level, apart, "LDtk level") : NULL;
    return tiled->failed ? NULL : file ? file->root : level;
}

// LDtk keeps the levels of world.ldtk in the folder world beside it.
static const Element *project_beside(Tiled *tiled, const Element *level) {
    static const char *const ENDINGS[] = {".ldtk", ".json"};
    const char *slash = strrchr(level->file, '/');
    const TiledFile *file = NULL;
    Text path = {0};
    for (int i = 0; slash && i < COUNT_OF(ENDINGS) && !file; i++) {
        text_clear(&path);
        text_format(&path, "%.*s%s", (int)(slash - level->file), level->file, ENDINGS[i]);
        if (tiled_has_file(tiled, path.bytes)) file = tiled_file_at(tiled, level, path.bytes, "LDtk project");
    }
    text_free(&path);
    return file ? file->root : NULL;
}

static bool have_same(const Element *a, const Element *b, const char *attribute) {
    return strcmp(tiled_string(a, attribute, ""), tiled_string(b, attribute, "")) == 0;
}

// Only the project says what the values of a level's cells mean.
static const Element *find_project(Tiled *tiled, const Element *level) {
    const Element *project = project_beside(tiled, level);
    TiledFacts *facts = &tiled->map->tiled;
    Elements levels = project ? levels_of(project, &facts->levels) : (Elements){0};
    facts->level = -1;
    for (int i = 0; i < levels.count; i++)
        if (have_same(levels.items[i], level, "identifier") && have_same(levels.items[i], level, "iid"))
            facts->level = i;
    if (facts->level < 0)
        tiled_refuse(
            tiled, level,
            "this is one level of an LDtk project, which says what is wall, and that project is not beside "
            "this file's folder; name the level by its project, as in PROJECT.ldtk/%.100s",
            tiled_string(level, "identifier", "LEVEL"));
    LIST_FREE(levels);
    return project;
}

LdtkLevel ldtk_find_level(Tiled *tiled, const Element *root) {
    if (!element_is(root, "LDtk level")) return (LdtkLevel){root, choose_level(tiled, root)};
    const Element *project = find_project(tiled, root);
    return (LdtkLevel){project, tiled->failed ? NULL : root};
}
