#include "sim/body/animation.h"

double keys_time(const Acting *acting, double tick) {
    const Tick edges[] = {acting->started_at, acting->climax_at, acting->recovery_at, acting->free_at};
    if (tick < (double)edges[0]) return 0;
    for (int phase = 0; phase < ACTION_PHASES; phase++)
        if (tick < (double)edges[phase + 1])
            return phase + (tick - (double)edges[phase]) / (double)(edges[phase + 1] - edges[phase]);
    return ACTION_PHASES;
}

Vec3 keys_sample(const PoseKey *keys, Span span, double time) {
    if (span_is_empty(span)) return (Vec3){0};
    const PoseKey *key = &keys[span.first], *last = &keys[span.end - 1];
    if (time <= key->at) return key->value;
    if (time >= last->at) return last->value;
    while (time >= key[1].at)
        key++;
    return vec3_lerp(key->value, key[1].value, (time - key->at) / (key[1].at - key->at));
}
