/* The steps that led to each deal, and where close rivals of the best stepped otherwise. */
#include "beam.h"

#define LONGEST_DETOUR 300

/* Returns `items` with room for one more, or NULL once the search has failed. */
static void *with_room(Search *search, void *items, size_t size, int count, int *room) {
    if (search->has_failed) {
        return NULL;
    }
    if (count < *room) {
        return items;
    }
    size_t wanted = Py_MAX(2 * (size_t)count, 1024);
    items = wanted <= INT_MAX / size ? PyMem_Realloc(items, wanted * size) : NULL;
    if (!items) {
        PyErr_NoMemory();
        search->has_failed = true;
        return NULL;
    }
    *room = (int)wanted;
    return items;
}

/* Records a step of the word in hand, and returns its number. */
int add_step(Search *search, Step step) {
    Trails *trails = &search->trails;
    Step *steps =
        with_room(search, trails->steps, sizeof(Step), trails->step_count, &trails->step_room);
    if (!steps) {
        return NO_STEP;
    }
    step.word = search->word.at;
    trails->steps = steps;
    steps[trails->step_count] = step;
    return trails->step_count++;
}

void add_merger(Search *search, int better, int worse) {
    Trails *trails = &search->trails;
    Merger *mergers = with_room(search, trails->mergers, sizeof(Merger), trails->merger_count,
                                &trails->merger_room);
    if (mergers) {
        trails->mergers = mergers;
        mergers[trails->merger_count++] = (Merger){better, worse};
    }
}

/* Walks back from `last` until the two trails meet. */
static void compare(const Step *steps, int ours, int theirs, int last, unsigned *doubts) {
    for (int word = last; word >= 0 && word > last + 1 - LONGEST_DETOUR; word--) {
        while (ours != NO_STEP && steps[ours].word > word) {
            ours = steps[ours].before;
        }
        while (theirs != NO_STEP && steps[theirs].word > word) {
            theirs = steps[theirs].before;
        }
        if (ours == theirs || ours == NO_STEP || theirs == NO_STEP) {
            return;
        }
        if (steps[ours].column != steps[theirs].column) {
            doubts[word] |= 1u << steps[theirs].column;
        }
    }
}

void find_doubts(Search *search, const Deal *best, unsigned *doubts) {
    Step *steps = search->trails.steps;
    for (const Deal *rival = search->deals; rival < search->deals + search->deal_count; rival++) {
        if (best->score - rival->score < DOUBT_MARGIN) {
            compare(steps, best->step, rival->step, search->word.at, doubts);
        }
    }
    int unseen = search->trails.merger_count;
    for (int at = best->step; at != NO_STEP; at = steps[at].before) {
        int word = steps[at].word;
        steps[at].is_near_best = true;
        doubts[word] |= steps[at].is_forced ? (1u << search->table.count) - 1 : 0;
        for (; unseen && steps[search->trails.mergers[unseen - 1].better].word >= word; unseen--) {
            Merger merger = search->trails.mergers[unseen - 1];
            if (steps[merger.better].is_near_best) {
                steps[merger.worse].is_near_best = true;
                compare(steps, at, merger.worse, word, doubts);
            }
        }
    }
}
