#include "view/sound.h"

#include <SDL.h>

#include "base/platform.h"

#include "base/maths.h"

enum { RATE = 44100 };              // samples a second
enum { SAMPLES = RATE * 14 / 100 }; // in one sound, which lasts 0.14 s
enum { JUMP_TICKS = 40 };           // a longer step between pictures is a seek, and is silent

static const double VOLUME = 0.3;

// With no sound card, ALSA writes a page of complaints to standard error, where a designer looks for theirs.
static uint32_t open_device_quietly(void) {
    int muted = process_mute_errors();
    SDL_AudioSpec wanted = {.freq = RATE, .format = AUDIO_S16SYS, .channels = 1, .samples = 512};
    // Apart from video, which a failure here would otherwise take down.
    uint32_t device =
        SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 ? SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0) : 0;
    process_unmute_errors(muted);
    return device;
}

void sound_open(Sound *sound) {
    sound->device = open_device_quietly();
    if (sound->device) SDL_PauseAudioDevice(sound->device, 0);
}

void sound_close(Sound *sound) {
    if (sound->device) SDL_CloseAudioDevice(sound->device);
}

// A harder blow is deeper. A guard rings.
static void play(const Sound *sound, const JournalEntry *blow) {
    Random noise = random_stream(blow->tick, 0);
    double pitch = blow->kind == EVENT_HIT ? 70 + 110 / (1 + blow->amount / 15) : 520, angle = 0;
    int16_t samples[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        double seconds = (double)i / RATE, left = 1 - (double)i / SAMPLES;
        angle += 2 * MATHS_PI * pitch * (1 + 1.5 * exp(-seconds * 60)) / RATE;
        double crack = (2 * random_unit(&noise) - 1) * exp(-seconds * 120);
        samples[i] = (int16_t)(INT16_MAX * VOLUME * (sin(angle) * left * left * left + 0.6 * crack));
    }
    SDL_ClearQueuedAudio(sound->device);
    SDL_QueueAudio(sound->device, samples, sizeof samples);
}

void sound_follow(Sound *sound, const Frame *frame, bool muted) {
    Tick since = sound->heard_until;
    sound->heard_until = frame->tick;
    // In a crowd's fight each blow gets at least half of its length, or all would be one buzz.
    if (!sound->device || muted || frame->tick - since > JUMP_TICKS ||
        SDL_GetQueuedAudioSize(sound->device) > SAMPLES)
        return;
    const JournalEntry *hardest = NULL;
    for (int i = 0; i < frame->events.count; i++) {
        const JournalEntry *event = &frame->events.items[i];
        bool is_blow = event->kind == EVENT_HIT || event->kind == EVENT_BLOCK || event->kind == EVENT_PARRY;
        if (is_blow && event->tick >= since && (!hardest || event->amount > hardest->amount)) hardest = event;
    }
    if (hardest) play(sound, hardest);
}
