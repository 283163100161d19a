/* The places where the word in hand can go, from one deal. */
#include "beam.h"

#define SKIPPED_ITEM (-4.0)
#define STRAY_ITEM (-11.0)
#define FORCED (-20.0)
/* What the author typed can end a line early: a second space, or a line break of their own. */
#define EARLY_BREAK (-6.0)
#define OWN_BREAK (-8.0)
/* One word seldom raises a score by more, so a deal further behind is not worth moving. */
#define BEST_GAIN 5.0

/* A way for a cell to go on in its next line, in a column no wider than `widest`. */
typedef struct {
    double gain;
    int widest, words;
    bool is_glued;
} Way;

static const Cell NO_CELL = {0};

/* Whether the deal's own cell is the last of its row that can go on. */
bool is_alone(const Deal *deal) { return !deal->cells_hash && !deal->on_first_line; }

static uint64_t hash_of(const Table *table, const Cell *cells) {
    uint64_t hash = 0;
    for (int at = 0; at < table->count; at++) {
        const Cell *cell = &cells[at];
        if (cell->words) {
            uint64_t small = (uint64_t)(at << 4 | cell->words << 1 | cell->in_brackets);
            hash ^= (uint64_t)cell->last << 36 ^ (uint64_t)cell->used << 8 ^ small;
            hash *= 0x9E3779B97F4A7C15u;
            hash ^= hash >> 32;
        }
    }
    return hash;
}

static Deal *twin_of(Search *search, const Deal *deal) {
    for (int at = search->stayed; at < search->next_count; at++) {
        Deal *other = &search->next[at];
        if (other->cells_hash == deal->cells_hash && other->column == deal->column &&
            other->item == deal->item && other->in_brackets == deal->in_brackets &&
            other->on_first_line == deal->on_first_line &&
            same_bounds(&other->bounds, &deal->bounds)) {
            return other;
        }
    }
    return NULL;
}

/* Notes the word's brackets in the deal, and returns the cost of any that do not pair. */
static double take_brackets(const Search *search, Deal *deal) {
    int change = search->word.brackets;
    bool was_in_brackets = deal->in_brackets;
    deal->in_brackets = change ? change > 0 : was_in_brackets;
    return change && was_in_brackets == deal->in_brackets ? UNBALANCED : 0;
}

/* Keeps a deal that moves the word to a new line of a cell, unless its twin is better. */
static void offer(Search *search, Deal *deal, bool is_glued) {
    deal->score += take_brackets(search, deal);
    deal->used = search->word.length;
    deal->cells_hash = hash_of(&search->table, deal->cells);
    deal->step = add_step(search, (Step){.before = deal->step,
                                         .column = (uint8_t)deal->column,
                                         .starts_row = deal->on_first_line && !deal->column,
                                         .is_glued = is_glued});
    Deal *twin = twin_of(search, deal);
    bool has_lost = twin && twin->score >= deal->score;
    if (twin && fabs(twin->score - deal->score) < search->doubt) {
        const Deal *better = has_lost ? twin : deal, *worse = has_lost ? deal : twin;
        add_merger(search, better->step, worse->step, better->score - worse->score);
    }
    if (!has_lost) {
        *(twin ? twin : &search->next[search->next_count++]) = *deal;
        search->floor = Py_MAX(search->floor, deal->score - search->margin);
    }
}

/* Tries the word as the first of a cell. */
static void open_cell(Search *search, const Deal *from, double score, int column) {
    if (search->word.length > from->bounds.rooms[column]) {
        return;
    }
    score += opens(search, column);
    if (score >= search->floor) {
        Deal deal = *from;
        deal.score = score;
        deal.column = column;
        deal.words = 1;
        deal.in_brackets = false;
        deal.on_first_line = true;
        offer(search, &deal, false);
    }
}

/* Finds how the word can start the cell's next line, in a column at least `low` wide. */
static int find_ways(Search *search, const Cell *cell, int column, int low, Way ways[3]) {
    int spare = low - cell->used - 1 - search->word.head;
    if (spare > 1 && cell->closing != '.' && cell->closing != ':') {
        return 0;
    }
    double apart = follows(search, column, cell->last);
    int more = cell->words, count = 0;
    if (more < LONGEST_COUNT) {
        apart += search->table.columns[column].counts[++more];
    }
    if (spare >= 0) {
        ways[0] = (Way){apart + (spare < 2 ? EARLY_BREAK : OWN_BREAK), UNLIMITED, more, false};
        return 1;
    }
    int widest = cell->used + search->word.head;
    ways[count++] = (Way){apart, widest, more, false};
    bool is_soft = cell->closing == '-' || cell->closing == '/' || search->word.starts_with_sign;
    if (is_soft && widest > low) {
        ways[count++] = (Way){joins(search, column, cell->last, 0), widest - 1, cell->words, true};
    }
    if (cell->used == low) {
        ways[count++] = (Way){joins(search, column, cell->last, low), low, cell->words, true};
    }
    return count;
}

