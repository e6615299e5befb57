#include "map/formats/tiled/element.h"

#ifdef SPAR_HAS_JANSSON

#include <jansson.h>
#include <string.h>

enum { VALUE_LIMIT = 10000000 }; // each takes some forty bytes of memory
enum { MEMBER_LIMIT = 2000000 }; // each takes some four hundred

// jansson keeps no line numbers, but it keeps the order of members. So the nth object met on a walk through
// all of them is the one whose brace is the nth in the text.
typedef struct {
    const char *path;
    IntList lines;
    int met;
} Walk;

static const char *end_of_string(const char *at, const char *end) {
    for (at++; at < end && *at != '"' && *at != '\n'; at++)
        at += *at == '\\' && at + 1 < end;
    return at;
}

// Also holds the file to the limits, before anything is built from it.
static bool find_lines(Walk *walk, const char *at, const char *end, Fault *fault) {
    for (int line = 1, depth = 0, values = 0, members = 0; at < end; at++) {
        if (*at == '"' && (at = end_of_string(at, end)) == end) break;
        line += *at == '\n';
        values += *at == ',' || *at == '[';
        members += *at == ':';
        depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
        if (*at == '{') LIST_PUSH(walk->lines, line);
        if (depth > ELEMENT_DEPTH_LIMIT)
            return fault_set(fault, walk->path, line, "too many levels of nesting; the limit is %d",
                             ELEMENT_DEPTH_LIMIT);
        if (walk->lines.count > ELEMENT_LIMIT || members > MEMBER_LIMIT)
            return fault_set(fault, walk->path, line,
                             "too many elements; the limit is %d, with %d members in all", ELEMENT_LIMIT,
                             MEMBER_LIMIT);
        if (values > VALUE_LIMIT)
            return fault_set(fault, walk->path, line,
                             "too many values; the limit is %d. Save the tile layers as Base64", VALUE_LIMIT);
    }
    return true;
}

static int next_line(Walk *walk) {
    return walk->met < walk->lines.count ? walk->lines.items[walk->met++] : 1;
}

static void pass_over(Walk *walk, json_t *value) {
    if (json_is_object(value)) next_line(walk);
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        pass_over(walk, json_object_iter_value(at));
    for (size_t i = 0; i < json_array_size(value); i++)
        pass_over(walk, json_array_get(value, i));
}

static void add_scalar(Text *text, const json_t *value) {
    double number = json_number_value(value);
    if (json_is_string(value))
        text_add(text, json_string_value(value));
    else if (json_is_boolean(value))
        text_add(text, json_is_true(value) ? "true" : "false");
    else if (!json_is_number(value))
        text_add(text, json_is_null(value) ? "null" : "?");
    else if (number >= 0 && number <= UINT32_MAX && number == (uint32_t)number)
        text_add_whole(text, (uint32_t)number);
    else
        text_add_number(text, number);
}

static void set_scalar(Element *element, const char *name, const json_t *value) {
    Text text = {0};
    add_scalar(&text, value);
    element_set(element, name, text_string(&text));
    text_free(&text);
}

static bool is(const char *key, const char *name) {
    return strcmp(key, name) == 0;
}

static void add_properties(Walk *walk, Element *parent, json_t *value);
static void add_items(Walk *walk, Element *list, json_t *items);

// A class's members and the properties of old versions come without their types.
static void set_property_value(Walk *walk, Element *property, json_t *value) {
    const char *type = json_is_object(value)    ? "class"
                       : json_is_array(value)   ? "list"
                       : json_is_boolean(value) ? "bool"
                       : json_is_number(value)  ? "float"
                                                : "string";
    element_set(property, "type", type);
    if (json_is_object(value))
        add_properties(walk, property, value);
    else if (json_is_array(value))
        add_items(walk, property, value);
    else if (!json_is_null(value))
        set_scalar(property, "value", value);
}

// A value with its name or type beside it, in Tiled's words or in LDtk's.
static void add_described(Walk *walk, Element *parent, const char *kind, json_t *described) {
    Element *property = element_add(parent, kind, walk->path, next_line(walk));
    // The one type that a value does not show. Of two attributes with one name, the first counts.
    const char *type = json_string_value(json_object_get(described, "type"));
    if (type && is(type, "object") && json_is_number(json_object_get(described, "value")))
        element_set(property, "type", type);
    for (void *at = json_object_iter(described); at; at = json_object_iter_next(described, at)) {
        const char *key = json_object_iter_key(at);
        json_t *member = json_object_iter_value(at);
        if (is(key, "value") || is(key, "__value"))
            set_property_value(walk, property, member);
        else if ((is(key, "name") || is(key, "__identifier")) && json_is_string(member))
            set_scalar(property, "name", member);
        else if (string_equal_caseless(key, "propertytype") && json_is_string(member))
            set_scalar(property, "propertytype", member);
        else
            pass_over(walk, member);
    }
}

