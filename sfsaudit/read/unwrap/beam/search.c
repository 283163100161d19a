/* The beam: which deals are kept from one word to the next, and which one wins. */
#include "beam.h"

#include <stdlib.h>

bool allocate(Search *search) {
    /* A deal can stay, start a row, or go on in three ways in each column. */
    size_t most_next = (size_t)search->most_deals * (size_t)(2 + 3 * search->table.count);
    search->best.step = NO_STEP;
    search->deals = PyMem_New(Deal, (size_t)search->most_deals);
    search->next = PyMem_New(Deal, most_next);
    search->ranked = PyMem_New(Deal *, most_next);
    if (!search->deals || !search->next || !search->ranked) {
        PyErr_NoMemory();
        return false;
    }
    return true;
}

void release(Search *search) {
    PyMem_Free(search->deals);
    PyMem_Free(search->next);
    PyMem_Free(search->ranked);
    PyMem_Free(search->trails.steps);
    PyMem_Free(search->trails.mergers);
}

/* Ends the deal's row after `last`. */
static void finish(const Table *table, Deal *deal, const Word *last) {
    int column = deal->column;
    double open = 0, empty = 0, before = deal->bounds.score;
    for (int at = 0; at < table->count; at++) {
        open += deal->cells[at].closes;
        empty += deal->on_first_line && at > column ? table->columns[at].empty : 0;
    }
    int width = Py_MAX(deal->used, deal->bounds.lows[column]);
    deal->bounds = at_least(table, &deal->bounds, column, width);
    deal->score += last->closes[column] + UNBALANCED * deal->in_brackets;
    deal->score += open;
    deal->score += empty + deal->bounds.score - before;
}

static int by_score(const void *left, const void *right) {
    const Deal *one = *(Deal *const *)left, *other = *(Deal *const *)right;
    if (one->score != other->score) {
        return one->score > other->score ? -1 : 1;
    }
    return one < other ? -1 : one > other;
}

/* Lists the next deals that reach the floor, best first and equals in their order. */
static int rank(Search *search) {
    int count = 0;
    for (Deal *deal = search->next; deal < search->next + search->next_count; deal++) {
        if (deal->score >= search->floor) {
            search->ranked[count++] = deal;
        }
    }
    qsort(search->ranked, (size_t)count, sizeof(Deal *), by_score);
    return count;
}

/* Such deals differ only in their widths, or in where a row's last open cell breaks its lines. */
static bool are_alike(const Deal *one, const Deal *other) {
    if (one->cells_hash != other->cells_hash || one->column != other->column ||
        one->on_first_line != other->on_first_line) {
        return false;
    }
    return is_alone(one) ? one->item == other->item : one->used == other->used;
}

/* A deal that gives way to its like is a rival of whatever becomes of that one. */
static void give_way(Search *search, Deal *kept, const Deal *dropped) {
    double gap = kept->score - dropped->score;
    if (gap < search->doubt && !search->has_failed) {
        if (search->trails.steps[kept->step].word != search->word.at) {
            Step waypoint = {.before = kept->step, .column = (uint8_t)kept->column};
            waypoint.is_waypoint = true;
            kept->step = add_step(search, waypoint);
        }
        add_merger(search, kept->step, dropped->step, gap);
    }
}

/* Keeps few deals with nearly the same future, or they would crowd out the rest. */
static void keep_varied(Search *search, int ranked) {
    search->deal_count = 0;
    for (int at = 0; at < ranked && search->deal_count < search->most_deals; at++) {
        const Deal *deal = search->ranked[at];
        Deal *first_alike = NULL, *better = NULL;
        int alike = 0;
        for (Deal *kept = search->deals; kept < search->deals + search->deal_count; kept++) {
            if (are_alike(kept, deal)) {
                first_alike = alike++ ? first_alike : kept;
                if (allows_all(&search->table, &kept->bounds, &deal->bounds)) {
                    better = kept;
                    break;
                }
            }
        }
        if (!better && alike < search->most_alike) {
            search->deals[search->deal_count++] = *deal;
        } else {
            give_way(search, better ? better : first_alike, deal);
        }
    }
}

static void note_ending(Search *search, const Deal *deal) {
    add_merger(search, NO_STEP, deal->step, -deal->score);
    if (search->best.step == NO_STEP || deal->score > search->best.score) {
        search->best = *deal;
    }
}

/* Tries the table as ended before the word, with the rest as prose. A sentence that stands where
 * the row's last cell is due is that cell. */
static void end_in_prose(Search *search) {
    for (int at = 0; at < search->deal_count; at++) {
        Deal deal = search->deals[at];
        if (deal.on_first_line && deal.column < search->table.count - 1 &&
            search->word.starts_line != YES) {
            continue;
        }
        finish(&search->table, &deal, &search->last_word);
        deal.score += search->word.as_prose;
        deal.step = add_step(search, (Step){.before = deal.step, .column = PROSE});
        note_ending(search, &deal);
    }
}

/* The word must start a row: it is the table's first, or the label of its total. */
static void start_rows(Search *search) {
    if (!search->word.at) {
        Deal first = {.step = NO_STEP, .bounds = first_bounds(&search->table)};
        start_row(search, &first, 0);
    }
    for (int at = 0; at < search->deal_count; at++) {
        Deal deal = search->deals[at];
        finish(&search->table, &deal, &search->last_word);
        deal.item = 0;
        start_row(search, &deal, deal.score);
    }
    if (!search->next_count) {
        force(search);
        return;
    }
    search->deal_count = search->next_count;
    memcpy(search->deals, search->next, (size_t)search->next_count * sizeof(Deal));
}

static void advance(Search *search) {
    bool may_start_row = !search->table.is_numbered || search->word.starts_with_digit;
    search->row_gain = may_start_row ? opens(search, 0) : NEVER;
    if (search->word.starts_line != YES || !search->table.is_wrapped) {
        stay(search);
    }
    for (int at = 0; at < search->deal_count; at++) {
        leave(search, &search->deals[at]);
    }
    int ranked = rank(search);
    if (ranked) {
        keep_varied(search, ranked);
    } else {
        force(search);
    }
}

/* Leaves no deal only if the first word can begin no row. */
void deal_word(Search *search, const Word *word) {
    search->last_word = search->word;
    search->word = *word;
    search->next_count = search->stayed = search->scorer.count = 0;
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

/* Finishes every deal, after the table's last word. */
void end_deals(Search *search) {
    for (Deal *deal = search->deals; deal < search->deals + search->deal_count; deal++) {
        finish(&search->table, deal, &search->word);
        note_ending(search, deal);
    }
}
