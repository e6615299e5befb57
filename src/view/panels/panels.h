// The overlays and panels: the Lua in lua/spar/ui, run in a state of its own that holds nothing of the fight.
#pragma once

#include "base/fault.h"
#include "script/sandbox/host.h"
#include "view/panels/status.h"
#include "view/render/fonts.h"
#include "view/render/scene.h"

typedef struct Panels Panels;

// `host` lends the project and the watchdog. If the project's own copies of the panels fail to load, spar's
// are used, and the fault is shown. NULL only if those fail too.
Panels *panels_create(const Host *host, Fonts *fonts, Fault *fault);
void panels_destroy(Panels *panels);
// Reloads them if one of their files was saved.
void panels_poll(Panels *panels);

// With the colours of this frame's teams.
const Theme *panels_theme(Panels *panels, const Frame *frame);
// A panel that fails is left out from then on, and its fault is shown and written to standard error.
void panels_draw(Panels *panels, const Scene *scene, const Status *status);
// The window's command for a key such as "Space", or an empty name.
Name panels_command(Panels *panels, const char *key, bool is_page);
// The player's button for it in this frame. The device is "keys", "mouse" or "pad".
Name panels_button(Panels *panels, const Frame *frame, const char *device, const char *key);
