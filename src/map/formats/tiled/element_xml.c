#include "map/formats/tiled/element.h"

#ifdef SPAR_HAS_EXPAT

#include <expat.h>
#include <string.h>

typedef struct {
    XML_Parser parser;
    const char *path;
    Element *open[ELEMENT_DEPTH_LIMIT]; // the root first; NULL for a tile that went into its parent's text
    int depth, count;
    Fault *fault;
    bool refused;
} Parse;

static int line_of(const Parse *parse) {
    return (int)XML_GetCurrentLineNumber(parse->parser);
}

static void refuse(Parse *parse, const char *what, int limit) {
    fault_set(parse->fault, parse->path, line_of(parse), "too many %s; the limit is %d", what, limit);
    parse->refused = true;
    XML_StopParser(parse->parser, XML_FALSE);
}

// An element for each tile would take a hundred times the memory.
static void add_tile(Element *data, const char **attributes) {
    while (*attributes && strcmp(*attributes, "gid") != 0)
        attributes += 2;
    text_add(&data->text, *attributes ? attributes[1] : "0");
    text_add(&data->text, ",");
}

static void on_start(void *context, const char *name, const char **attributes) {
    Parse *parse = context;
    if (parse->depth == ELEMENT_DEPTH_LIMIT) refuse(parse, "levels of nesting", ELEMENT_DEPTH_LIMIT);
    if (parse->count == ELEMENT_LIMIT) refuse(parse, "elements", ELEMENT_LIMIT);
    if (XML_GetSpecifiedAttributeCount(parse->parser) > 2 * ATTRIBUTE_LIMIT)
        refuse(parse, "attributes", ATTRIBUTE_LIMIT);
    if (parse->refused) return;
    Element *parent = parse->depth > 0 ? parse->open[parse->depth - 1] : NULL, *element = NULL;
    if (parent && strcmp(name, "tile") == 0 && (element_is(parent, "data") || element_is(parent, "chunk"))) {
        add_tile(parent, attributes);
    } else if (parent || parse->depth == 0) {
        element = element_add(parent, name, parse->path, line_of(parse));
        parse->count++;
        for (; *attributes; attributes += 2)
            element_set(element, attributes[0], attributes[1]);
    }
    parse->open[parse->depth++] = element;
}

static void on_end(void *context, const char *name) {
    (void)name;
    Parse *parse = context;
    if (!parse->refused) parse->depth--;
}

static void on_text(void *context, const char *text, int length) {
    const Parse *parse = context;
    Element *element = parse->depth > 0 ? parse->open[parse->depth - 1] : NULL;
    if (element) text_add_bytes(&element->text, text, (size_t)length);
}

// Old versions of Tiled name a DTD, but none defines anything, and definitions can multiply a file's size.
static void on_doctype(void *context, const char *name, const char *system, const char *public, int defines) {
    (void)name, (void)system, (void)public;
    Parse *parse = context;
    if (!defines) return;
    fault_set(parse->fault, parse->path, line_of(parse), "a DOCTYPE with definitions of its own is not read");
    parse->refused = true;
    XML_StopParser(parse->parser, XML_FALSE);
}

static void explain(const Parse *parse) {
    enum XML_Error error = XML_GetErrorCode(parse->parser);
    bool cut_short = error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN ||
                     error == XML_ERROR_PARTIAL_CHAR || error == XML_ERROR_UNCLOSED_CDATA_SECTION;
    if (cut_short)
        fault_set(parse->fault, parse->path, line_of(parse), "the file ends too soon; was it cut short?");
    else
        fault_set(parse->fault, parse->path, line_of(parse), "column %d: bad XML: %s",
                  (int)XML_GetCurrentColumnNumber(parse->parser) + 1, XML_ErrorString(error));
}

static void drop_parser(void *parser) {
    XML_ParserFree(parser);
}

Element *element_parse_xml(const char *path, const char *bytes, int length, Fault *fault) {
    Parse parse = {.parser = XML_ParserCreate(NULL), .path = path, .fault = fault};
    if (!parse.parser) memory_run_out();
    memory_hold(drop_parser, parse.parser);
    XML_SetUserData(parse.parser, &parse);
    XML_SetElementHandler(parse.parser, on_start, on_end);
    XML_SetCharacterDataHandler(parse.parser, on_text);
    XML_SetStartDoctypeDeclHandler(parse.parser, on_doctype);
    bool parsed = XML_Parse(parse.parser, bytes, length, XML_TRUE) == XML_STATUS_OK;
    if (!parsed && !parse.refused) explain(&parse);
    memory_hold(NULL, NULL);
    XML_ParserFree(parse.parser);
    if (parsed) return parse.open[0];
    element_destroy(parse.open[0]);
    return NULL;
}

#else

Element *element_parse_xml(const char *path, const char *bytes, int length, Fault *fault) {
    (void)bytes, (void)length;
    fault_set(fault, path, 1,
              "this spar was built without expat, which reads Tiled's XML; install "
              "libexpat1-dev and build it again");
    return NULL;
}

#endif
