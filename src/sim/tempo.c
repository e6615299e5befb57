#include "sim/tempo.h"

#include "sim/hazards.h"
#include "sim/world/cruise.h"
#include "sim/world/host_body.h"
#include "sim/world/status.h"
#include "sim/world/wake.h"

// Ten ticks at a tenth must make a whole one.
static const double ROUNDING = 1e-9;

// 0 stands for never.
static void put_off(uint32_t *tick, Tick by) {
    if (*tick > 0) *tick = (uint32_t)(*tick + by);
}

static void shift_contacts(Contacts *contacts, Tick by) {
    for (int i = 0; i < contacts->count; i++)
        if (contacts->items[i].struck)
            contacts->items[i].struck_at = (uint32_t)greater((double)(contacts->items[i].struck_at + by), 0);
}

static void shift_action(World *world, int slot, Tick by) {
    Acting *acting = acting_at(world, slot);
    acting->started_at += (int32_t)by;
    acting->climax_at += by;
    acting->recovery_at += by;
    acting->free_at += by;
    put_off(&acting->feints_at, by);
    shift_contacts(&lists_at(world, slot)->contacts, by);
    Hazard *tied = rules_of(world, acting)->hit.at_target ? hazard_tied_to(world, slot) : NULL;
    if (tied) hazard_age(tied, -by);
    if (tied) shift_contacts(&tied->contacts, by);
}

// The timers that others can read. Those that have run out are left, since a sleeper with no others is.
static void shift_body(World *world, int slot, Tick by) {
    Acting *acting = acting_at(world, slot);
    AgentLists *lists = lists_at(world, slot);
    if (acting->action != NO_ACTION) shift_action(world, slot, by);
    if (acting->stunned_until > world->clock) acting->stunned_until += by;
    if (acting->stun_run.over_at > world->clock) {
        put_off(&acting->stun_run.began_at, by);
        put_off(&acting->stun_run.over_at, by);
    }
    for (int i = 0; i < lists->cooldowns.count; i++)
        if (lists->cooldowns.items[i].ready_at > world->clock) lists->cooldowns.items[i].ready_at += by;
    for (int i = 0; i < lists->meters.count; i++)
        lists->meters.items[i].regains_from += by;
}

// Nobody reads these while it is frozen, so they are put off all at once when it thaws.
static void shift_mind(World *world, int slot, Tick by) {
    Mind *mind = mind_at(world, slot);
    tempo_at(world, slot)->lag += by;
    if (mind->next_think != MIND_AT_REST && !tempo_at(world, slot)->is_played)
        mind->next_think = mind->next_think + by > 0 ? mind->next_think + by : 0;
    if (mind->overlay_ends > 0) mind->overlay_ends += by;
    put_off(&mind->alarm, by);
    mind->busy_until = 0;
    cruise_end(world, slot);
}

static void count(World *world, double scale, int by) {
    world->retimed += scale != 1 ? by : 0;
    world->frozen += scale == 0 ? by : 0;
    world->scratch.sleepers.are_listed = world->scratch.is_at_rest = false;
    if (scale == 0) world->scratch.sleepers.are_filed = world->scratch.grid_valid = false;
}

void tempo_set_notice_delay(World *world, int slot, uint16_t ticks) {
    Tempo *tempo = tempo_at(world, slot);
    tempo->notice_delay = ticks;
    mind_at(world, slot)->notice_delay =
        tempo->scale > 0 ? (uint16_t)lesser(ticks / tempo->scale + 0.5, UINT16_MAX) : UINT16_MAX;
}

void tempo_resume(World *world, int slot) {
    const Tempo *tempo = tempo_at(world, slot);
    Agent *agent = agent_at(world, slot);
    count(world, tempo->scale, 1);
    if (agent->overlays == 0 && tempo->scale != 1) {
        OverlayTotal none = world->overlay_totals.items[0];
        agent->overlays = LIST_PUSH(world->overlay_totals, none);
    }
    OverlayTotal *total = &world->overlay_totals.items[agent->overlays];
    total->modifiers.speed = total->own_speed * tempo->scale;
    tempo_set_notice_delay(world, slot, tempo->notice_delay);
    cruise_end(world, slot);
}

