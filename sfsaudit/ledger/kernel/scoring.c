/* The two fitted models: a network that ranks links, and the trees that judge a figure.
 *
 * scripts/linking writes both. The network is in whole numbers, so every machine agrees.
 */
#include "kernel.h"

#include <math.h>

enum { WIDTH = 64 };

/* Then come the hash of each trait, and a row of WIDTH signed bytes for each. */
typedef struct {
    int32_t traits;
    float scale;
    int16_t output[WIDTH];
} Network;

typedef struct {
    int16_t units[WIDTH];
} Sum;

/* A leaf has no `feature`; its `low` is the root of the next tree, or 0 after the last. */
typedef struct {
    int32_t feature, low, high;
    float value;
} Node;

static const void *array_of(Work *work, PyObject *bytes, size_t size, size_t *count) {
    char *items;
    Py_ssize_t length;
    if (PyBytes_AsStringAndSize(bytes, &items, &length) < 0 || (size_t)length % size) {
        fail(work);
    }
    *count = (size_t)length / size;
    return items;
}

static const Network *network_of(Work *work, PyObject *bytes) {
    size_t length;
    const Network *network = array_of(work, bytes, 1, &length);
    if (length < sizeof(Network) ||
        length != sizeof(Network) + (size_t)network->traits * (sizeof(uint32_t) + WIDTH)) {
        fail(work);
    }
    const uint32_t *hashes = (const uint32_t *)(network + 1);
    for (int32_t row = 0; row < network->traits; row++) {
        *slot_in(work, &work->rows, hashes[row]) = row;
    }
    return network;
}

static void sum_bags(Work *work, const Network *network, PyObject *trait_bytes, PyObject *end_bytes) {
    size_t trait_count, bag_count, at = 0;
    const uint32_t *traits = array_of(work, trait_bytes, sizeof(uint32_t), &trait_count);
    const int32_t *ends = array_of(work, end_bytes, sizeof(int32_t), &bag_count);
    const int8_t *rows = (const int8_t *)((const uint32_t *)(network + 1) + network->traits);
    for (size_t bag = 0; bag < bag_count; bag++) {
        Sum sum = {{0}};
        for (; at < (size_t)ends[bag] && at < trait_count; at++) {
            int32_t row = found_in(&work->rows, traits[at]);
            if (row >= 0) {
                for (int unit = 0; unit < WIDTH; unit++) {
                    sum.units[unit] = (int16_t)(sum.units[unit] + rows[row * WIDTH + unit]);
                }
            }
        }
        *ADD(work, sums, Sum) = sum;
    }
}

static double score_of(Work *work, const Network *network, const Link *link) {
    Sum sum = {{0}};
    for (int at = 0; at < BAGS; at++) {
        if ((size_t)link->bags[at] >= work->sums.count) {
            fail(work);
        }
        const Sum *bag = ALL(work, sums, Sum) + link->bags[at];
        for (int unit = 0; unit < WIDTH; unit++) {
            sum.units[unit] = (int16_t)(sum.units[unit] + bag->units[unit]);
        }
    }
    int32_t score = 0;
    for (int unit = 0; unit < WIDTH; unit++) {
        score += (int16_t)(sum.units[unit] > 0 ? sum.units[unit] : 0) * network->output[unit];
    }
    return score * (double)network->scale;
}

static void append(Work *work, PyObject *list, PyObject *item) {
    int status = PyList_Append(list, checked(work, item));
    Py_DECREF(item);
    if (status < 0) {
        fail(work);
    }
}

/* Adds a question's likelihoods by fit, and its links of at least `least` or that fit best. */
static void add_ranking(Work *work, const Network *network, const Link *links, size_t count,
                        double least) {
    double top = -INFINITY, whole = 0, by_fit[3] = {0};
    size_t best_fit = 0;
    work->odds.count = 0;
    for (size_t at = 0; at < count; at++) {
        double score = score_of(work, network, &links[at]);
        *ADD(work, odds, double) = score;
        top = fmax(top, score);
    }
    double *odds = ALL(work, odds, double);
    for (size_t at = 0; at < count; at++) {
        whole += odds[at] = exp(odds[at] - top);
        by_fit[links[at].fit == BORNE_OUT ? BORNE_OUT : links[at].fit == ALLOWED] += odds[at];
        if (links[at].fit == BORNE_OUT && (!best_fit || odds[at] > odds[best_fit])) {
            best_fit = at;
        }
    }
    PyObject *likely = checked(work, PyList_New(0));
    append(work, work->result,
           Py_BuildValue("(dddN)", odds[0] / whole, by_fit[BORNE_OUT] / whole,
                         by_fit[ALLOWED] / whole, likely));
    for (size_t at = 1; at < count; at++) {
        const Link *link = &links[at];
        if (odds[at] >= least * whole || at == best_fit) {
            append(work, likely,
                   Py_BuildValue("(diiid)", odds[at] / whole, link->term, link->way, link->fit,
                                 link->value));
        }
    }
}

void rank_links(Work *work, PyObject *const *args) {
    const Network *network = network_of(work, args[0]);
    sum_bags(work, network, args[1], args[2]);
    size_t count;
    const Link *links = array_of(work, args[3], sizeof(Link), &count);
    double least = PyFloat_AsDouble(args[4]);
    work->result = checked(work, PyErr_Occurred() ? NULL : PyList_New(0));
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && links[end].question == links[first].question) {
            end++;
        }
        add_ranking(work, network, links + first, end - first, least);
    }
}

/* Takes all figures through one tree before the next, which keeps that tree in the cache. */
void judge(Work *work, PyObject *const *args) {
    size_t count;
    const Node *nodes = array_of(work, args[0], sizeof(Node), &count);
    Py_ssize_t figures = size_of(work, args[1]);
    Py_ssize_t signs = figures ? size_of(work, item_of(work, args[1], 0)) : 0;
    for (Py_ssize_t figure = 0; figure < figures; figure++) {
        PyObject *given = item_of(work, args[1], figure);
        *ADD(work, odds, double) = 0;
        for (Py_ssize_t at = 0; at < signs; at++) {
            float sign = (float)number_at(work, given, at);
            *ADD(work, signs, float) = sign;
        }
    }
    for (size_t at = 0; at < count; at++) {
        const Node *node = &nodes[at];
        int is_split = node->feature >= 0;
        size_t least = is_split || node->low ? at + 1 : 0, high = (size_t)(is_split ? node->high : node->low);
        if (figures && (node->feature >= signs || (size_t)node->low < least || high < least ||
                        (size_t)node->low >= count || high >= count)) {
            fail(work);
        }
    }
    for (int32_t root = 0, is_last = !figures || !count; !is_last; is_last = !root) {
        const Node *tree = &nodes[root];
        for (Py_ssize_t figure = 0; figure < figures; figure++) {
            const float *its = ALL(work, signs, float) + figure * signs;
            const Node *node = tree;
            while (node->feature >= 0) {
                node = &nodes[its[node->feature] > node->value ? node->high : node->low];
            }
            ALL(work, odds, double)[figure] += node->value;
            root = node->low;
        }
    }
    work->result = checked(work, PyList_New(0));
    for (Py_ssize_t figure = 0; figure < figures; figure++) {
        append(work, work->result, PyFloat_FromDouble(ALL(work, odds, double)[figure]));
    }
}
