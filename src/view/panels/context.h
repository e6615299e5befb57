// What passes between the window and its panels from one picture to the next. Places are in pixels.
#pragma once

#include "view/panels/lab.h"
#include "view/playback.h"

enum { UI_TOPICS = 13 };

// A command that a panel wants run, once the picture is done.
typedef struct {
    Name name;
    double numbers[2];
    int count;
    Text text;
} Request;

typedef struct {
    bool is_text; // or else the name of a key
    char *words;
} Keystroke;

typedef struct {
    uint64_t question; // all that the answer depends on
    Data data;         // in its field `answer`
} Answer;

// All zeros, with a playback, is empty.
typedef struct {
    Playback *playback;
    bool is_page, is_touched;

    // From the panels, as of the last picture.
    LIST(Box) claims;
    bool takes_keys;
    Vec2 reserved; // at the right and at the bottom
    LIST(Request) requests;

    // For the panels, since the last picture.
    int button; // the one that went down on a claim and still is down, or 0
    bool pressed, released, shift;
    double wheel;
    double swipe; // how far a finger has moved down
    LIST(Keystroke) keystrokes;
    StringList commands; // that the window itself does not know

    LabWork lab;
    Answer answers[UI_TOPICS];
    uint32_t subject; // the last living agent that was asked about,
    Name robot;       // and what it was
} UiContext;

bool ui_claims(const UiContext *ui, Vec2 pixel);
// Before the panels are drawn, and after.
void ui_begin_picture(UiContext *ui);
void ui_end_picture(UiContext *ui);
void ui_forget_requests(UiContext *ui);
void ui_free(UiContext *ui);

// Ends with NULL.
extern const char *const UI_TOPIC_NAMES[];
// It is found out again only when the fight has changed in a way that matters. `detail` may be
// NULL.
const Answer *ui_answer(UiContext *ui, int topic, uint32_t agent, const char *detail);
