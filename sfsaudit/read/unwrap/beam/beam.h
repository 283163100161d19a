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
#define NO_STEP (-1)
/* In place of a column: the word is prose below the table, or a row starts with it or does not. */
#define PROSE MOST_COLUMNS
#define OTHER_ROW (MOST_COLUMNS + 1)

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
    int starts_with_digit, starts_with_sign;
    int closing;     /* its last character, if that is punctuation */
    int starts_line; /* a Known */
    double run_on;   /* the cost of a line break before it, inside an unwrapped cell */
    double as_prose; /* the score of all words from this one on as prose, or NEVER */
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
    uint64_t cells_hash; /* of `cells`; 0 if none is unfinished */
    Cell cells[MOST_COLUMNS];
    Bounds bounds;
} Deal;

/* From `word` on, a line of the cell in `column`. A glued line continues a word. */
typedef struct {
    int before, word;
    uint8_t column;
    bool starts_row, is_glued, is_forced;
    bool is_waypoint; /* no new line: it only gives a rival a place to join the trail */
    double loss;      /* how far the best trail through this step is behind the best of all */
} Step;

/* At `word`, the trail to `worse` fell `gap` behind one with the same future. A trail that reached
 * the table's end has no `better`, and is `gap` behind a score of 0. */
typedef struct {
    int better, worse, word;
    double gap;
} Merger;

/* Where the best deal has a word, and how far behind it the best that has it elsewhere is. A rival
 * in the word's own column differs on whether it continues the word before it. */
typedef struct {
    uint8_t column;
    bool starts_row, is_glued;
    double gaps[OTHER_ROW + 1];
} Place;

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
    double margin, doubt; /* how far behind a deal is still kept, and still a rival */
    Scorer scorer;
    Trails trails;
    bool has_failed; /* a Python exception is set, and the results mean nothing */
    Word word, last_word;
    double floor, row_gain;
    /* The beam, and what it becomes: first the deals that `stayed` in their line, then the rest. */
    Deal *deals, *next, **ranked;
    int deal_count, next_count, stayed;
    Deal best; /* of those that have ended */
} Search;

/* Hidden, or another library's function of the same name could be linked in their place. */
#ifdef __GNUC__
#pragma GCC visibility push(hidden)
#endif

/* bounds.c */
Bounds first_bounds(const Table *table);
Bounds at_least(const Table *table, const Bounds *bounds, int column, int width);
Bounds at_most(const Table *table, const Bounds *bounds, int column, int width);
bool allows_all(const Table *table, const Bounds *wider, const Bounds *narrower);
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
bool is_alone(const Deal *deal);

/* search.c */
bool allocate(Search *search);
void release(Search *search);
void deal_word(Search *search, const Word *word);
void end_deals(Search *search);

/* trails.c */
int add_step(Search *search, Step step);
void add_merger(Search *search, int better, int worse, double gap);
void find_rivals(Search *search, Place *places);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#endif