static void add_items(Walk *walk, Element *list, json_t *items) {
    for (size_t i = 0; i < json_array_size(items); i++) {
        json_t *item = json_array_get(items, i);
        if (json_object_get(item, "type") && json_object_get(item, "value"))
            add_described(walk, list, "item", item);
        else if (json_is_null(item))
            element_set(element_add(list, "item", walk->path, list->line), "type", "empty");
        else
            set_property_value(walk, element_add(list, "item", walk->path, list->line), item);
    }
}

static void add_properties(Walk *walk, Element *parent, json_t *value) {
    int line = json_is_object(value) ? next_line(walk) : parent->line;
    Element *properties = element_add(parent, "properties", walk->path, line);
    for (size_t i = 0; i < json_array_size(value); i++) {
        json_t *item = json_array_get(value, i);
        // LDtk writes null for a field that has been left empty.
        if (json_is_object(item) && !json_is_null(json_object_get(item, "__value")))
            add_described(walk, properties, "property", item);
        else
            pass_over(walk, item);
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        Element *property = element_add(properties, "property", walk->path, line);
        element_set(property, "name", json_object_iter_key(at));
        set_property_value(walk, property, json_object_iter_value(at));
    }
}

static void add_tile_data(Text *text, const json_t *data) {
    if (!json_is_array(data)) add_scalar(text, data);
    for (size_t i = 0; i < json_array_size(data); i++) {
        add_scalar(text, json_array_get(data, i));
        text_add(text, ",");
    }
}

static void set_points(Element *shape, const json_t *points) {
    Text text = {0};
    for (size_t i = 0; i < json_array_size(points); i++) {
        add_scalar(&text, json_object_get(json_array_get(points, i), "x"));
        text_add(&text, ",");
        add_scalar(&text, json_object_get(json_array_get(points, i), "y"));
        text_add(&text, " ");
    }
    element_set(shape, "points", text_string(&text));
    text_free(&text);
}

static Element *add_object(Walk *walk, Element *parent, const char *name, json_t *object);

// What XML calls an item of the list `key`.
static const char *item_name(const char *key, const json_t *item) {
    static const char *const NAMES[][2] = {
        {"tilesets", "tileset"}, {"tiles", "tile"}, {"objects", "object"}, {"chunks", "chunk"}};
    for (int i = 0; i < COUNT_OF(NAMES); i++)
        if (is(key, NAMES[i][0])) return NAMES[i][1];
    const char *type = json_string_value(json_object_get(item, "type"));
    // LDtk's definitions of layers have a type too.
    if (!is(key, "layers") || !type || json_object_get(item, "uid")) return key;
    return is(type, "tilelayer") ? "layer" : type;
}

// Before version 1.2, `tiles` and `tileproperties` were keyed by the tile's id.
static void add_keyed_tiles(Walk *walk, Element *tileset, const char *key, json_t *tiles) {
    int line = next_line(walk);
    for (void *at = json_object_iter(tiles); at; at = json_object_iter_next(tiles, at)) {
        json_t *value = json_object_iter_value(at);
        if (!json_is_object(value)) {
            pass_over(walk, value);
            continue;
        }
        Element *tile = is(key, "tiles") ? add_object(walk, tileset, "tile", value)
                                         : element_add(tileset, "tile", walk->path, line);
        if (!is(key, "tiles")) add_properties(walk, tile, value);
        element_set(tile, "id", json_object_iter_key(at));
    }
}

static void add_list(Walk *walk, Element *element, const char *key, json_t *list) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *item = json_array_get(list, i);
        if (json_is_object(item))
            add_object(walk, element, item_name(key, item), item);
        else
            pass_over(walk, item);
    }
}

// XML keeps a layer's tiles in an element of their own, which says how they are encoded.
static Element *data_of(Walk *walk, Element *element, const json_t *object) {
    if (!element_is(element, "layer")) return element;
    Element *data = element_add(element, "data", walk->path, element->line);
    const char *encoding = json_string_value(json_object_get(object, "encoding"));
    const char *compression = json_string_value(json_object_get(object, "compression"));
    if (encoding) element_set(data, "encoding", encoding);
    if (compression) element_set(data, "compression", compression);
    return data;
}

// Elsewhere null is taken for "not given". Here it is what some exporters make of a sum that went wrong.
static bool is_measure(const char *key) {
    static const char *const MEASURES[] = {"x", "y", "width", "height", "rotation", "offsetx", "offsety"};
    bool found = false;
    for (int i = 0; i < COUNT_OF(MEASURES); i++)
        found |= is(key, MEASURES[i]);
    return found;
}

