#include "runtime/report/report.h"

enum { LONGEST_COMPARED = 48 };

static size_t least_of(size_t left, size_t right)
{
    return left < right ? left : right;
}

static bool is_same_letter(const char *left, const char *right)
{
    return pv_equal_ignoring_case(left, right, 1);
}

/* Edit distance, where swapping two neighbours is one edit. Three rows of the table are enough. */
static size_t edit_distance(const char *given, size_t given_length, const char *known, size_t known_length)
{
    uint8_t rows[3][LONGEST_COMPARED + 1] = {{0}};
    for (size_t i = 0; i <= given_length; i++) {
        uint8_t *row = rows[i % 3], *above = rows[(i + 2) % 3], *twice_above = rows[(i + 1) % 3];
        for (size_t j = 0; j <= known_length; j++) {
            size_t edits = i + j;
            if (i && j)
                edits = least_of(least_of(above[j], row[j - 1]) + 1,
                                 (size_t)above[j - 1] + !is_same_letter(given + i - 1, known + j - 1));
            if (i > 1 && j > 1 && is_same_letter(given + i - 1, known + j - 2) &&
                is_same_letter(given + i - 2, known + j - 1))
                edits = least_of(edits, twice_above[j - 2] + 1U);
            row[j] = (uint8_t)edits;
        }
    }
    return rows[given_length % 3][known_length];
}

size_t pv_likeness(const char *given, size_t given_length, const char *known, size_t known_length)
{
    size_t shorter = least_of(given_length, known_length), longer = given_length + known_length - shorter;
    if (longer > LONGEST_COMPARED)
        return SIZE_MAX;
    if (shorter >= 3 && pv_equal_ignoring_case(given, known, shorter))
        return longer - shorter;
    size_t allowed = (longer + 1) / 3;
    size_t edits = longer - shorter > allowed ? SIZE_MAX : edit_distance(given, given_length, known, known_length);
    return edits <= allowed ? edits : SIZE_MAX;
}
