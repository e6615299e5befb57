// The changes that `--set PATH=VALUE` makes to definitions and params.
#pragma once

#include "base/text.h"

// It may be shared by many runs, and remembers whether any of them had a use for it.
typedef struct {
    char *path, *value;
    bool is_varied; // it is one of a --vary's values
    bool is_late;   // it is read only when it is needed, so runs that differ in it can share a loaded file
    bool matched;
    char hint[256];      // what may have been meant
    bool has_found_name; // the hint is about the definition that it names
    char elsewhere[256]; // a file with a definition that it fits, though no run has loaded that
} Setting;

typedef LIST(Setting) Settings;

static inline const char *setting_option(const Setting *setting) {
    return setting->is_varied ? "--vary" : "--set";
}

// Whether it has the form of NAME.field, or of MODULE:NAME.field.
bool is_setting_path(const char *path);
// Adds PATH=VALUE, whose value lies in the same block as its path. False if it has another form.
bool settings_add(Settings *settings, const char *text);
// Adds all of `from`, which may be NULL, and then `text` in place of any with its path. Returns as that does.
bool settings_copy_with(Settings *to, const Settings *from, const char *text);
// For those that these two have made.
void settings_free(Settings *settings);
// A hint about the definition that it names gives way to no other kind.
void setting_offer_hint(Setting *setting, const char *hint, bool has_found_name);
// Each adds a line for a setting that no run has had a use for.
void setting_describe_if_unmatched(const char *start, const Setting *setting, Text *out);
void settings_describe_unmatched(const Settings *settings, Text *out);
