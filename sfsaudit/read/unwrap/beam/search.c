/* The beam: which readings are kept from one word to the next, and which one wins. */
#include "beam.h"

#include <stdlib.h>

bool allocate(Search *search) {
    /* A reading can stay, start a row, or go on in three ways in each column. */
    size_t most_next = (size_t)search->beam_size * (size_t)(2 + 3 * search->table.count);
    search->best.step = NO_STEP;
    search->kept = PyMem_New(Reading, (size_t)search->beam_size);
    search->next = PyMem_New(Reading, most_next);
    search->ranked = PyMem_New(Reading *, most_next);
    if (!search->kept || !search->next || !search->ranked) {
        PyErr_NoMemory();
        return false;
    }
    return true;
}

void release(Search *search) {
    PyMem_Free(search->kept);
    PyMem_Free(search->next);
    PyMem_Free(search->ranked);
    PyMem_Free(search->paths.steps);
    PyMem_Free(search->paths.merges);
}

/* Ends the reading's row after `last`. */
static void finish(const Table *table, Reading *reading, const Word *last) {
    int column = reading->column;
    double open = 0, empty = 0, before = reading->bounds.score;
    for (int at = 0; at < table->count; at++) {
        open += reading->cells[at].closes;
        empty += reading->on_first_line && at > column ? table->columns[at].empty : 0;
    }
    int width = Py_MAX(reading->used, reading->bounds.lows[column]);
    reading->bounds = at_least(table, &reading->bounds, column, width);
    reading->score += last->closes[column] + UNBALANCED * reading->in_brackets;
    reading->score += open;
    reading->score += empty + reading->bounds.score - before;
}

static int by_score(const void *left, const void *right) {
    const Reading *one = *(Reading *const *)left, *other = *(Reading *const *)right;
    if (one->score != other->score) {
        return one->score > other->score ? -1 : 1;
    }
    return one < other ? -1 : one > other;
}

/* Lists the next readings that reach the floor, best first and equals in their order. */
static int rank(Search *search) {
    int count = 0;
    for (Reading *reading = search->next; reading < search->next + search->next_count; reading++) {
        if (reading->score >= search->floor) {
            search->ranked[count++] = reading;
        }
    }
    qsort(search->ranked, (size_t)count, sizeof(Reading *), by_score);
    return count;
}

/* Such readings differ only in their widths, or in where a row's last open cell breaks its lines. */
static bool are_alike(const Reading *one, const Reading *other) {
    if (one->cells_hash != other->cells_hash || one->column != other->column ||
        one->on_first_line != other->on_first_line) {
        return false;
    }
    return is_alone(one) ? one->item == other->item : one->used == other->used;
}

/* A reading that gives way to its like is a rival of whatever becomes of that one. */
static void give_way(Search *search, Reading *kept, const Reading *dropped) {
    double gap = kept->score - dropped->score;
    if (gap < search->doubt && !search->has_failed) {
        if (search->paths.steps[kept->step].word != search->word.at) {
            Step waypoint = {.before = kept->step, .column = (uint8_t)kept->column};
            waypoint.is_waypoint = true;
            kept->step = add_step(search, waypoint);
        }
        add_merge(search, kept->step, dropped->step, gap);
    }
}

/* Keeps few readings with nearly the same future, or they would crowd out the rest. */
static void keep_varied(Search *search, int ranked) {
    search->kept_count = 0;
    for (int at = 0; at < ranked && search->kept_count < search->beam_size; at++) {
        const Reading *reading = search->ranked[at];
        Reading *first_alike = NULL, *better = NULL;
        int alike = 0;
        for (Reading *kept = search->kept; kept < search->kept + search->kept_count; kept++) {
            if (are_alike(kept, reading)) {
                first_alike = alike++ ? first_alike : kept;
                if (allows_all(&search->table, &kept->bounds, &reading->bounds)) {
                    better = kept;
                    break;
                }
            }
        }
        if (!better && alike < search->most_alike) {
            search->kept[search->kept_count++] = *reading;
        } else {
            give_way(search, better ? better : first_alike, reading);
        }
    }
}

static void note_ending(Search *search, const Reading *reading) {
    add_merge(search, NO_STEP, reading->step, -reading->score);
    if (search->best.step == NO_STEP || reading->score > search->best.score) {
        search->best = *reading;
    }
}

/* Tries the table as ended before the word, with the rest as prose. A sentence that stands where
 * the row's last cell is due is that cell. */
static void end_in_prose(Search *search) {
    for (int at = 0; at < search->kept_count; at++) {
        Reading reading = search->kept[at];
        if (reading.on_first_line && reading.column < search->table.count - 1 &&
            search->word.starts_line != YES) {
            continue;
        }
        finish(&search->table, &reading, &search->last_word);
        reading.score += search->word.as_prose;
        reading.step = add_step(search, (Step){.before = reading.step, .column = PROSE});
        note_ending(search, &reading);
    }
}

/* The word must start a row: it is the table's first, or the label of its total. */
static void start_rows(Search *search) {
    if (!search->word.at) {
        Reading first = {.step = NO_STEP, .bounds = first_bounds(&search->table)};
        start_row(search, &first, 0);
    }
    for (int at = 0; at < search->kept_count; at++) {
        Reading reading = search->kept[at];
        finish(&search->table, &reading, &search->last_word);
        reading.item = 0;
        start_row(search, &reading, reading.score);
    }
    if (!search->next_count) {
        force(search);
        return;
    }
    search->kept_count = search->next_count;
    memcpy(search->kept, search->next, (size_t)search->next_count * sizeof(Reading));
}

static void advance(Search *search) {
    bool may_start_row = !search->table.is_numbered || search->word.starts_with_digit;
    search->row_gain = may_start_row ? opens(search, 0) : NEVER;
    if (search->word.starts_line != YES || !search->table.is_wrapped) {
        stay(search);
    }
    for (int at = 0; at < search->kept_count; at++) {
        leave(search, &search->kept[at]);
    }
    int ranked = rank(search);
    if (ranked) {
        keep_varied(search, ranked);
    } else {
        force(search);
    }
}

/* Leaves no reading only if the first word can begin no row. */
void place_word(Search *search, const Word *word) {
    search->last_word = search->word;
    search->word = *word;
    search->next_count = search->stayed = search->answer_count = 0;
    search->floor = NEVER / 2;
    if (word->as_prose > NEVER / 2) {
        end_in_prose(search);
    }
    if (!word->at || word->at == search->total_start) {
        start_rows(search);
    } else {
        advance(search);
    }
}

/* Finishes every reading, after the table's last word. */
void end_readings(Search *search) {
    for (Reading *reading = search->kept; reading < search->kept + search->kept_count; reading++) {
        finish(&search->table, reading, &search->word);
        note_ending(search, reading);
    }
}
