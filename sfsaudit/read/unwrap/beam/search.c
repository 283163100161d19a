/* The beam: which deals are kept from one word to the next, and which one wins. */
#include "beam.h"

bool allocate(Search *search) {
    /* A deal can stay, start a row, or go on in three ways in each column. */
    size_t most_next = (size_t)search->most_deals * (size_t)(2 + 3 * search->table.count);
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

/* Lists the next deals that reach the floor, best first and equals in their order. */
static int rank(Search *search) {
    int count = 0;
    for (Deal *deal = search->next; deal < search->next + search->next_count; deal++) {
        if (deal->score >= search->floor) {
            int at = count++;
            for (; at && search->ranked[at - 1]->score < deal->score; at--) {
                search->ranked[at] = search->ranked[at - 1];
            }
            search->ranked[at] = deal;
        }
    }
    return count;
}

/* Such deals differ only in their widths, or in where a row's last open cell breaks its lines. */
static bool are_alike(const Search *search, const Deal *one, const Deal *other) {
    if (one->column != other->column) {
        return false;
    }
    bool alone = is_alone(search, one);
    if (alone != is_alone(search, other)) {
        return false;
    }
    return alone ? one->item == other->item
                 : one->used == other->used && same_cells(search, one, other);
}

/* Keeps few deals with nearly the same future, or they would crowd out the rest. */
static void keep_varied(Search *search, int ranked) {
    search->deal_count = 0;
    for (int at = 0; at < ranked && search->deal_count < search->most_deals; at++) {
        int alike = 0;
        for (int kept = 0; kept < search->deal_count; kept++) {
            alike += are_alike(search, &search->deals[kept], search->ranked[at]);
        }
        if (alike < search->most_alike) {
            search->deals[search->deal_count++] = *search->ranked[at];
        }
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
    if (!word->at || word->at == search->total_start) {
        start_rows(search);
    } else {
        advance(search);
    }
}

/* Finishes every deal, after the table's last word. */
const Deal *best_deal(Search *search) {
    const Deal *best = search->deals;
    for (Deal *deal = search->deals; deal < search->deals + search->deal_count; deal++) {
        finish(&search->table, deal, &search->word);
        best = deal->score >= best->score ? deal : best;
    }
    return best;
}