// LDtk writes a point as a list of two.
static void add_pair(Element *parent, const char *name, const json_t *pair) {
    Element *element = element_add(parent, name, parent->file, parent->line);
    set_scalar(element, "x", json_array_get(pair, 0));
    set_scalar(element, "y", json_array_get(pair, 1));
}

static void add_member(Walk *walk, Element *element, Element *data, const char *key, json_t *value) {
    if (is(key, "properties") || is(key, "members") || is(key, "fieldInstances")) {
        add_properties(walk, element, value);
    } else if (is(key, "px") || is(key, "__pivot")) {
        add_pair(element, key, value);
        pass_over(walk, value);
    } else if (is(key, "autoLayerTiles") || is(key, "gridTiles") || is(key, "autoRuleGroups")) {
        pass_over(walk, value); // LDtk's pictures, which are most of its files
    } else if (is(key, "data") || is(key, "intGridCsv")) {
        add_tile_data(&data->text, value);
        pass_over(walk, value);
    } else if (is(key, "polygon") || is(key, "polyline")) {
        set_points(element_add(element, key, walk->path, element->line), value);
        pass_over(walk, value);
    } else if (is(key, "ellipse") || is(key, "point") || is(key, "capsule")) {
        if (json_is_true(value)) element_add(element, key, walk->path, element->line);
        pass_over(walk, value);
    } else if (json_is_array(value)) {
        add_list(walk, is(key, "chunks") ? data : element, key, value);
    } else if (json_is_object(value) && (is(key, "tiles") || is(key, "tileproperties"))) {
        add_keyed_tiles(walk, element, key, value);
    } else if (json_is_object(value)) {
        add_object(walk, element, key, value);
    } else if (!json_is_null(value) || is_measure(key)) {
        set_scalar(element, key, value);
    }
}

static Element *add_object(Walk *walk, Element *parent, const char *name, json_t *object) {
    Element *element = element_add(parent, name, walk->path, next_line(walk));
    Element *data = data_of(walk, element, object);
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        add_member(walk, element, data, json_object_iter_key(at), json_object_iter_value(at));
    return element;
}

// Old versions do not say what a file is.
static const char *root_name(const json_t *root) {
    const char *type = json_string_value(json_object_get(root, "type"));
    if (json_object_get(root, "layers")) return "map";
    if (json_object_get(root, "jsonVersion") && json_object_get(root, "defs")) return "LDtk project";
    if (json_object_get(root, "layerInstances")) return "LDtk level";
    if (json_object_get(root, "folders") || json_object_get(root, "propertyTypes")) return "Tiled project";
    if (json_object_get(root, "object")) return "template";
    if (json_object_get(root, "maps") || json_object_get(root, "patterns")) return "world";
    return type ? type : json_object_get(root, "tilewidth") ? "tileset" : "";
}

// Of Tiled's files, only that of object types is a list.
static Element *add_root(Walk *walk, json_t *root) {
    if (json_is_object(root)) return add_object(walk, NULL, root_name(root), root);
    Element *types = element_add(NULL, "objecttypes", walk->path, 1);
    add_list(walk, types, "objecttype", root);
    return types;
}

static json_t *load(const char *path, const char *bytes, int length, Fault *fault) {
    json_error_t error;
    json_t *root = json_loadb(bytes, (size_t)length, JSON_REJECT_DUPLICATES, &error);
    if (root) return root;
    int line = error.line > 0 ? error.line : 1;
    if (json_error_code(&error) == json_error_premature_end_of_input)
        fault_set(fault, path, line, "the file ends too soon; was it cut short?");
    else
        fault_set(fault, path, line, "column %d: bad JSON: %s", error.column, error.text);
    return NULL;
}

static void drop_json(void *json) {
    json_decref(json);
}

Element *element_parse_json(const char *path, const char *bytes, int length, Fault *fault) {
    Walk walk = {.path = path};
    json_t *json = find_lines(&walk, bytes, bytes + length, fault) ? load(path, bytes, length, fault) : NULL;
    memory_hold(drop_json, json);
    Element *root = json ? add_root(&walk, json) : NULL;
    memory_hold(NULL, NULL);
    json_decref(json);
    LIST_FREE(walk.lines);
    return root;
}

#else

Element *element_parse_json(const char *path, const char *bytes, int length, Fault *fault) {
    (void)bytes, (void)length;
    fault_set(fault, path, 1,
              "this spar was built without jansson, which reads JSON; install "
              "libjansson-dev and build it again");
    return NULL;
}

#endif