/* Tries the word on the next line of a cell: as a new word, or as the rest of the last. */
static void resume_cell(Search *search, const Deal *from, double score, int column) {
    const Cell *cell = &from->cells[column];
    const Bounds *bounds = &from->bounds;
    int low = bounds->lows[column], length = search->word.length;
    bool had_room = cell->used + search->word.head < low;
    bool may_break = search->table.columns[column].is_text && score + EARLY_BREAK >= search->floor;
    if ((had_room && !may_break) || length > bounds->rooms[column]) {
        return;
    }
    Way ways[3];
    int count = find_ways(search, cell, column, low, ways);
    for (const Way *way = ways; way < ways + count; way++) {
        if (score + way->gain < search->floor) {
            continue;
        }
        Deal deal = *from;
        deal.score = score + way->gain;
        if (way->widest < bounds->highs[column]) {
            deal.bounds = at_most(&search->table, bounds, column, way->widest);
            deal.score += deal.bounds.score - bounds->score;
            if (deal.score < search->floor || !deal.bounds.is_possible || length > way->widest) {
                continue;
            }
        }
        deal.column = column;
        deal.words = way->words;
        deal.in_brackets = cell->in_brackets;
        deal.on_first_line = false;
        deal.cells[column] = NO_CELL;
        offer(search, &deal, way->is_glued);
    }
}

/* Tries the word as the first of a row. This spends `deal`. */
void start_row(Search *search, Deal *deal, double score) {
    if (search->table.is_numbered) {
        int due = deal->item + 1;
        deal->item = search->word.number < 0 ? due : search->word.number;
        score += deal->item == due ? 0 : deal->item == due + 1 ? SKIPPED_ITEM : STRAY_ITEM;
    }
    memset(deal->cells, 0, sizeof deal->cells);
    open_cell(search, deal, score, 0);
}

/* Ends a cell, once the word was tried in it if it `may_go_on`. Returns the score after that. */
static double pass_cell(Search *search, Deal *deal, double score, int column, bool may_go_on) {
    Cell *cell = &deal->cells[column];
    if (cell->words && may_go_on) {
        resume_cell(search, deal, score, column);
    }
    score += cell->closes;
    *cell = NO_CELL;
    return score;
}

static Cell own_cell(const Search *search, const Deal *deal, double closes) {
    const Word *last = &search->last_word;
    return (Cell){deal->words, last->at, last->closing, deal->used, deal->in_brackets, closes};
}

/* Tries the word in a later column, on the row's next line, and in a new row. */
void leave(Search *search, const Deal *from) {
    const Table *table = &search->table;
    int column = from->column, low = from->bounds.lows[column];
    bool may_share_line = search->word.starts_line != YES;
    double score = from->score;
    double closes = search->last_word.closes[column] + UNBALANCED * from->in_brackets;
    if (may_share_line && from->used + search->word.head < low && is_alone(from) &&
        score + closes + search->row_gain < search->floor) {
        return;
    }
    Deal deal = *from;
    if (from->used > low) {
        deal.bounds = at_least(table, &from->bounds, column, from->used);
        score = score - from->bounds.score + deal.bounds.score;
    }
    deal.cells[column] = own_cell(search, from, closes);
    for (int later = column + 1; later < table->count; later++) {
        if (!from->on_first_line) {
            score = pass_cell(search, &deal, score, later, may_share_line);
            continue;
        }
        if (may_share_line) {
            open_cell(search, &deal, score, later);
        }
        score += table->columns[later].empty;
        if (score + BEST_GAIN < search->floor) {
            return;
        }
    }
    if (search->word.starts_line == NO || score + BEST_GAIN < search->floor) {
        return;
    }
    for (int earlier = 0; earlier <= column; earlier++) {
        score = pass_cell(search, &deal, score, earlier, table->is_wrapped);
    }
    if (score + search->row_gain >= search->floor) {
        start_row(search, &deal, score);
    }
}

/* Tries the word on the same line of the same cell, in every deal. */
void stay(Search *search) {
    int added = search->word.length + 1;
    double best = NEVER;
    for (const Deal *from = search->deals; from < search->deals + search->deal_count; from++) {
        if (from->used + added > from->bounds.rooms[from->column]) {
            continue;
        }
        Deal deal = *from;
        double gain = follows(search, deal.column, search->last_word.at) + search->word.run_on;
        if (deal.words < LONGEST_COUNT) {
            gain += search->table.columns[deal.column].counts[++deal.words];
        }
        deal.score += gain + take_brackets(search, &deal);
        deal.used += added;
        if (deal.score > NEVER / 2) {
            search->next[search->next_count++] = deal;
            best = Py_MAX(best, deal.score);
            search->floor = best - search->margin;
        }
    }
    search->stayed = search->next_count;
}

/* No wrapping explains the word, as after an edit. Keeps it, in the running text. */
void force(Search *search) {
    int column = 0;
    while (column < search->table.count - 1 && !search->table.columns[column].is_text) {
        column++;
    }
    for (Deal *deal = search->deals; deal < search->deals + search->deal_count; deal++) {
        deal->cells[deal->column] = own_cell(search, deal, 0);
        deal->cells[column] = NO_CELL;
        deal->cells_hash = hash_of(&search->table, deal->cells);
        deal->score += FORCED;
        deal->column = column;
        deal->used = Py_MIN(search->word.length, deal->bounds.rooms[column]);
        deal->words = LONGEST_COUNT;
        deal->in_brackets = deal->on_first_line = false;
        deal->step = add_step(
            search, (Step){.before = deal->step, .column = (uint8_t)column, .is_forced = true});
    }
}
