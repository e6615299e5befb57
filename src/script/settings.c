#include "script/settings.h"

#include <string.h>

bool is_setting_path(const char *path) {
    const char *colon = strrchr(path, ':'), *name = colon ? colon + 1 : path;
    return colon != path && *name != '.' && strchr(name, '.') && !strstr(name, "..") &&
           !string_ends_with(name, ".");
}

bool settings_add(Settings *settings, const char *text) {
    char *path = memory_copy_string(text), *equals = strchr(path, '=');
    if (equals) *equals = '\0';
    LIST_PUSH(*settings, (Setting){.path = path, .value = equals ? equals + 1 : NULL});
    return equals && is_setting_path(path);
}

bool settings_copy_with(Settings *to, const Settings *from, const char *text) {
    Text earlier = {0};
    for (int i = 0; from && i < from->count; i++) {
        text_clear(&earlier);
        text_format(&earlier, "%s=", from->items[i].path);
        if (string_starts_with(text, earlier.bytes)) continue;
        text_add(&earlier, from->items[i].value);
        settings_add(to, earlier.bytes);
    }
    text_free(&earlier);
    return settings_add(to, text);
}

void settings_free(Settings *settings) {
    for (int i = 0; i < settings->count; i++)
        memory_free(settings->items[i].path);
    LIST_FREE(*settings);
}

void setting_offer_hint(Setting *setting, const char *hint, bool has_found_name) {
    if (setting->has_found_name && !has_found_name) return;
    string_copy(setting->hint, sizeof setting->hint, hint);
    setting->hint[strcspn(setting->hint, "\n")] = '\0';
    setting->has_found_name = has_found_name;
}

void setting_describe_if_unmatched(const char *start, const Setting *setting, Text *out) {
    if (setting->matched) return;
    if (*setting->elsewhere)
        text_format(out,
                    "%snote: %s %s has had no effect: it fits a definition in %s, which was not loaded\n",
                    start, setting_option(setting), setting->path, setting->elsewhere);
    else
        text_format(out, "%s%s %s has matched nothing%s%s\n", start, setting_option(setting), setting->path,
                    *setting->hint ? ": " : "", setting->hint);
}

void settings_describe_unmatched(const Settings *settings, Text *out) {
    for (int i = 0; i < settings->count; i++)
        setting_describe_if_unmatched("", &settings->items[i], out);
}
