#include <string.h>

#include "map/formats/tiled/tiled.h"

static bool is_numeric(const char *type) {
    return strcmp(type, "int") == 0 || strcmp(type, "float") == 0 || strcmp(type, "object") == 0;
}

static Slice read_members(Tiled *tiled, const Element *parent, const char *kind);

static Property read_property(Tiled *tiled, const Element *element) {
    Property property = {.name = map_keep_string(tiled->map, tiled_string(element, "name", ""))};
    tiled_allow(tiled, element, (int64_t)strlen(property.name), TILED_PROPERTY_NAME_LIMIT,
                "bytes in a property's name");
    // A value of several lines is the element's text, and that of an object type is its default.
    const char *value =
        tiled_string(element, "value", tiled_string(element, "default", text_string(&element->text)));
    const char *type = tiled_string(element, "type", "string");
    if (strcmp(type, "class") == 0) {
        property.type = PROPERTY_RECORD;
        Slice own = tiled_read_properties(tiled, element);
        property.members =
            tiled_with_defaults(tiled, element, tiled_string(element, "propertytype", ""), own);
    } else if (strcmp(type, "list") == 0) {
        property.type = PROPERTY_LIST;
        property.members = read_members(tiled, element, "item");
    } else if (strcmp(type, "bool") == 0) {
        property.type = PROPERTY_FLAG;
        property.number = string_equal_caseless(value, "true") || strcmp(value, "1") == 0;
    } else if (strcmp(type, "empty") == 0) {
        property.type = PROPERTY_EMPTY;
    } else if (is_numeric(type)) {
        property.type = strcmp(type, "object") == 0 ? PROPERTY_REFERENCE : PROPERTY_NUMBER;
        if (*value && !string_to_number(value, &property.number))
            tiled_refuse(tiled, element, "the property '%.60s' must be a number, not '%.40s'", property.name,
                         value);
    } else {
        property.text = map_keep_string(tiled->map, value);
    }
    return property;
}

static bool has_room_for(Tiled *tiled, const Element *owner, int count) {
    return tiled_allow(tiled, owner, count, TILED_OWN_PROPERTY_LIMIT, "properties on one thing") &&
           tiled_allow(tiled, owner, tiled->map->properties.count + count, TILED_PROPERTY_LIMIT,
                       "properties");
}

// Their places are taken first, since members of their own come after them.
static Slice read_members(Tiled *tiled, const Element *parent, const char *kind) {
    Slice slice = {tiled->map->properties.count, 0};
    for (int i = 0; i < parent->children.count; i++)
        slice.count += element_is(parent->children.items[i], kind);
    if (!has_room_for(tiled, parent, slice.count)) return (Slice){0};
    LIST_RESIZE(tiled->map->properties, slice.first + slice.count);
    for (int i = 0, at = slice.first; i < parent->children.count; i++) {
        if (!element_is(parent->children.items[i], kind)) continue;
        Property property = read_property(tiled, parent->children.items[i]);
        tiled->map->properties.items[at++] = property;
    }
    return slice;
}

Slice tiled_read_properties(Tiled *tiled, const Element *owner) {
    const Element *properties = element_child(owner, "properties");
    return read_members(tiled, properties ? properties : owner, "property");
}

// Its index, or -1.
static int find_property(const Map *map, Slice slice, const char *name) {
    for (int i = slice.first; i < slice.first + slice.count; i++)
        if (strcmp(map->properties.items[i].name, name) == 0) return i;
    return -1;
}

Slice tiled_override_properties(Tiled *tiled, const Element *owner, Slice inherited, Slice own) {
    if (inherited.count == 0 || own.count == 0) return own.count > 0 ? own : inherited;
    Map *map = tiled->map;
    int first = map->properties.count;
    for (int i = 0; i < inherited.count + own.count; i++) {
        bool is_own = i >= inherited.count;
        Property property =
            map->properties.items[is_own ? own.first + i - inherited.count : inherited.first + i];
        if (is_own || find_property(map, own, property.name) < 0) LIST_PUSH(map->properties, property);
    }
    return has_room_for(tiled, owner, 0) ? (Slice){first, map->properties.count - first} : (Slice){0};
}

static void add_classes(Tiled *tiled, const TiledFile *file, const char *kind) {
    for (int i = 0; file && i < file->root->children.count; i++)
        if (element_is(file->root->children.items[i], kind))
            LIST_PUSH(tiled->classes, (TiledClass){.element = file->root->children.items[i]});
}

// The project file is sought only for a map that uses a class.
static void list_classes(Tiled *tiled, const Element *owner) {
    const MapOptions *options = tiled->options;
    tiled->sought_project = true;
    Text path = {0};
    bool found = options->find_project && options->find_project(options->context, tiled->path, &path);
    const TiledFile *file = found ? tiled_file_at(tiled, owner, path.bytes, "Tiled project") : NULL;
    add_classes(tiled, file, "propertyTypes");
    // Up to Tiled 1.8, the classes of objects are in a file of their own.
    const char *apart = file ? tiled_string(file->root, "objectTypesFile", "") : "";
    if (*apart) add_classes(tiled, tiled_file(tiled, file->root, apart, "objecttypes"), "objecttype");
    tiled_allow(tiled, owner, tiled->classes.count, TILED_FILE_LIMIT, "classes in the Tiled project");
    text_free(&path);
}

