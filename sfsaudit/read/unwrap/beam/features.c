/* The features that a word has from its table and its report. Their names are the keys of
 * weights.json, so fit the weights again after any change here. */
#include "beam.h"

/* How many words back a repeat still counts as near. */
#define REACH 16
/* The sort and tag of what lies past either end of the table. */
#define EDGE "sign"

/* Spells a figure from -1 up, as `most` if it is more. */
static const char *up_to(int most, int figure) {
    static const char *const SPELLED[] = {"-1", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9"};
    return SPELLED[Py_MIN(figure, most) + 1];
}

static const char *flag(bool holds) { return holds ? "1" : "0"; }

static const char *nearness(int distance) { return distance < 6 ? up_to(3, distance) : "6"; }

static const char *row_count(uint64_t rows) {
    int count = 0;
    for (; rows && count < 3; rows &= rows - 1) {
        count++;
    }
    return up_to(3, count);
}

static const Context *first_of(const Scorer *scorer, int at) {
    return &scorer->contexts[scorer->contexts[at].first];
}

/* In a row of parts the lead is mostly the vendor, which other rows then share, and the house
 * style shows in what follows it. */
static void row_features(const Scorer *scorer, int at, const char *mode, Tally *tally) {
    const Context *own = &scorer->contexts[at];
    const char *sort = scorer->traits[at].sort, *style = scorer->has_part_numbers ? "p" : "n";
    int past_lead = own->lead == NO_WORD ? -1 : at - own->lead;
    int other_leads = first_of(scorer, at)->leads - (at == own->lead);
    FEATURE(tally, mode, "#", up_to(9, at - own->row_start), sort);
    FEATURE(tally, mode, style, "!", up_to(5, past_lead), sort);
    FEATURE(tally, mode, style, "!", up_to(1, past_lead), " led ", up_to(2, other_leads));
    FEATURE(tally, mode, style, "$", up_to(2, own->codes), sort);
}

static void repeat_features(const Scorer *scorer, int at, Tally *tally) {
    const Context *own = &scorer->contexts[at];
    const char *sort = scorer->traits[at].sort;
    if (own->previous >= own->row_start) {
        FEATURE(tally, sort, " again", nearness(at - own->previous));
    } else {
        bool is_akin = !scorer->traits[at].is_listed && own->previous_akin >= own->row_start;
        FEATURE(tally, sort, is_akin ? " akin" : " new");
    }
    FEATURE(tally, sort, " later", nearness(own->last_in_row - at));
    FEATURE(tally, sort, " in ", row_count(first_of(scorer, at)->rows),
            flag(scorer->has_many_rows));
}

static void neighbour_features(const Scorer *scorer, int at, const char *mode, Tally *tally) {
    static const Traits edge = {.sort = EDGE, .tag = EDGE};
    const Traits *own = &scorer->traits[at];
    const Traits *left = at ? own - 1 : &edge, *right = at + 1 < scorer->count ? own + 1 : &edge;
    FEATURE(tally, mode, "<", left->tag, " ", own->sort);
    FEATURE(tally, mode, ">", own->sort, " ", right->tag);
    FEATURE(tally, mode, ":", left->sort, " ", own->sort, " ", right->sort);
}

void word_features(const Scorer *scorer, int at, Tally *tally) {
    const Traits *traits = &scorer->traits[at];
    const Context *own = &scorer->contexts[at];
    bool was_said = own->previous != NO_WORD && at - own->previous <= REACH;
    bool is_said_again = own->next != NO_WORD && own->next - at < REACH;
    add_features(tally, traits->features, NULL);
    FEATURE(tally, "@", traits->familiarity);
    FEATURE(tally, "@", traits->familiarity, flag(was_said), flag(is_said_again));
    if (scorer->weighs_places) {
        const char *mode = scorer->is_wrapped ? "w" : "u";
        row_features(scorer, at, mode, tally);
        repeat_features(scorer, at, tally);
        neighbour_features(scorer, at, mode, tally);
    }
}

/* Whether the two words keep to the same rows, between the texts `before` and `after`. */
static void shared_rows_feature(const Scorer *scorer, int left, int right, const char *before,
                                const char *after, Tally *tally) {
    uint64_t ours = first_of(scorer, left)->rows, theirs = first_of(scorer, right)->rows;
    uint64_t both = ours & theirs;
    FEATURE(tally, before, "with ", flag(both == ours), flag(both == theirs), row_count(both),
            after);
}

/* Whether the report has the two words side by side elsewhere. NULL with an exception set. */
static const char *seen_together(const Scorer *scorer, int left, int right) {
    const Traits *one = &scorer->traits[left], *other = &scorer->traits[right];
    if (scorer->contexts[left].first == scorer->contexts[right].first) {
        return "twice";
    }
    bool is_next = right == left + 1;
    const char *seen = "";
    PyObject *pair = PyTuple_Pack(2, one->bare, other->bare), *count;
    int is_in_prose = pair ? PySet_Contains(scorer->prose_pairs, pair) : -1;
    if (is_in_prose) {
        seen = one->is_listed && other->is_listed ? "seen listed" : "seen own";
    } else if ((count = PyDict_GetItemWithError(scorer->all_pairs, pair)) &&
               PyLong_AsLong(count) > is_next) {
        seen = is_next ? "near" : "near, and apart here";
    }
    Py_XDECREF(pair);
    return PyErr_Occurred() ? NULL : seen;
}

/* Of `right` as the next word after `left` in a cell. */
void pair_features(const Scorer *scorer, int left, int right, Tally *tally) {
    const Traits *one = &scorer->traits[left], *other = &scorer->traits[right];
    const char *seen = seen_together(scorer, left, right), *is_next = flag(right == left + 1);
    const char after[] = {' ', *is_next, *flag(!other->is_listed), '\0'};
    tally->has_failed = !seen;
    add_features(tally, one->as_left, other->as_right);
    FEATURE(tally, "pair ", seen, is_next);
    shared_rows_feature(scorer, left, right, "", after, tally);
}

/* Of `right` as the rest of the word `left`. `own` is the tuple that joining.py gave for them. */
void join_features(const Scorer *scorer, int left, int right, PyObject *own, Tally *tally) {
    const char *way;
    PyObject *features;
    tally->has_failed = !require(PyTuple_Check(own), "a tuple for a join") ||
                        !PyArg_ParseTuple(own, "sO!:join", &way, &PyTuple_Type, &features);
    if (!tally->has_failed) {
        add_features(tally, features, NULL);
        shared_rows_feature(scorer, left, right, way, "", tally);
    }
}
