#include "sim/body/animation.h"

double keys_time(const Acting *acting, double tick) {
    const Tick edges[] = {acting->started_at, acting->climax_at, acting->recovery_at, acting->free_at};
    if (tick < (double)edges[0]) return 0;
    for (int phase = 0; phase < ACTION_PHASES; phase++)
        if (tick < (double)edges[phase + 1])
            return phase + (tick - (double)edges[phase]) / (double)(edges[phase + 1] - edges[phase]);
    return ACTION_PHASES;
}

Vec3 keys_sample(const Keys *keys, double time) {
    if (keys->count == 0) return (Vec3){0};
    if (time <= keys->at[0]) return keys->value[0];
    for (int i = 1; i < keys->count; i++)
        if (time < keys->at[i])
            return vec3_lerp(keys->value[i - 1], keys->value[i],
                             (time - keys->at[i - 1]) / (keys->at[i] - keys->at[i - 1]));
    return keys->value[keys->count - 1];
}
