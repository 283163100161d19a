/* The ledger's inner loops. A report has some 10,000 links, each with dozens of traits.
 *
 * What is compared with what is not decided here, but by the programs of traits.py.
 */
#include <Python.h>
#include <setjmp.h>
#include <stdint.h>

typedef struct {
    char *items;
    size_t count, room;
} List;

typedef struct {
    uint64_t *keys;
    int32_t *values;
    size_t count, room;
} Map;

#ifdef __GNUC__
#pragma GCC visibility push(hidden) /* so that calls between the files are direct */
#endif

/* All that one call allocates. Any failure jumps to `failed`, with an exception set. */
typedef struct {
    jmp_buf failed;
    PyObject *lexicon, *held, *result;
    List members, sets, comparisons, terms, ways, candidates, traits, bag_ends, links, sums, odds,
        signs;
    Map bags, giving, rows;
} Work;

#define ADD(work, list, type) ((type *)add_to(work, &(work)->list, sizeof(type)))
#define ALL(work, list, type) ((type *)(work)->list.items)

_Noreturn void fail(Work *work);
PyObject *checked(Work *work, PyObject *result);
PyObject *item_of(Work *work, PyObject *tuple, Py_ssize_t at);
Py_ssize_t size_of(Work *work, PyObject *tuple);
long whole_at(Work *work, PyObject *tuple, Py_ssize_t at, long least, long end);
double number_at(Work *work, PyObject *tuple, Py_ssize_t at);
void grow(Work *work, List *list, size_t size);
int32_t *slot_in(Work *work, Map *map, uint64_t key); /* a new one holds -1 */
int32_t found_in(const Map *map, uint64_t key);
PyObject *bytes_of(const List *list, size_t size);

static inline void *add_to(Work *work, List *list, size_t size) {
    if (list->count == list->room) {
        grow(work, list, size);
    }
    return list->items + size * list->count++;
}

static inline uint64_t mixed(uint64_t one, uint64_t other) {
    uint64_t hash = (one * 0x9E3779B97F4A7C15u) ^ other;
    hash = (hash ^ (hash >> 32)) * 0xD6E8FEB86659FD93u;
    return hash ^ (hash >> 32);
}

/* Every field of a profile is a set: of words, of objects, or of one `number`. */
typedef struct {
    int32_t first, count;
    uint64_t sketch;
    long number;
} Set;

enum Role { CLAIM, SOURCE, SAID, OPERAND, COUNTED, ROLES };
typedef const Set *Cast[ROLES];

typedef struct {
    size_t first, count;
} Program;

Set set_of(Work *work, PyObject *field);
int sets_meet(const Work *work, const Set *one, const Set *other);
int has_number(const Work *work, const Set *set, long number);
Program program_of(Work *work, PyObject *comparisons, const long fields[ROLES]);
double measured(const Work *work, Program program, Cast cast);
int holds_any(const Work *work, Program program, Cast cast);
void tell(Work *work, uint64_t salt, uint64_t outcome);
void tell_each(Work *work, uint64_t salt, const Set *set);
void tell_all(Work *work, Program program, Cast cast, uint64_t salt);
int32_t close_bag(Work *work);

enum Fit { DIFFERS, ALLOWED, BORNE_OUT };
enum { BAGS = 7 };

/* A question's first link has no `term`: it is that nothing gives the figure. */
typedef struct {
    double value;
    int32_t question, term, way, fit, bags[BAGS], unused;
} Link;

void find_links(Work *work, PyObject *const *args);
void rank_links(Work *work, PyObject *const *args);
void judge(Work *work, PyObject *const *args);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
