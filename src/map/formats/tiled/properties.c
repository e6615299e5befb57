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
    // A value of several lines is the element's text.
    const char *value = tiled_string(element, "value", text_string(&element->text));
    const char *type = tiled_string(element, "type", "string");
    if (strcmp(type, "class") == 0) {
        property.type = PROPERTY_RECORD;
        property.members = tiled_read_properties(tiled, element);
    } else if (strcmp(type, "list") == 0) {
        property.type = PROPERTY_LIST;
        property.members = read_members(tiled, element, "item");
    } else if (strcmp(type, "bool") == 0) {
        property.type = PROPERTY_FLAG;
        property.number = string_equal_caseless(value, "true") || strcmp(value, "1") == 0;
    } else if (is_numeric(type)) {
        property.type = PROPERTY_NUMBER;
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
    return properties ? read_members(tiled, properties, "property") : (Slice){0};
}

static bool has_property(const Map *map, Slice slice, const char *name) {
    for (int i = slice.first; i < slice.first + slice.count; i++)
        if (strcmp(map->properties.items[i].name, name) == 0) return true;
    return false;
}

Slice tiled_override_properties(Tiled *tiled, const Element *owner, Slice inherited, Slice own) {
    if (inherited.count == 0 || own.count == 0) return own.count > 0 ? own : inherited;
    Map *map = tiled->map;
    int first = map->properties.count;
    for (int i = 0; i < inherited.count + own.count; i++) {
        bool is_own = i >= inherited.count;
        Property property =
            map->properties.items[is_own ? own.first + i - inherited.count : inherited.first + i];
        if (is_own || !has_property(map, own, property.name)) LIST_PUSH(map->properties, property);
    }
    return has_room_for(tiled, owner, 0) ? (Slice){first, map->properties.count - first} : (Slice){0};
}

void tiled_weigh_properties(Tiled *tiled, const Element *owner, Slice properties) {
    for (int i = properties.first; i < properties.first + properties.count && !tiled->failed; i++) {
        const Property *property = &tiled->map->properties.items[i];
        tiled->marker_bytes += (int)(strlen(property->name) + (property->text ? strlen(property->text) : 0) +
                                     sizeof property->number);
        if (tiled_allow(tiled, owner, tiled->marker_bytes, TILED_MARKER_BYTES_LIMIT,
                        "bytes of markers' properties"))
            tiled_weigh_properties(tiled, owner, property->members);
    }
}

// Old versions of Tiled have only text, so "true" counts.
Solidity tiled_solidity(const Tiled *tiled, Slice properties) {
    Solidity solidity = SOLID_UNSAID;
    for (int i = properties.first; i < properties.first + properties.count; i++) {
        const Property *property = &tiled->map->properties.items[i];
        if (!string_equal_caseless(property->name, "collides") &&
            !string_equal_caseless(property->name, "solid"))
            continue;
        const char *text = property->type == PROPERTY_TEXT ? property->text : "";
        if (property->number != 0 || string_equal_caseless(text, "true") || strcmp(text, "1") == 0)
            return SOLID_YES;
        solidity = SOLID_NO;
    }
    return solidity;
}
