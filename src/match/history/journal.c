#include "match/history/journal.h"

static Party party_of(const World *world, AgentRef ref) {
    if (!agent_exists(world, ref)) return (Party){0};
    const Agent *agent = agent_at(world, ref.slot);
    const Disc *disc = disc_at(world, ref.slot);
    return (Party){ref.id, agent->robot, agent->team, disc->position, disc->radius};
}

void journal_record(Journal *journal, const World *world) {
    for (int i = 0; i < world->events.count; i++) {
        const Event *event = &world->events.items[i];
        // Of the rest, some exist only while somebody listens, and the journal must not depend on that.
        if (event->kind > EVENT_INFECTION || event->kind == EVENT_DECISION) continue;
        bool names_target = event->target.id && event->kind != EVENT_INFECTION;
        JournalEntry *entry = &journal->ring[journal->written++ % JOURNAL_SIZE];
        *entry = (JournalEntry){.kind = event->kind,
                                .tick = event->tick,
                                .agent = party_of(world, event->agent),
                                .other = party_of(world, names_target ? event->target : event->source),
                                .action = event->action,
                                .reason = event->reason,
                                .amount = event->amount};
        entry->agent.robot = event->robot;
        if (event->kind == EVENT_HIT && !event->agent.id) entry->agent.at = entry->other.at;
        if (event->kind == EVENT_SPAWN) entry->agent.at = event->at;
    }
}

const JournalEntry *journal_recent(const Journal *journal, int age) {
    if (age >= JOURNAL_SIZE || age >= journal->written) return NULL;
    return &journal->ring[(journal->written - 1 - age) % JOURNAL_SIZE];
}

static void add_party(const World *world, const char *before, Party party, Text *out) {
    if (party.id)
        text_format(out, "%s%s #%u", before, world->robot_specs.items[party.robot].name.text, party.id);
}

static void describe_details(const JournalEntry *entry, const World *world, Text *out) {
    const char *action = entry->action == NO_ACTION ? "" : world->action_specs.items[entry->action].name.text;
    switch (entry->kind) {
    case EVENT_SPAWN: text_format(out, " at %g, %g", entry->agent.at.x, entry->agent.at.y); break;
    case EVENT_ACTION:
        text_format(out, " starts %s", action);
        add_party(world, " at ", entry->other, out);
        break;
    case EVENT_CANCEL:
        text_format(out, " breaks off %s (%s)", action, END_REASON_NAMES[entry->reason]);
        break;
    case EVENT_HIT:
        add_party(world, " hits ", entry->other, out);
        text_format(out, " with %s for %g", action, entry->amount);
        break;
    default:
        if (*action) text_format(out, ": %s", action);
        add_party(world, " from ", entry->other, out);
        break;
    }
}

void journal_describe(const Journal *journal, const World *world, int count, Text *out) {
    for (int age = count - 1; age >= 0; age--) {
        const JournalEntry *entry = journal_recent(journal, age);
        if (!entry) continue;
        text_format(out, "  tick %-5lld %-7s ", (long long)entry->tick, EVENT_NAMES[entry->kind]);
        add_party(world, "", entry->agent, out);
        if (!entry->agent.id) text_add(out, "a hazard");
        describe_details(entry, world, out);
        text_add(out, "\n");
    }
}
