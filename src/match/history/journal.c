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
