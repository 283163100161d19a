/* A beam search that deals a table's words to its cells, one word at a time.
 *
 * Wrapping is greedy, which rules out most deals: a line fits its column, a cell goes on only where
 * its next word did not fit, and a cell that skips a line is finished. Where a ruler gives only a
 * least width, each deal carries the range of widths that it still allows.
 *
 * It is in C because a report takes some hundred thousand moves. What is known of words stays in
 * scoring.py, which asking.c calls.
 */
#ifndef SFSAUDIT_BEAM_H
#define SFSAUDIT_BEAM_H

#include <Python.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define MOST_COLUMNS 8
#define MOST_DEALS 1000
#define UNLIMITED (1 << 30)
#define NEVER (-1e6)
/* A cell's words are counted up to here. */
#define LONGEST_COUNT 6
#define UNBALANCED (-2.5)
/* A rival that comes this close to the best deal makes the borders on which they differ a guess. */
#define DOUBT_MARGIN 5.0
#define NO_STEP (-1)

typedef struct {
    int low, high, usual; /* widths */
    int is_typed, is_text;
    double empty, counts[LONGEST_COUNT + 1]; /* scores of holding no word, and so many */
} Column;

typedef struct {
    Column columns[MOST_COLUMNS];
    int count;
    long long room; /* for all columns together */
    int is_wrapped, is_numbered;
} Table;

/* `rooms` is the longest line that each column can hold; `score` says how likely the widths are. */
typedef struct {
    int lows[MOST_COLUMNS], highs[MOST_COLUMNS], rooms[MOST_COLUMNS];
    double score;
    bool is_possible;
} Bounds;

typedef enum { UNKNOWN = -1, NO, YES } Known;

typedef struct {
    int at, length;
    int head;     /* the length up to its first soft break */
    int brackets; /* opened less closed */
    int number;   /* its value as an item number, or -1 */
    int starts_with_digit;
    int closing;     /* its last character, if that is punctuation */
    int starts_line; /* a Known */
    double run_on;   /* the cost of a line break before it, inside an unwrapped cell */
    double opens[MOST_COLUMNS], holds[MOST_COLUMNS], closes[MOST_COLUMNS];
} Word;

/* An unfinished cell, or all zeros. `closes` is the score of ending it at its `last` word. */
typedef struct {
    int words, last, closing, used;
    bool in_brackets;
    double closes;
} Cell;

/* The last word went to `column`, whose line is now `used` long. `cells` has the row's others. */
typedef struct {
    double score;
    int column, used, words, item, step;
    bool in_brackets, on_first_line;
    Cell cells[MOST_COLUMNS];
    Bounds bounds;
} Deal;

/* From `word` on, a line of the cell in `column`. A glued line continues a word. */
typedef struct {
    int before, word;
    uint8_t column;
    bool starts_row, is_glued, is_forced;
    bool is_near_best; /* it lost narrowly to the best trail, or to another that did */
} Step;

typedef struct {
    int better, worse;
} Merger;

/* The steps of every deal, and the close calls between deals that had the same future. */
typedef struct {
    Step *steps;
    Merger *mergers;
    int step_count, step_room, merger_count, merger_room;
} Trails;

/* What Python said of the word in hand. A bit of `known` stands for each column. */
typedef struct {
    int left, width;
    unsigned known;
    double scores[MOST_COLUMNS];
} Answer;

#define MOST_ANSWERS 64

typedef struct {
    PyObject *opens_typed, *follows_typed, *joins_typed, *follows, *joins;
    Answer answers[MOST_ANSWERS];
    int count;
} Scorer;

typedef struct {
    Table table;
    int most_deals, most_alike, total_start;
    double margin;
    Scorer scorer;
    Trails trails;
    bool has_failed; /* a Python exception is set, and the results mean nothing */
    Word word, last_word;
    double floor, row_gain;
    /* The beam, and what it becomes: first the deals that `stayed` in their line, then the rest. */
    Deal *deals, *next, **ranked;
    int deal_count, next_count, stayed;
} Search;

/* Hidden, or another library's function of the same name could be linked in their place. */
#ifdef __GNUC__
#pragma GCC visibility push(hidden)
#endif

/* bounds.c */
Bounds first_bounds(const Table *table);
Bounds at_least(const Table *table, const Bounds *bounds, int column, int width);
Bounds at_most(const Table *table, const Bounds *bounds, int column, int width);
bool same_bounds(const Bounds *one, const Bounds *other);

/* asking.c: scores of the word in hand. A `width` of 0 is a soft break. */
double opens(Search *search, int column);
double follows(Search *search, int column, int left);
double joins(Search *search, int column, int left, int width);
bool read_scores(PyObject *list, int count, double *scores);

/* moves.c */
void stay(Search *search);
void leave(Search *search, const Deal *deal);
void start_row(Search *search, Deal *deal, double score);
void force(Search *search);
bool is_alone(const Search *search, const Deal *deal);
bool same_cells(const Search *search, const Deal *one, const Deal *other);

/* search.c */
bool allocate(Search *search);
void release(Search *search);
void deal_word(Search *search, const Word *word);
const Deal *best_deal(Search *search);

/* trails.c. `doubts` has a bit for each rival column of each word. */
int add_step(Search *search, Step step);
void add_merger(Search *search, int better, int worse);
void find_doubts(Search *search, const Deal *best, unsigned *doubts);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#endif