// A class that holds itself, which Tiled tolerates, has no defaults the second time round.
static Slice class_members(Tiled *tiled, const Element *owner, const char *name) {
    if (*name && !tiled->sought_project) list_classes(tiled, owner);
    for (int i = 0; *name && !tiled->failed && i < tiled->classes.count; i++) {
        TiledClass *known = &tiled->classes.items[i];
        if (strcmp(tiled_string(known->element, "name", ""), name) != 0) continue;
        if (known->is_read) return known->members;
        known->is_read = true;
        if (tiled_allow(tiled, owner, ++tiled->depth, TILED_DEPTH_LIMIT, "classes within each other"))
            known->members = tiled_read_properties(tiled, known->element);
        tiled->depth--;
        return known->members;
    }
    return (Slice){0};
}

// A member that is itself of a class keeps the defaults of those of its own members that are not given.
static Slice fill_in(Tiled *tiled, const Element *owner, Slice defaults, Slice own) {
    Slice all = tiled_override_properties(tiled, owner, defaults, own);
    for (int i = all.first; defaults.count > 0 && own.count > 0 && i < all.first + all.count; i++) {
        Property given = tiled->map->properties.items[i];
        int usual = find_property(tiled->map, defaults, given.name);
        if (usual < 0 || tiled->failed) continue;
        Property inner = tiled->map->properties.items[usual];
        // JSON gives a class's members without their types.
        if (given.type == PROPERTY_NUMBER && inner.type == PROPERTY_REFERENCE)
            tiled->map->properties.items[i].type = PROPERTY_REFERENCE;
        if (given.type != PROPERTY_RECORD || inner.type != PROPERTY_RECORD ||
            inner.members.first == given.members.first)
            continue;
        Slice members = fill_in(tiled, owner, inner.members, given.members);
        tiled->map->properties.items[i].members = members;
    }
    return all;
}

Slice tiled_with_defaults(Tiled *tiled, const Element *owner, const char *class_name, Slice own) {
    return fill_in(tiled, owner, class_members(tiled, owner, class_name), own);
}

void tiled_weigh_properties(Tiled *tiled, const Element *owner, Slice properties) {
    for (int i = properties.first; i < properties.first + properties.count && !tiled->failed; i++) {
        const Property *property = &tiled->map->properties.items[i];
        tiled->marker_bytes += (int)(strlen(property->name) + (property->text ? strlen(property->text) : 0) +
                                     sizeof property->number);
        tiled_allow(tiled, owner, tiled->marker_bytes, TILED_MARKER_BYTES_LIMIT,
                    "bytes of markers' properties");
        if (tiled_allow(tiled, owner, ++tiled->depth, ELEMENT_DEPTH_LIMIT, "levels of nesting"))
            tiled_weigh_properties(tiled, owner, property->members);
        tiled->depth--;
    }
}

// Old versions of Tiled have only text, so "true" and "false" count. Other words say nothing.
static Solidity solidity_of(const Property *property) {
    if (property->type == PROPERTY_FLAG || property->type == PROPERTY_NUMBER)
        return property->number != 0 ? SOLID_YES : SOLID_NO;
    const char *text = property->type == PROPERTY_TEXT ? property->text : "";
    if (string_equal_caseless(text, "true") || strcmp(text, "1") == 0) return SOLID_YES;
    return string_equal_caseless(text, "false") || strcmp(text, "0") == 0 ? SOLID_NO : SOLID_UNSAID;
}

Solidity tiled_solidity(const Tiled *tiled, Slice properties, Solidity inherited) {
    Solidity solidity = inherited;
    for (int i = properties.first; i < properties.first + properties.count; i++) {
        const Property *property = &tiled->map->properties.items[i];
        if (!string_equal_caseless(property->name, "collides") &&
            !string_equal_caseless(property->name, "collidable") &&
            !string_equal_caseless(property->name, "solid"))
            continue;
        if (solidity_of(property) == SOLID_YES) return SOLID_YES;
        if (solidity_of(property) == SOLID_NO) solidity = SOLID_NO;
    }
    return solidity;
}

Solidity tiled_class_solidity(Tiled *tiled, const Element *owner, const char *class_name) {
    return tiled_solidity(tiled, class_members(tiled, owner, class_name), SOLID_UNSAID);
}

Solidity tiled_read_solidity(Tiled *tiled, const Element *owner) {
    Solidity usual = tiled_class_solidity(tiled, owner, tiled_string(owner, "class", ""));
    return tiled_solidity(tiled, tiled_read_properties(tiled, owner), usual);
}
