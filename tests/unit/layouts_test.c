// A member that is added to the state of a fight must be named in layouts.c, or be listed here as one that a
// load works out again. Only gcc can tell a member from padding.
#include "unit.h"

#include "script/bindings/handles.h"
#include "script/bindings/snapshot/layouts.h"

#if __has_builtin(__builtin_clear_padding)

static void cover(uint8_t *members, const Member *const layouts[]) {
    for (; *layouts; layouts++)
        for (const Member *member = *layouts; member->name; member++)
            memset(members + member->offset, 0, member->size);
}

// The arguments after the layouts are the members that no layout has to name.
#define COMPLETE(Type, layouts, ...)                                                                         \
    do {                                                                                                     \
        Type value;                                                                                          \
        memset(&value, 0xff, sizeof value);                                                                  \
        __builtin_clear_padding(&value);                                                                     \
        cover((uint8_t *)&value, (const Member *const[]){UNWRAP layouts, NULL});                             \
        (void)(const void *[]){NULL, __VA_ARGS__};                                                           \
        for (size_t at = 0; at < sizeof value; at++)                                                         \
            if (((const uint8_t *)&value)[at]) fail_msg("no save has byte %zu of a " #Type, at);             \
    } while (0)

#define UNWRAP(...) __VA_ARGS__
#define BUT(member) memset((void *)&value.member, 0, sizeof value.member)

TEST(every_part_of_an_agent_is_saved) {
#define COUNT_PART(Type, name, at) parts++;
    int parts = 0;
    EACH_AGENT_PART(COUNT_PART)
    assert_int_equal(parts, 13);
    // lua/spar/internal/snapshot has these, or spawning gives them.
    COMPLETE(Agent, (AGENT_LAYOUT, JUDGING_LAYOUT), BUT(id), BUT(alive), BUT(head_moves), BUT(robot),
             BUT(team), BUT(overlays), BUT(target), BUT(state));
    COMPLETE(Disc, (DISC_LAYOUT, ROOM_LAYOUT), BUT(position), BUT(radius), BUT(inverse_mass),
             BUT(host_moved));
    COMPLETE(Cruise, (CRUISE_LAYOUT), NULL);
    COMPLETE(Traffic, (TRAFFIC_LAYOUT), NULL);
    COMPLETE(Detour, (DETOUR_LAYOUT), NULL);
    COMPLETE(Acting, (ACTION_LAYOUT, REELING_LAYOUT, DANGER_LAYOUT), BUT(rules), BUT(own_rules));
    COMPLETE(Steering, (STEERING_LAYOUT), NULL);
    COMPLETE(Anchoring, (ANCHORING_LAYOUT), BUT(taken));
    COMPLETE(Mind, (MIND_LAYOUT, BUSY_LAYOUT), BUT(notice_delay), BUT(overlay_ends));
    COMPLETE(Witnessed, (WITNESSED_LAYOUT), NULL);
    COMPLETE(Head, (HEAD_LAYOUT), NULL);
    COMPLETE(Tempo, (TEMPO_LAYOUT), BUT(notice_delay));
    COMPLETE(Hosting, (HOSTING_LAYOUT), BUT(has_broken_down));
    COMPLETE(AgentLists, (NULL), BUT(route), BUT(contacts), BUT(cooldowns), BUT(meters));
    COMPLETE(Contact, (CONTACT_LAYOUT), NULL);
    COMPLETE(Cooldown, (COOLDOWN_LAYOUT), NULL);
    COMPLETE(UsedMeter, (METER_LAYOUT), BUT(level.key));
    COMPLETE(HostBody, (HOST_BODY_LAYOUT), BUT(agent));
    COMPLETE(LastValues, (REMAINS_LAYOUT), NULL);
    // Its doses and its traits give the first six, and the last two last only a tick.
    COMPLETE(Carrier, (CARRIER_LAYOUT), BUT(id), BUT(remembered), BUT(oldest), BUT(oldest_at), BUT(virulence),
             BUT(susceptibility), BUT(largest_dose), BUT(largest_source));
}

TEST(every_part_of_the_world_is_saved) {
    COMPLETE(Projectile, (SHOT_LAYOUT), BUT(hit));
    COMPLETE(Exposure, (EXPOSURE_LAYOUT), NULL);
    COMPLETE(Hazard, (HAZARD_LAYOUT), BUT(hit), BUT(contacts));
    COMPLETE(Emitter, (EMITTER_LAYOUT), NULL);
    COMPLETE(Team, (TEAM_LAYOUT), BUT(name), BUT(alive));
    COMPLETE(Treaty, (TREATY_LAYOUT), NULL);
    COMPLETE(Input, (INPUT_LAYOUT), NULL);
    COMPLETE(Counters, (COUNTERS_LAYOUT), NULL);
    COMPLETE(Event, (EVENT_LAYOUT), BUT(outcome), BUT(harm), BUT(report));
#define PART(Type, name, at) BUT(name),
#define SAVED                                                                                                \
    BUT(seed), BUT(tick), BUT(clock), BUT(doors), BUT(teams), BUT(treaties), BUT(events), BUT(projectiles),  \
        BUT(exposures), BUT(hazards), BUT(host_bodies), BUT(outbreaks), BUT(emitters), BUT(input),           \
        BUT(lists)
#define AS_COUNTERS                                                                                          \
    BUT(last_id), BUT(last_emitter), BUT(last_hazard), BUT(last_volley), BUT(last_shot), BUT(last_rank),     \
        BUT(sides_changed_at), BUT(random), BUT(walls_changed), BUT(featured), BUT(placed), BUT(has_crush),  \
        BUT(squeezes_until)
#define FROM_FILES                                                                                           \
    BUT(rules), BUT(base_map), BUT(map), BUT(action_specs), BUT(pose_keys), BUT(rule_sets),                  \
        BUT(rules_of_action), BUT(robot_specs)
#define WORKED_OUT                                                                                           \
    BUT(has_used_seed), BUT(overlay_totals), BUT(hazard_chains), BUT(hazard_links), BUT(moving_heads),       \
        BUT(audience), BUT(roster), BUT(free_slots), BUT(dead), BUT(retimed), BUT(frozen),                   \
        BUT(has_breakdowns), BUT(scratch)
#define ONLY_SHOWN BUT(thoughts), BUT(meter_uses), BUT(drawings), BUT(legend)
    COMPLETE(World, (NULL), EACH_AGENT_PART(PART) SAVED, AS_COUNTERS, FROM_FILES, WORKED_OUT, ONLY_SHOWN);
}

#else

TEST(every_part_of_an_agent_is_saved) {
    skip();
}

TEST(every_part_of_the_world_is_saved) {
    skip();
}

#endif

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_part_of_an_agent_is_saved),
                                       cmocka_unit_test(every_part_of_the_world_is_saved)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