static void stand_still(World *world, int slot) {
    Disc *disc = disc_at(world, slot);
    disc->velocity = disc->wish = disc->course = vec(0, 0);
    disc->insists = false;
    if (disc->host_moved) host_body_of(world, slot)->wish = vec(0, 0);
}

void tempo_set_scale(World *world, int slot, double scale) {
    Tempo *tempo = tempo_at(world, slot);
    if (scale == tempo->scale) return;
    if (tempo->scale == 0) shift_mind(world, slot, world->clock - tempo->frozen_at);
    count(world, tempo->scale, -1);
    tempo->scale = scale;
    tempo->is_stalled = scale == 0;
    tempo->frozen_at = scale == 0 ? world->clock : 0;
    if (scale == 1) tempo->owed = 0;
    tempo_resume(world, slot);
    if (scale == 0) stand_still(world, slot);
}

void tempo_note_played(World *world, int slot) {
    if (!tempo_at(world, slot)->is_played) sleepers_note_timer(world, slot);
    tempo_at(world, slot)->is_played = true;
}

static bool is_eventful(const World *world, const Acting *acting) {
    const HitSpec *hit = &rules_of(world, acting)->hit;
    Tick next = world->tick + 1, since = world->tick - acting->climax_at;
    if (next == acting->climax_at || next == acting->recovery_at || next >= acting->free_at ||
        next == acting->feints_at || since == 0)
        return true;
    return since > 0 && next < acting->recovery_at && hit->every > 0 &&
           (since % hit->every == 0 || since + 1 == hit->every);
}

// A tick on which something happens is never skipped, so a blow and its hooks come in their usual order.
static bool can_skip(const World *world, int slot) {
    const Acting *acting = acting_at(world, slot);
    const Mind *mind = mind_at(world, slot);
    Tick next = world->tick + 1;
    return next != acting->stunned_until && next != mind->overlay_ends &&
           !(mind->alarm > 0 && mind->alarm == world->tick) &&
           (acting->action == NO_ACTION || !is_eventful(world, acting));
}

static void skip(World *world, int slot) {
    Acting *acting = acting_at(world, slot);
    shift_body(world, slot, -1);
    shift_mind(world, slot, -1);
    if (acting->knockback_ticks > 1) acting->knockback_ticks--;
}

void tempo_begin_tick(World *world) {
    const IntList *retimed = &sleepers_list(world)->retimed;
    for (const int *slot = retimed->items; slot < retimed->items + retimed->count; slot++) {
        Tempo *tempo = tempo_at(world, *slot);
        if (tempo->scale == 0) continue;
        tempo->owed = lesser(tempo->owed + tempo->scale, 1 + 4 * tempo->scale);
        tempo->is_stalled = tempo->owed < 1 - ROUNDING;
        if (!tempo->is_stalled) tempo->owed--;
        for (; tempo->owed >= 1 - ROUNDING && can_skip(world, *slot); tempo->owed--)
            skip(world, *slot);
    }
}

static void drop_stalled(World *world, bool even_in_startup) {
    IntList *attended = &world->scratch.attended;
    int kept = 0;
    for (int i = 0; i < attended->count; i++) {
        int slot = attended->items[i];
        if (!tempo_at(world, slot)->is_stalled ||
            (!even_in_startup && world->tick < acting_at(world, slot)->climax_at))
            attended->items[kept++] = slot;
    }
    attended->count = kept;
}

void tempo_hold_blows(World *world) {
    drop_stalled(world, false);
}

void tempo_stall(World *world) {
    const IntList *retimed = &sleepers_list(world)->retimed;
    for (const int *slot = retimed->items; slot < retimed->items + retimed->count; slot++) {
        if (!tempo_at(world, *slot)->is_stalled) continue;
        shift_body(world, *slot, 1);
        if (tempo_at(world, *slot)->scale > 0) shift_mind(world, *slot, 1);
    }
}

void tempo_hold_actions(World *world) {
    drop_stalled(world, true);
}
