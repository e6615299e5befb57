// The input is a recording, or else chunks without compression or checksum, which a fuzzer could never get
// right: each is four letters, a byte each for `first` and `count`, two for the size, and the content. What
// opens is also drawn.
#include "fuzz.h"
#include "match/recording/replay.h"
#include "match/recording/verify.h"
#include "view/render/scene.h"

enum { PLAIN_HEADER = 8 }; // bytes
enum { STEPS_SHOWN = 6 };

static Text pack(const uint8_t *data, size_t size) {
    if (size > 0 && data[0] == 's') return text_of(data, size);
    Text file = {0};
    chunks_put_first_line(&file);
    while (size >= PLAIN_HEADER) {
        size_t length = data[6] | (size_t)data[7] << 8U;
        length = length < size - PLAIN_HEADER ? length : size - PLAIN_HEADER;
        Text content = text_of(data + PLAIN_HEADER, length);
        chunks_put(&file, (const char *)data, data[4], data[5], &content);
        text_free(&content);
        data += PLAIN_HEADER + length;
        size -= PLAIN_HEADER + length;
    }
    return file;
}

static void draw(const Frame *frame) {
    static const Theme THEME;
    Canvas canvas = {0};
    Wardrobe wardrobe = {0};
    Camera camera = {.size = {96, 96}, .scale = 0.5};
    canvas_resize(&canvas, 96, 96);
    camera_follow(&camera, frame, 0, 0);
    for (int closer = 0; closer < 2; closer++, camera_zoom(&camera, 20, camera_middle(&camera))) {
        Layers all = {FOR_EVERYBODY, FOR_EVERYBODY, FOR_EVERYBODY, FOR_EVERYBODY, true,
                      true,          true,          true,          true};
        Scene scene = {&canvas, &camera, &THEME, frame, (double)frame->tick, all, NULL, 0, 0, &wardrobe};
        scene_draw_ground(&scene);
        scene_draw_fight(&scene);
        scene_draw_overview(&scene, (Box){{0, 0}, {40, 30}});
    }
    canvas_free(&canvas);
    wardrobe_free(&wardrobe);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text file = pack(data, size);
    Fault fault = {0};
    Replay replay = {.recording =
                         recording_open_file(fmemopen(file.bytes, (size_t)file.length, "rb"), "f", &fault)};
    require(replay.recording || *fault.message);
    if (replay.recording) {
        // It reads the causes, and without the internal modules runs no script.
        require(!verify_recording(replay.recording, "/nowhere", NULL, &fault));
        for (Tick step = STEPS_SHOWN; step >= 0; step -= STEPS_SHOWN / 2)
            if (replay_seek(&replay, step, &fault)) draw(&replay.recording->frame);
    }
    replay_close(&replay);
    text_free(&file);
    return 0;
}
