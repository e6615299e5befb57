#include "base/ownership.h"

#include <errno.h>
#include <string.h>

#include "base/platform.h"

enum { OPENING_BYTES = 32 << 10 };
enum { SEALED_BYTES_MOST = 1000 << 20 };
enum { SEAL_DIGITS = 8 };

typedef struct {
    const char *name;
    // How one without a seal begins, where # is a number and * is anything. NULL if only a seal can tell.
    const char *opening;
    int after_seal;             // bytes; 0 if it has no seal
    const char *comment, *ends; // round the seal of a text
} Kind;

// The pages of release 0.2 had no seal.
static const Kind KINDS[] = {
    [OUTPUT_RECORDING] = {.name = "recording", .opening = "spar recording #\n"},
    [OUTPUT_EVENTS] = {.name = "list of events", .opening = "{\"tick\":#,\"kind\":\""},
    [OUTPUT_EXPORT] = {.name = "export", .opening = "{\n  \"format\": \"spar-export\",\n"},
    [OUTPUT_JUNIT] = {.name = "JUnit report",
                      .opening = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                                 "<testsuites tests=\"#\" failures=\"#\" errors=\"0\" time=\"#\">\n"
                                 "  <testsuite name=\"*\" classname=\"*\" file=\"*.lua\" time=\""},
    [OUTPUT_RESULTS] = {.name = "table of results", .opening = "seed,*status,winner,ticks,hash,"},
    [OUTPUT_REPORT] = {"report page",
                       "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><meta "
                       "name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
                       "<title>*</style></head>\n<body><header><div><h1>",
                       5, "<!-- ", " -->\n"},
    [OUTPUT_FIGHT_PAGE] = {"page of a fight", "<!doctype html>\n*id=\"recording\">* c3BhciByZWNvcmRpbmcg", 5,
                           "<!-- ", " -->\n"},
    [OUTPUT_SCREENSHOT] = {.name = "screenshot", .after_seal = 16},
    [OUTPUT_GIF] = {.name = "GIF", .after_seal = 2},
    [OUTPUT_TESTS] = {"test file", NULL, 1, "-- ", "\n"},
    [OUTPUT_SHEET] = {.name = "sheet", .opening = "*spar:base"},
};

// Carriage returns are passed over here and in openings, since git adds them on Windows.
void seal_take_in(Seal *seal, const void *bytes, size_t length) {
    for (const uint8_t *at = bytes; length > 0; at++, length--)
        if (*at != '\r') seal->sum = (seal->sum ^ (*at + 1U)) * 16777619U;
}

void seal_add_words(Seal seal, OutputKind kind, Text *out) {
    text_format(out, "spar wrote this %s, checksum %0*x", KINDS[kind].name, SEAL_DIGITS, (unsigned)seal.sum);
}

void seal_text(OutputKind kind, Text *text) {
    if (!KINDS[kind].comment) return;
    Seal seal = {0};
    text_add(text, KINDS[kind].comment);
    seal_take_in(&seal, text->bytes, (size_t)text->length);
    seal_add_words(seal, kind, text);
    text_add(text, KINDS[kind].ends);
}

typedef enum { FOREIGN, EDITED, OWN } Verdict;

static Verdict judge_seal(const Text *bytes, OutputKind kind) {
    Seal seal = {0};
    Text words = {0};
    seal_add_words(seal, kind, &words);
    const char *file = text_string(bytes);
    int at = bytes->length - words.length;
    while (at >= 0 && memcmp(file + at, words.bytes, (size_t)(words.length - SEAL_DIGITS)) != 0)
        at--;
    Verdict verdict = FOREIGN;
    if (at >= 0) {
        seal_take_in(&seal, file, (size_t)at);
        text_clear(&words);
        seal_add_words(seal, kind, &words);
        bool is_last = bytes->length - at - words.length <= KINDS[kind].after_seal + (int)strlen("\r");
        verdict = is_last && memcmp(file + at, words.bytes, (size_t)words.length) == 0 ? OWN : EDITED;
    }
    text_free(&words);
    return verdict;
}

// Past a start of `text` that fits the pattern up to its next star, or NULL.
static const char *pass_piece(const char *text, const char *pattern) {
    for (; *pattern && *pattern != '*'; pattern++) {
        text += strspn(text, "\r");
        size_t length = *pattern == '#' ? strspn(text, "0123456789.") : *text == *pattern;
        if (length == 0) return NULL;
        text += length;
    }
    return text;
}

static bool opens_with(const char *text, const char *pattern) {
    text = pass_piece(text, pattern);
    while (text && (pattern = strchr(pattern, '*'))) {
        pattern++;
        while (*text && !pass_piece(text, pattern))
            text++;
        text = pass_piece(text, pattern);
    }
    return text != NULL;
}

// Returns 0 or an errno value.
static int read_opening(const char *path, Text *out) {
    FILE *file = file_open(path, "rb");
    if (!file) return errno;
    char opening[OPENING_BYTES];
    size_t length = fread(opening, 1, sizeof opening, file);
    fclose(file);
    text_add_bytes(out, opening, length);
    return 0;
}

bool ownership_has_content(const char *path) {
    PathInfo info = path_info(path);
    return info.kind == PATH_FILE && info.size > 0 && !path_is_stream(path);
}

bool ownership_check(const char *path, OutputKind kind, Fault *fault) {
    if (!ownership_has_content(path)) return true;
    const Kind *own = &KINDS[kind];
    Text bytes = {0};
    int error =
        own->after_seal > 0 ? file_read_up_to(path, SEALED_BYTES_MOST, &bytes) : read_opening(path, &bytes);
    Verdict verdict = own->after_seal > 0 ? judge_seal(&bytes, kind) : FOREIGN;
    if (verdict == FOREIGN && own->opening && opens_with(text_string(&bytes), own->opening)) verdict = OWN;
    text_free(&bytes);
    if (error)
        return fault_set(fault, path, 0, "would replace a file that cannot be read: %s", file_explain(error));
    return verdict == OWN ||
           fault_set(fault, path, 0, "would replace a %s %s %s; name another file, or delete that one first",
                     verdict == EDITED ? own->name : "file that is no",
                     verdict == EDITED ? "that" : own->name,
                     verdict == EDITED ? "has been edited since spar wrote it" : "of spar's");
}
