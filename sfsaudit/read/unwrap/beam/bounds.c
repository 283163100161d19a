/* The column widths that a reading still allows. */
#include "beam.h"

/* The 2008 formatter gives running text most of the page, and no column more than its longest
 * cell. Each character by which a reading departs from that costs this much. */
#define NARROW_TEXT (-0.4)
#define UNUSED_ROOM (-0.5)
#define MOST_UNUSED 10

static void measure_rooms(const Table *table, Bounds *bounds) {
    long long spare = table->room;
    for (int at = 0; at < table->count; at++) {
        spare -= bounds->lows[at];
    }
    for (int at = 0; at < table->count; at++) {
        bounds->rooms[at] = (int)Py_MIN(bounds->highs[at], bounds->lows[at] + spare);
    }
}

/* If some column wraps, the table fills the page. */
static void weigh(const Table *table, Bounds *bounds) {
    long long usable = 0, widest = 0, narrowness = 0;
    bool wraps = false;
    for (int at = 0; at < table->count; at++) {
        int high = bounds->highs[at], usual = table->columns[at].usual;
        bool is_narrowed = high < table->columns[at].high;
        wraps |= is_narrowed;
        widest += high;
        usable += is_narrowed || usual ? high : bounds->lows[at];
        narrowness += is_narrowed && high < usual ? usual - high : 0;
    }
    long long unused = Py_MIN(Py_MAX(table->room - usable, 0), MOST_UNUSED);
    bounds->score = wraps ? NARROW_TEXT * (double)narrowness + UNUSED_ROOM * (double)unused : 0;
    bounds->is_possible = !wraps || widest >= table->room;
}

Bounds first_bounds(const Table *table) {
    Bounds bounds = {.is_possible = true};
    for (int at = 0; at < table->count; at++) {
        bounds.lows[at] = table->columns[at].low;
        bounds.highs[at] = table->columns[at].high;
    }
    measure_rooms(table, &bounds);
    return bounds;
}

Bounds at_least(const Table *table, const Bounds *bounds, int column, int width) {
    Bounds changed = *bounds;
    changed.lows[column] = width;
    measure_rooms(table, &changed);
    weigh(table, &changed);
    return changed;
}

Bounds at_most(const Table *table, const Bounds *bounds, int column, int width) {
    Bounds changed = *bounds;
    changed.highs[column] = width;
    measure_rooms(table, &changed);
    weigh(table, &changed);
    return changed;
}

bool allows_all(const Table *table, const Bounds *wider, const Bounds *narrower) {
    for (int at = 0; at < table->count; at++) {
        if (wider->lows[at] > narrower->lows[at] || wider->highs[at] < narrower->highs[at]) {
            return false;
        }
    }
    return true;
}

bool same_bounds(const Bounds *one, const Bounds *other) {
    return !memcmp(one->lows, other->lows, sizeof one->lows) &&
           !memcmp(one->highs, other->highs, sizeof one->highs);
}
