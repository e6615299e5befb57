// A Tiled file as a tree of elements, named as in its XML form whichever form it came in, so that what the
// file means is worked out once. Tile data of any form is an element's text, as CSV or as base64. In an LDtk
// file, each item of a list is an element that is named after the list.
#pragma once

#include "base/fault.h"
#include "base/list.h"

enum { ELEMENT_DEPTH_LIMIT = 100 }; // elements within each other
enum { ELEMENT_LIMIT = 1000000 };   // in a file
enum { ATTRIBUTE_LIMIT = 100 };     // of an element

typedef struct Element {
    char *name;
    const char *file; // not owned
    int line;
    StringList attributes; // names and values by turns
    Text text;
    LIST(struct Element *) children;
} Element;

typedef LIST(const Element *) Elements;

void element_destroy(Element *element);

bool element_is(const Element *element, const char *name);
// These give NULL for what is not there, and take NULL for an element that is not.
const char *element_attribute(const Element *element, const char *name);
const Element *element_child(const Element *element, const char *name);
void element_find_children(const Element *element, const char *name, Elements *found);

// For the two parsers. The root has no parent.
Element *element_add(Element *parent, const char *name, const char *file, int line);
void element_set(Element *element, const char *name, const char *value);

// Each gives the root of a file, or NULL. `path` must outlast it.
Element *element_parse_xml(const char *path, const char *bytes, int length, Fault *fault);
Element *element_parse_json(const char *path, const char *bytes, int length, Fault *fault);
