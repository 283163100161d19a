/* A beam search that puts a table's words in its cells, one word at a time.
 *
 * A reading is one way to place the words so far. Wrapping is greedy, which rules out most: a line
 * fits its column, a cell goes on only where its next word did not fit, and a cell that skips a
 * line is finished. Where a ruler gives only a least width, each reading carries the range of
 * widths that it still allows.
 *
 * It is in C because a report takes some hundred thousand moves, and as many features to score
 * them. What is known of a word by itself stays in Python.
 */
#ifndef SFSAUDIT_BEAM_H
#define SFSAUDIT_BEAM_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define MOST_COLUMNS 8
/* A word has three scores in each column. */
#define MOST_SUMS (3 * MOST_COLUMNS)
#define WIDEST_BEAM 1000
#define UNLIMITED (1 << 30)
#define NEVER (-1e6)
/* A cell's words are counted up to here. */
#define LONGEST_COUNT 6
#define UNBALANCED (-2.5)
#define NO_STEP (-1)
#define NO_WORD (-1)
/* In place of a column: the word is prose below the table, or a row starts with it or does not. */
#define PROSE MOST_COLUMNS
#define OTHER_ROW (MOST_COLUMNS + 1)

typedef struct {
    PyObject *role;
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

/* What traits.py says of a word. The objects and texts are borrowed from its tuple. */
typedef struct {
    PyObject *text, *bare, *beginning, *features, *as_left, *as_right;
    const char *sort, *tag, *familiarity;
    int is_listed;
} Traits;

/* A word among the others of its table. The rows are known only roughly before the search. */
typedef struct {
    int first, previous, next; /* words that are the same, or NO_WORD */
    uint64_t rows;             /* of a `first` word: a bit for each row that has it */
    int leads;                 /* of a `first` word: how many rows it leads */
    int row_start, lead;       /* a row's lead is its first name that is no general word */
    int last_in_row;           /* the last word of its row that is the same */
    int codes;                 /* how many stand before it in its row */
    int previous_akin;         /* the last word before it with the same beginning */
} Context;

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
    double apart_bonus, glued_bonus; /* for fitting: added where it follows or continues a word */
} Word;

/* Looks up the weights of features; see weights.c. */
typedef struct Weigher Weigher;

/* Takes features: adds up their weights, or if it has a list of `names`, appends them to that. */
typedef struct {
    Weigher *weigher;
    PyObject *names;
    bool has_failed;
    double sums[MOST_SUMS];
} Tally;

/* A table's words, with all that scores them. It serves any number of searches. */
typedef struct {
    PyObject_HEAD
    PyObject *arguments; /* keeps alive all that is borrowed */
    PyObject *prose_pairs, *all_pairs;
    Weigher *of_words, *of_pairs;
    Word *words;
    Traits *traits;
    Context *contexts;
    int count, columns;
    int is_wrapped, weighs_places;
    bool has_many_rows, has_part_numbers;
} Scorer;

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
} Reading;

/* From `word` on, a line of the cell in `column`. A glued line continues a word. */
typedef struct {
    int before, word;
    uint8_t column;
    bool starts_row, is_glued, is_forced;
    bool is_waypoint; /* no new line: it only gives a rival a place to join the path */
    double loss;      /* how far the best path through this step is behind the best of all */
} Step;

/* At `word`, the path to `worse` fell `gap` behind one with the same future. A path that reached
 * the table's end has no `better`, and is `gap` behind a score of 0. */
typedef struct {
    int better, worse, word;
    double gap;
} Merge;

/* Where the best reading has a word, and how far behind it the best that has it elsewhere is. A rival
 * in the word's own column differs on whether it continues the word before it. */
typedef struct {
    uint8_t column;
    bool starts_row, is_glued;
    double gaps[OTHER_ROW + 1];
} Place;

/* The steps of every reading, and the close calls between readings that had the same future. */
typedef struct {
    Step *steps;
    Merge *merges;
    int step_count, step_room, merge_count, merge_room;
} Paths;

/* A score of the word in hand, once worked out. A bit of `known` stands for each column. */
typedef struct {
    int left, width;
    unsigned known;
    double scores[MOST_COLUMNS];
} Answer;

#define MOST_ANSWERS 64

/* Functions of scoring.py. */
typedef struct {
    PyObject *opens_typed, *follows_typed, *joins_typed, *join_features;
} Callbacks;

typedef struct {
    Table table;
    int beam_size, most_alike, total_start;
    double margin, doubt; /* how far behind a reading is still kept, and still a rival */
    const Scorer *scorer;
    Callbacks callbacks;
    Answer answers[MOST_ANSWERS];
    int answer_count;
    Paths paths;
    bool has_failed; /* a Python exception is set, and the results mean nothing */
    Word word, last_word;
    double floor, row_gain;
    /* The beam, and what it becomes: first the readings that `stayed` in their line, then the rest. */
    Reading *kept, *next, **ranked;
    int kept_count, next_count, stayed;
    Reading best; /* of those that have ended */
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

/* weights.c */
PyObject *new_weigher(PyObject *module, PyObject *tables);
Weigher *weigher_in(PyObject *capsule);
int sum_count(const Weigher *weigher);
void add_feature(Tally *tally, const char *const *parts);
void add_features(Tally *tally, PyObject *heads, PyObject *tails);
/* Takes the feature that these texts spell together. */
#define FEATURE(tally, ...) add_feature(tally, (const char *const[]){__VA_ARGS__, NULL})

/* context.c */
bool find_contexts(Scorer *scorer, PyObject *row_starts);

/* features.c */
void word_features(const Scorer *scorer, int at, Tally *tally);
void pair_features(const Scorer *scorer, int left, int right, Tally *tally);
void join_features(const Scorer *scorer, int left, int right, PyObject *own, Tally *tally);

/* scoring.c: scores of the word in hand. A `width` of 0 is a soft break. */
double opens(Search *search, int column);
double follows(Search *search, int column, int left);
double joins(Search *search, int column, int left, int width);

/* moves.c */
void stay(Search *search);
void leave(Search *search, const Reading *reading);
void start_row(Search *search, Reading *reading, double score);
void force(Search *search);
bool is_alone(const Reading *reading);

/* search.c */
bool allocate(Search *search);
void release(Search *search);
void place_word(Search *search, const Word *word);
void end_readings(Search *search);

/* running.c */
PyObject *run_search(PyObject *scorer, PyObject *args);
bool require(bool holds, const char *what);
bool read_scores(PyObject *list, int count, double *scores);

/* paths.c */
int add_step(Search *search, Step step);
void add_merge(Search *search, int better, int worse, double gap);
void find_rivals(Search *search, Place *places);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#endif
