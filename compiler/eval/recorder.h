/* Appends to a recording, so that a run which is killed loses no finished case. */
#ifndef EVAL_RECORDER_H
#define EVAL_RECORDER_H

#include "compiler/eval/recording.h"

/* Opens or makes the recording's file, locks it, and reads what it holds. Nothing in it is changed yet. Gives NULL,
 * with what is wrong in `*problem`. A private file is made for its owner alone. */
FILE *open_recorder(struct recording *recording, bool is_private, const char **problem);

/* Each of these gives false with the cause in errno. */

/* Cuts off a torn last line, and ends a whole one. Call it once, before any take is saved. */
bool mend_recording(FILE *file, const struct recording *recording);

/* Returns once the line is on the disk. */
bool save_take(FILE *file, const struct take *take);

#endif
