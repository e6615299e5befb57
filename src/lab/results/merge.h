// Makes one sweep of the rows that several files have given, and finds what is missing or doubled.
#pragma once

#include "lab/results/results.h"

// Drops doubled runs, and puts the rest in the sweep's order. What is missing or doubled gets a line in
// `problems`, and what is only doubtful one in `notes`. Fails if the rows are not of one experiment.
bool merge_results(Results *results, StringList *problems, StringList *notes, Fault *fault);
// Before that: the shards that the rows come from, such as "2/4", as far as their files show it.
void merge_list_shards(const Results *results, StringList *shards);
