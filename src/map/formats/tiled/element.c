#include "map/formats/tiled/element.h"

#include <string.h>

void element_destroy(Element *element) {
    if (!element) return;
    for (int i = 0; i < element->children.count; i++)
        element_destroy(element->children.items[i]);
    LIST_FREE(element->children);
    strings_free(&element->attributes);
    text_free(&element->text);
    memory_free(element->name);
    memory_free(element);
}

bool element_is(const Element *element, const char *name) {
    return strcmp(element->name, name) == 0;
}

const char *element_attribute(const Element *element, const char *name) {
    for (int i = 0; element && i < element->attributes.count; i += 2)
        if (strcmp(element->attributes.items[i], name) == 0) return element->attributes.items[i + 1];
    return NULL;
}

const Element *element_child(const Element *element, const char *name) {
    for (int i = 0; element && i < element->children.count; i++)
        if (element_is(element->children.items[i], name)) return element->children.items[i];
    return NULL;
}

void element_find_children(const Element *element, const char *name, Elements *found) {
    for (int i = 0; element && i < element->children.count; i++)
        if (element_is(element->children.items[i], name)) LIST_PUSH(*found, element->children.items[i]);
}

Element *element_add(Element *parent, const char *name, const char *file, int line) {
    Element *element = memory_new(sizeof *element);
    *element = (Element){.name = memory_copy_string(name), .file = file, .line = line};
    if (parent) LIST_PUSH(parent->children, element);
    return element;
}

void element_set(Element *element, const char *name, const char *value) {
    if (element->attributes.count >= 2 * ATTRIBUTE_LIMIT) return;
    strings_add(&element->attributes, name);
    strings_add(&element->attributes, value);
}
