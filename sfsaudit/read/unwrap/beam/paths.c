/* The steps that led to each reading, and where close rivals of the best stepped otherwise. */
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
    Paths *paths = &search->paths;
    Step *steps =
        with_room(search, paths->steps, sizeof(Step), paths->step_count, &paths->step_room);
    if (!steps) {
        return NO_STEP;
    }
    step.word = search->word.at;
    step.loss = INFINITY;
    paths->steps = steps;
    steps[paths->step_count] = step;
    return paths->step_count++;
}

void add_merge(Search *search, int better, int worse, double gap) {
    Paths *paths = &search->paths;
    Merge *merges = with_room(search, paths->merges, sizeof(Merge), paths->merge_count,
                                &paths->merge_room);
    if (merges) {
        paths->merges = merges;
        merges[paths->merge_count++] = (Merge){better, worse, search->word.at, gap};
    }
}

static void place_best(const Search *search, Place *places) {
    Step *steps = search->paths.steps;
    int word = search->word.at;
    for (int at = search->best.step; at != NO_STEP; at = steps[at].before) {
        Step *step = &steps[at];
        step->loss = 0;
        for (; word >= step->word; word--) {
            bool is_first = word == step->word;
            Place *place = &places[word];
            *place = (Place){.column = step->column,
                             .starts_row = is_first && step->starts_row,
                             .is_glued = is_first && step->is_glued};
            /* A forced word could belong anywhere. */
            for (int other = 0; other <= OTHER_ROW; other++) {
                bool is_open = other < search->table.count || other == OTHER_ROW;
                place->gaps[other] = is_first && step->is_forced && is_open ? 0 : INFINITY;
            }
        }
    }
}

static void compare(Place *place, const Step *step, bool is_first, double loss) {
    if (place->column != step->column || place->is_glued != (is_first && step->is_glued)) {
        place->gaps[step->column] = Py_MIN(place->gaps[step->column], loss);
    }
    if (place->starts_row != (is_first && step->starts_row)) {
        place->gaps[OTHER_ROW] = Py_MIN(place->gaps[OTHER_ROW], loss);
    }
}

/* Walks back along a rival's path from `word`, until it meets one that loses no more. */
static void follow(Search *search, int at, int word, double loss, Place *places) {
    int first = word - LONGEST_DETOUR;
    while (loss < search->doubt && at != NO_STEP && word > first) {
        Step *step = &search->paths.steps[at];
        for (; word >= step->word && word > first; word--) {
            compare(&places[word], step, word == step->word, loss);
        }
        if (step->loss <= loss) {
            return;
        }
        step->loss = loss;
        at = step->before;
    }
}

/* Later merges come first, since they settle what the winners of earlier ones lose. */
void find_rivals(Search *search, Place *places) {
    const Paths *paths = &search->paths;
    place_best(search, places);
    for (int at = 0; at < paths->merge_count; at++) {
        Merge ending = paths->merges[at];
        if (ending.better == NO_STEP) {
            follow(search, ending.worse, search->word.at, search->best.score + ending.gap, places);
        }
    }
    for (int at = paths->merge_count - 1; at >= 0; at--) {
        Merge merge = paths->merges[at];
        if (merge.better != NO_STEP) {
            double loss = paths->steps[merge.better].loss + merge.gap;
            follow(search, merge.worse, merge.word, loss, places);
        }
    }
}
