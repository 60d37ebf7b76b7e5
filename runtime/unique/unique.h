/* Finds repeats among a list's items or a map's keys, in O(n log n) time at worst.
 *
 * Values are told apart by 64-bit digests. Equal JSON values have one digest however they are spelt and whatever the
 * order of their keys, so no repeat is missed; two values that differ share one about once in 10^19. */
#ifndef PV_UNIQUE_H
#define PV_UNIQUE_H

#include "runtime/base/arena.h"
#include "runtime/engine/tables.h"

/* Whether `member` has another value in each of a finished list's items: give it a list's item, or a map's key.
 * Borrows 8 bytes an item from the arena's free middle, and gives false if they are not there. */
bool pv_are_distinct(const struct pv_member *member, const struct pv_list *list, size_t item_size,
                     const struct pv_arena *arena);

/* Room for `count` digests until the arena is next used, or NULL. */
uint64_t *pv_borrow_digests(const struct pv_arena *arena, size_t count);

void pv_sort_digests(uint64_t *digests, size_t count);

/* Sorts them too. */
bool pv_has_repeat(uint64_t *digests, size_t count);

/* The digests of text and of stored values are not comparable. Both recurse once for each level of the value. */

/* Reads the rest of the value whose first token was just scanned. Its depth was checked before. */
uint64_t pv_digest_text(struct pv_lexer *lexer);

/* Of a member of the struct at `base`. */
uint64_t pv_digest_member(const struct pv_member *member, const void *base);

/* The text of a map entry's key. */
struct pv_string pv_stored_key(const struct pv_map_type *map, const void *entry);

#endif
