/* The places where the word in hand can go, from one reading. */
#include "beam.h"

#define SKIPPED_ITEM (-4.0)
#define STRAY_ITEM (-11.0)
#define FORCED (-20.0)
/* What the author typed can end a line early: a second space, or a line break of their own. */
#define EARLY_BREAK (-6.0)
#define OWN_BREAK (-8.0)
/* One word seldom raises a score by more, so a reading further behind is not worth moving. */
#define BEST_GAIN 5.0

/* A way for a cell to go on in its next line, in a column no wider than `widest`. */
typedef struct {
    double gain;
    int widest, words;
    bool is_glued;
} Way;

static const Cell NO_CELL = {0};

/* Whether the reading's own cell is the last of its row that can go on. */
bool is_alone(const Reading *reading) { return !reading->cells_hash && !reading->on_first_line; }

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

static Reading *twin_of(Search *search, const Reading *reading) {
    for (int at = search->stayed; at < search->next_count; at++) {
        Reading *other = &search->next[at];
        if (other->cells_hash == reading->cells_hash && other->column == reading->column &&
            other->item == reading->item && other->in_brackets == reading->in_brackets &&
            other->on_first_line == reading->on_first_line &&
            same_bounds(&other->bounds, &reading->bounds)) {
            return other;
        }
    }
    return NULL;
}

/* Notes the word's brackets in the reading, and returns the cost of any that do not pair. */
static double take_brackets(const Search *search, Reading *reading) {
    int change = search->word.brackets;
    bool was_in_brackets = reading->in_brackets;
    reading->in_brackets = change ? change > 0 : was_in_brackets;
    return change && was_in_brackets == reading->in_brackets ? UNBALANCED : 0;
}

/* Keeps a reading that moves the word to a new line of a cell, unless its twin is better. */
static void offer(Search *search, Reading *reading, bool is_glued) {
    reading->score += take_brackets(search, reading);
    reading->used = search->word.length;
    reading->cells_hash = hash_of(&search->table, reading->cells);
    reading->step = add_step(search, (Step){.before = reading->step,
                                         .column = (uint8_t)reading->column,
                                         .starts_row = reading->on_first_line && !reading->column,
                                         .is_glued = is_glued});
    Reading *twin = twin_of(search, reading);
    bool has_lost = twin && twin->score >= reading->score;
    if (twin && fabs(twin->score - reading->score) < search->doubt) {
        const Reading *better = has_lost ? twin : reading, *worse = has_lost ? reading : twin;
        add_merge(search, better->step, worse->step, better->score - worse->score);
    }
    if (!has_lost) {
        *(twin ? twin : &search->next[search->next_count++]) = *reading;
        search->floor = Py_MAX(search->floor, reading->score - search->margin);
    }
}

/* Tries the word as the first of a cell. */
static void open_cell(Search *search, const Reading *from, double score, int column) {
    if (search->word.length > from->bounds.rooms[column]) {
        return;
    }
    score += opens(search, column);
    if (score >= search->floor) {
        Reading reading = *from;
        reading.score = score;
        reading.column = column;
        reading.words = 1;
        reading.in_brackets = false;
        reading.on_first_line = true;
        offer(search, &reading, false);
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
static void resume_cell(Search *search, const Reading *from, double score, int column) {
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
        Reading reading = *from;
        reading.score = score + way->gain;
        if (way->widest < bounds->highs[column]) {
            reading.bounds = at_most(&search->table, bounds, column, way->widest);
            reading.score += reading.bounds.score - bounds->score;
            if (reading.score < search->floor || !reading.bounds.is_possible || length > way->widest) {
                continue;
            }
        }
        reading.column = column;
        reading.words = way->words;
        reading.in_brackets = cell->in_brackets;
        reading.on_first_line = false;
        reading.cells[column] = NO_CELL;
        offer(search, &reading, way->is_glued);
    }
}

/* Tries the word as the first of a row. This spends `reading`. */
void start_row(Search *search, Reading *reading, double score) {
    if (search->table.is_numbered) {
        int due = reading->item + 1;
        reading->item = search->word.number < 0 ? due : search->word.number;
        score += reading->item == due ? 0 : reading->item == due + 1 ? SKIPPED_ITEM : STRAY_ITEM;
    }
    memset(reading->cells, 0, sizeof reading->cells);
    open_cell(search, reading, score, 0);
}

/* Ends a cell, once the word was tried in it if it `may_go_on`. Returns the score after that. */
static double pass_cell(Search *search, Reading *reading, double score, int column, bool may_go_on) {
    Cell *cell = &reading->cells[column];
    if (cell->words && may_go_on) {
        resume_cell(search, reading, score, column);
    }
    score += cell->closes;
    *cell = NO_CELL;
    return score;
}

static Cell own_cell(const Search *search, const Reading *reading, double closes) {
    const Word *last = &search->last_word;
    return (Cell){reading->words, last->at, last->closing, reading->used, reading->in_brackets, closes};
}

/* Tries the word in a later column, on the row's next line, and in a new row. */
void leave(Search *search, const Reading *from) {
    const Table *table = &search->table;
    int column = from->column, low = from->bounds.lows[column];
    bool may_share_line = search->word.starts_line != YES;
    double score = from->score;
    double closes = search->last_word.closes[column] + UNBALANCED * from->in_brackets;
    if (may_share_line && from->used + search->word.head < low && is_alone(from) &&
        score + closes + search->row_gain < search->floor) {
        return;
    }
    Reading reading = *from;
    if (from->used > low) {
        reading.bounds = at_least(table, &from->bounds, column, from->used);
        score = score - from->bounds.score + reading.bounds.score;
    }
    reading.cells[column] = own_cell(search, from, closes);
    for (int later = column + 1; later < table->count; later++) {
        if (!from->on_first_line) {
            score = pass_cell(search, &reading, score, later, may_share_line);
            continue;
        }
        if (may_share_line) {
            open_cell(search, &reading, score, later);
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
        score = pass_cell(search, &reading, score, earlier, table->is_wrapped);
    }
    if (score + search->row_gain >= search->floor) {
        start_row(search, &reading, score);
    }
}

/* Tries the word on the same line of the same cell, in every reading. */
void stay(Search *search) {
    int added = search->word.length + 1;
    double best = NEVER;
    for (const Reading *from = search->kept; from < search->kept + search->kept_count; from++) {
        if (from->used + added > from->bounds.rooms[from->column]) {
            continue;
        }
        Reading reading = *from;
        double gain = follows(search, reading.column, search->last_word.at) + search->word.run_on;
        if (reading.words < LONGEST_COUNT) {
            gain += search->table.columns[reading.column].counts[++reading.words];
        }
        reading.score += gain + take_brackets(search, &reading);
        reading.used += added;
        if (reading.score > NEVER / 2) {
            search->next[search->next_count++] = reading;
            best = Py_MAX(best, reading.score);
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
    for (Reading *reading = search->kept; reading < search->kept + search->kept_count; reading++) {
        reading->cells[reading->column] = own_cell(search, reading, 0);
        reading->cells[column] = NO_CELL;
        reading->cells_hash = hash_of(&search->table, reading->cells);
        reading->score += FORCED;
        reading->column = column;
        reading->used = Py_MIN(search->word.length, reading->bounds.rooms[column]);
        reading->words = LONGEST_COUNT;
        reading->in_brackets = reading->on_first_line = false;
        reading->step = add_step(
            search, (Step){.before = reading->step, .column = (uint8_t)column, .is_forced = true});
    }
}
