#include "workbench/edition.h"

#include <string.h>

bool edition_wants_file(const Project *project, const char *path) {
    return !project_is_internal(project, path) && !string_ends_with_caseless(path, ".png");
}

void edition_add_file(Edition *edition, const char *path, const Text *bytes) {
    if (!sources_find(&edition->files, path)) sources_add_edit(&edition->files, path, bytes, 0);
}

void editions_list_edited(const Edition *a, const Edition *b, StringList *paths) {
    for (int i = 0; i < a->files.all.count; i++) {
        const Source *file = a->files.all.items[i], *other = sources_find(&b->files, file->path);
        if (other && !source_holds(other, source_bytes(file))) strings_add(paths, file->path);
    }
}

bool editions_are_set_alike(const Edition *a, const Edition *b) {
    bool alike = a->settings.count == b->settings.count;
    for (int i = 0; alike && i < a->settings.count; i++)
        alike = strcmp(a->settings.items[i].path, b->settings.items[i].path) == 0 &&
                strcmp(a->settings.items[i].value, b->settings.items[i].value) == 0;
    return alike;
}

// Its path, and unless it is missing, a NUL and its bytes.
void edition_pack_file(const Source *file, Text *messages) {
    Text body = {0};
    text_add_bytes(&body, file->path, strlen(file->path) + (source_bytes(file) ? 1 : 0));
    text_add_bytes(&body, file->bytes.bytes, source_bytes(file) ? (size_t)file->bytes.length : 0);
    message_add(messages, MESSAGE_FILE, body.bytes, (size_t)body.length);
    text_free(&body);
}

static void unpack_file(Edition *edition, const Text *body) {
    int start = (int)strlen(body->bytes) + 1;
    edition_add_file(edition, body->bytes,
                     start > body->length ? NULL : &(Text){body->bytes + start, body->length - start, 0});
}

void edition_pack(const Edition *edition, Text *messages) {
    message_add(messages, MESSAGE_PROJECT, &edition->project, sizeof edition->project);
    message_add_string(messages, MESSAGE_TEST, text_string(&edition->test));
    if (edition->has_length) message_add(messages, MESSAGE_LENGTH, &edition->length, sizeof edition->length);
    for (int i = 0; i < edition->settings.count; i++) {
        Text setting = {0};
        text_format(&setting, "%s=%s", edition->settings.items[i].path, edition->settings.items[i].value);
        message_add_string(messages, MESSAGE_SETTING, setting.bytes);
        text_free(&setting);
    }
    message_add_string(messages, MESSAGE_TWEAKS, text_string(&edition->tweaks));
    for (int i = 0; i < edition->files.all.count; i++)
        edition_pack_file(edition->files.all.items[i], messages);
    message_add(messages, MESSAGE_RUNS, edition->runs.bytes, (size_t)edition->runs.length);
}

void edition_unpack(Edition *edition, const Message *message) {
    const Text *body = &message->body;
    switch (message->kind) {
    case MESSAGE_PROJECT:
        if (body->length == (int)sizeof edition->project)
            memcpy(&edition->project, body->bytes, sizeof edition->project);
        break;
    case MESSAGE_TEST: text_copy(&edition->test, body); break;
    case MESSAGE_LENGTH:
        edition->has_length = body->length == (int)sizeof edition->length;
        if (edition->has_length) memcpy(&edition->length, body->bytes, sizeof edition->length);
        break;
    case MESSAGE_SETTING: settings_add(&edition->settings, body->bytes); break;
    case MESSAGE_TWEAKS: text_copy(&edition->tweaks, body); break;
    case MESSAGE_FILE: unpack_file(edition, body); break;
    case MESSAGE_RUNS: text_copy(&edition->runs, body); break;
    default: break;
    }
}

void edition_free(Edition *edition) {
    text_free(&edition->test);
    settings_free(&edition->settings);
    text_free(&edition->tweaks);
    sources_free(&edition->files);
    text_free(&edition->runs);
    *edition = (Edition){0};
}
