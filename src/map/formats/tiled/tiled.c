#include "map/formats/tiled/tiled.h"

#include <stdio.h>
#include <string.h>

#include "base/platform.h"

Element *tiled_parse(const char *path, const Text *bytes, Fault *fault) {
    const char *start = text_string(bytes);
    bool wide = is_wide_text(start, (size_t)bytes->length);
    start += utf8_mark_length(start, (size_t)bytes->length);
    int length = bytes->length - (int)(start - text_string(bytes));
    char first = start[strspn(start, " \t\r\n")];
    if (!wide && first == '<') return element_parse_xml(path, start, length, fault);
    if (!wide && (first == '{' || first == '[')) return element_parse_json(path, start, length, fault);
    fault_set(fault, path, 1, "%s",
              wide    ? WIDE_TEXT_ADVICE
              : first ? "this is not a Tiled or LDtk file, which starts with < or {"
                      : "the file is empty");
    return NULL;
}

void tiled_refuse(Tiled *tiled, const Element *element, const char *format, ...) {
    if (tiled->failed) return;
    tiled->failed = true;
    char message[sizeof tiled->fault->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fault_set(tiled->fault, element->file, element->line, "%s", message);
}

bool tiled_allow(Tiled *tiled, const Element *element, int64_t count, int limit, const char *what) {
    if (count > limit) tiled_refuse(tiled, element, "too many %s; the limit is %d", what, limit);
    return !tiled->failed;
}

const char *tiled_string(const Element *element, const char *name, const char *fallback) {
    const char *value = element_attribute(element, name);
    return value ? value : fallback;
}

double tiled_number(Tiled *tiled, const Element *element, const char *name, double fallback) {
    const char *text = element_attribute(element, name);
    if (!text) return fallback;
    double number = 0;
    if (string_to_number(text, &number) && fabs(number) <= TILED_NUMBER_MOST) return number;
    tiled_refuse(tiled, element, "%s must be a number from %g to %g, not '%.40s'", name, -TILED_NUMBER_MOST,
                 TILED_NUMBER_MOST, text);
    return fallback;
}

Vec2 tiled_pair(Tiled *tiled, const Element *element, const char *x, const char *y, Vec2 fallback) {
    double first = tiled_number(tiled, element, x, fallback.x);
    return vec(first, tiled_number(tiled, element, y, fallback.y));
}

int64_t tiled_whole(Tiled *tiled, const Element *element, const char *name, int64_t low, int64_t high,
                    int64_t fallback) {
    const char *text = element_attribute(element, name);
    double number = 0;
    if (!text && fallback >= low) return fallback;
    if (!text)
        tiled_refuse(tiled, element, "this %s has no %s", element->name, name);
    else if (!string_to_number(text, &number) || number != floor(number) || number < (double)low ||
             number > (double)high)
        tiled_refuse(tiled, element, "%s must be a whole number from %lld to %lld, not '%.40s'", name,
                     (long long)low, (long long)high, text);
    return tiled->failed ? low : (int64_t)number;
}

// Files saved on Windows by other tools may have backslashes.
static char *path_beside(const char *file, const char *relative) {
    const char *slash = strrchr(file, '/');
    Text path = {0};
    if (slash && !path_is_absolute(relative)) text_add_bytes(&path, file, (size_t)(slash + 1 - file));
    int folder = path.length;
    text_format(&path, "%.*s", PATH_SIZE, *relative ? relative : ".");
    for (char *at = strchr(path.bytes + folder, '\\'); at; at = strchr(at, '\\'))
        *at = '/';
    return path.bytes;
}

static void load_file(Tiled *tiled, const Element *element, TiledFile *file, const char *kind) {
    const char *cause = "no other file can be reached";
    const MapOptions *options = tiled->options;
    if (!tiled_allow(tiled, element, tiled->files.count, TILED_FILE_LIMIT, "tilesets and templates")) return;
    const Text *bytes = options->fetch ? options->fetch(options->context, file->path, &cause) : NULL;
    if (!bytes) {
        tiled_refuse(tiled, element, "cannot read the %s %s: %s", kind, file->path, cause);
        return;
    }
    tiled->file_bytes += bytes->length;
    if (!tiled_allow(tiled, element, tiled->file_bytes, TILED_FILE_BYTES_LIMIT,
                     "bytes of tilesets and templates"))
        return;
    file->root = tiled_parse(file->path, bytes, tiled->fault);
    tiled->failed = !file->root;
}

TiledFile *tiled_file_at(Tiled *tiled, const Element *element, const char *path, const char *kind) {
    TiledFile *file = NULL;
    for (int i = 0; i < tiled->files.count && !file; i++)
        if (strcmp(tiled->files.items[i]->path, path) == 0) file = tiled->files.items[i];
    if (!file) {
        file = memory_new(sizeof *file);
        file->path = memory_copy_string(path);
        LIST_PUSH(tiled->files, file);
        load_file(tiled, element, file, kind);
    }
    if (file->root && !element_is(file->root, kind))
        tiled_refuse(tiled, element, "%s is not a%s %s", file->path, *kind == 'L' ? "n" : "", kind);
    return tiled->failed ? NULL : file;
}

TiledFile *tiled_file(Tiled *tiled, const Element *element, const char *relative, const char *kind) {
    char *path = path_beside(element->file, relative);
    TiledFile *file = tiled_file_at(tiled, element, path, kind);
    memory_free(path);
    return file;
}

bool tiled_has_file(const Tiled *tiled, const char *path) {
    const char *cause = NULL;
    return tiled->options->fetch && tiled->options->fetch(tiled->options->context, path, &cause);
}

static void free_layer(TiledLayer *layer) {
    for (int i = 0; i < layer->chunks.count; i++)
        memory_free(layer->chunks.items[i].tiles);
    LIST_FREE(layer->chunks);
}

void tiled_free(Tiled *tiled) {
    for (int i = 0; i < tiled->tilesets.count; i++) {
        LIST_FREE(tiled->tilesets.items[i]->tiles);
        memory_free(tiled->tilesets.items[i]);
    }
    for (int i = 0; i < tiled->files.count; i++) {
        element_destroy(tiled->files.items[i]->root);
        memory_free(tiled->files.items[i]->path);
        memory_free(tiled->files.items[i]);
    }
    for (int i = 0; i < tiled->layers.count; i++)
        free_layer(&tiled->layers.items[i]);
    LIST_FREE(tiled->uses);
    LIST_FREE(tiled->tilesets);
    LIST_FREE(tiled->files);
    LIST_FREE(tiled->layers);
    LIST_FREE(tiled->objects);
    LIST_FREE(tiled->points);
    LIST_FREE(tiled->classes);
}
